package prose

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// Verbatim reports whether n is in code, a formula or a drawing, or in something that the visitor edits.
func Verbatim(n replay.Node) bool { return n.Closest(isVerbatim).Exists() }

func isVerbatim(n replay.Node) bool {
	switch n.Tag() {
	case "code", "pre", "kbd", "samp", "var", "tt", "xmp", "textarea", "input", "select", "script", "style", "template", "noscript", "math", "svg":
		return true
	}
	if role := n.Attr("role"); role == "code" || role == "textbox" || (n.HasAttr("contenteditable") && n.Attr("contenteditable") != "false") {
		return true
	}
	return IsEditorOrFormula(n)
}

// IsEditorOrFormula reports whether n is the root of a library's code editor or formula, which lays out its own text.
func IsEditorOrFormula(n replay.Node) bool {
	for class := range strings.FieldsSeq(n.Attr("class")) {
		switch class {
		case "ace_editor", "CodeMirror", "cm-editor", "monaco-editor", "katex", "MathJax", "textLayer":
			return true
		}
	}
	return false
}

// Exempt reports whether n's own text is not meant to be read as it looks: it
// is an icon or emoji, is in a drawing or a form field, or is disabled or loading.
func Exempt(p *analyze.Pass, n replay.Node) bool {
	if text := Text(n); Pictorial(text) || (InLigatureFont(n) && IsLigatureName(text)) || analyze.Disabled(n) || disabledByClass(n) {
		return true
	}
	return n.Closest(func(above replay.Node) bool {
		switch above.Tag() {
		case "svg", "textarea", "select":
			return true
		case "label":
			return labelsDisabled(p, above)
		}
		return above.Attr("aria-busy") == "true"
	}).Exists()
}

// disabledClass matches disabled, is-disabled and Mui-disabled, but no variant such as disabled:opacity-50.
var disabledClass = regexp.MustCompile(`(?i)(?:^|\s)[\w-]*disabled(?:\s|$)`)

// disabledByClass reports whether n ignores the pointer under a class that says so, which is how a link is disabled.
func disabledByClass(n replay.Node) bool {
	return n.Style("pointer-events") == "none" && n.Closest(func(above replay.Node) bool {
		return above.Tag() != "body" && above.Tag() != "html" && disabledClass.MatchString(above.Attr("class"))
	}).Exists()
}

func labelsDisabled(p *analyze.Pass, label replay.Node) bool {
	if id := label.Attr("for"); id != "" {
		return analyze.Disabled(p.ByID(label, id))
	}
	for n := range label.Descendants() {
		if n.Is("disabled") {
			return true
		}
	}
	return false
}

// Text joins n's own text nodes.
func Text(n replay.Node) string {
	var text string
	for child := range analyze.OwnText(n).Parent().Children() {
		if child.IsText() {
			text += child.Text()
		}
	}
	return strings.TrimSpace(text)
}

// Pictorial reports whether text is nothing but emoji and icon glyphs.
func Pictorial(text string) bool {
	keycap := strings.ContainsRune(text, '\u20e3')
	return !strings.ContainsFunc(text, func(r rune) bool {
		emoji := (r >= 0x1f000 && r <= 0x1faff) || (r >= 0x2300 && r <= 0x23ff) || (r >= 0x2600 && r <= 0x27bf) || (r >= 0x2b00 && r <= 0x2bff)
		joiner := r == 0x200d || r == 0xfe0f || r == 0x20e3 || (r >= 0xe0020 && r <= 0xe007f)
		return !emoji && !joiner && !IsIcon(r) && !unicode.IsSpace(r) && (!keycap || unicode.IsLetter(r))
	})
}

// IsIcon reports whether r is a private-use character, as icon fonts use.
func IsIcon(r rune) bool { return r >= 0xe000 && unicode.Is(unicode.Co, r) }

// Letters counts the letters in text.
func Letters(text string) (count int) {
	for _, r := range text {
		if unicode.IsLetter(r) {
			count++
		}
	}
	return count
}

// Wordless reports whether n's own text has no letter or digit.
func Wordless(n replay.Node) bool {
	return !strings.ContainsFunc(Text(n), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// Outlined reports whether a text node has a shadow or a stroke, which can show it whatever its colour.
func Outlined(text replay.Node) bool {
	return css.IsSet(text.Style("text-shadow")) || css.Px(text.Style("-webkit-text-stroke-width")) > 0
}

// Large reports whether a text node is large text as WCAG defines it.
func Large(text replay.Node) bool {
	size := css.Px(text.Style("font-size"))
	return size >= 24 || (size >= 18.66 && css.Px(text.Style("font-weight")) >= 700)
}
