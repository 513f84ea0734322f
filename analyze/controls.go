package analyze

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/web/markup"
	"github.com/pagereel/pagereel/replay"
)

// Interactive reports whether n is a control by its tag, role or attributes, disabled or not.
func Interactive(n replay.Node) bool { return markup.Is(n, markup.Controls) }

// Focusable reports whether Tab can stop on n, if it is shown.
func Focusable(n replay.Node) bool {
	if index, err := strconv.Atoi(n.Attr("tabindex")); err == nil {
		return index >= 0 && !n.Is("disabled")
	}
	return markup.Is(n, markup.Native) && !n.Is("disabled")
}

// Disabled reports whether n is, or is inside, a disabled control.
func Disabled(n replay.Node) bool {
	return n.Closest(func(above replay.Node) bool {
		return (above.Is("disabled") && above.Tag() != "fieldset") || above.Attr("aria-disabled") == "true"
	}).Exists()
}

// IsDialog reports whether n is a dialog by its tag or ARIA attributes.
func IsDialog(n replay.Node) bool {
	role := n.Attr("role")
	return n.Tag() == "dialog" || role == "dialog" || role == "alertdialog" || n.Attr("aria-modal") == "true"
}

// OpenLayer returns a dialog, menu or popover that is open and in view, or the
// trigger of one: something that may rightly lock the page. It is the zero Node
// when nothing is open.
func (p *Pass) OpenLayer(s *replay.Snapshot) replay.Node {
	for n := range s.Elements() {
		if n.Box() != nil && p.opens(n) && p.Seen(n) && p.InViewport(n) {
			return n
		}
	}
	return replay.Node{}
}

func (p *Pass) opens(n replay.Node) bool {
	role := n.Attr("role")
	if IsDialog(n) || role == "menu" || role == "listbox" || n.Attr("data-state") == "open" || n.Is("popover-open") {
		return true
	}
	if n.Attr("aria-expanded") != "true" {
		return false
	}
	if n.HasAttr("aria-haspopup") && n.Attr("aria-haspopup") != "false" {
		return true
	}
	inNavigation := n.Closest(func(above replay.Node) bool {
		return above.Tag() == "nav" || above.Tag() == "header" || above.Attr("role") == "navigation"
	}).Exists()
	return inNavigation && p.Seen(p.ByID(n, n.Attr("aria-controls")))
}

// ByID returns the element with the given id in the document or shadow tree that holds near.
func (p *Pass) ByID(near replay.Node, id string) replay.Node {
	if !near.Exists() {
		return replay.Node{}
	}
	for _, n := range p.names(near.Snapshot()).holders["#"+id] {
		if scopeOf(n).ID() == scopeOf(near).ID() {
			return near.Snapshot().Node(n.ID())
		}
	}
	return replay.Node{}
}

// maxNameRunes is the length of a name or excerpt in a finding.
const maxNameRunes = 40

// Name returns the start of what n is called: its label, or else its drawn text.
func Name(n replay.Node) string {
	var text strings.Builder
	text.WriteString(n.Text())
	var block replay.Node
	for d := range n.Descendants() {
		if text.Len() > 8*maxNameRunes {
			break
		}
		if breaksLine(d) {
			block = replay.Node{}
		}
		if !d.IsText() || d.Box() == nil {
			continue
		}
		if own := d.Closest(breaksLine); own != block {
			block = own
			text.WriteByte(' ')
		}
		if strings.TrimSpace(d.Text()) == "" {
			text.WriteByte(' ')
		} else {
			text.WriteString(d.Text())
		}
	}
	name := cmp.Or(n.Attr("aria-label"), strings.TrimSpace(text.String()), n.Attr("alt"), n.Attr("title"), n.Attr("placeholder"))
	if kind := n.Attr("type"); name == "" && (kind == "submit" || kind == "button" || kind == "reset") {
		name = n.Attr("value")
	}
	runes := []rune(words.Collapse(name))
	if len(runes) > maxNameRunes {
		return strings.TrimSpace(string(runes[:maxNameRunes])) + "…"
	}
	return string(runes)
}

// breaksLine reports whether n parts its text, and the text after it, from what comes before.
func breaksLine(n replay.Node) bool {
	if !n.IsElement() || n.Box() == nil {
		return false
	}
	display := n.Style("display")
	return n.Tag() == "br" || (display != "" && !strings.HasPrefix(display, "inline") && !strings.HasPrefix(display, "ruby"))
}

// Describe returns n's tag and Name, such as `button "Save"`.
func Describe(n replay.Node) string {
	n = elementOf(n)
	if name := Name(n); name != "" && n.Tag() != "html" && n.Tag() != "body" {
		return n.Tag() + ` "` + name + `"`
	}
	return n.Tag()
}
