package textwarped

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/internal/web/css"
)

// unsure holds code points that Go's tables call unassigned, but that a browser
// may draw or skip: recent and likely additions to Unicode, and ignorable ones.
var unsure = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x0870, Hi: 0x089f, Stride: 1}, {Lo: 0x0c5c, Hi: 0x0cdc, Stride: 0x80}, {Lo: 0x1ab0, Hi: 0x1c8f, Stride: 1},
		{Lo: 0x2065, Hi: 0x20cf, Stride: 1}, {Lo: 0x2427, Hi: 0x2429, Stride: 1}, {Lo: 0x2b96, Hi: 0x2b96, Stride: 1},
		{Lo: 0x2ffc, Hi: 0x2fff, Stride: 1}, {Lo: 0x31e4, Hi: 0x31ef, Stride: 1}, {Lo: 0xa7c0, Hi: 0xa7ff, Stride: 1},
		{Lo: 0xfbc3, Hi: 0xfdcf, Stride: 1}, {Lo: 0xfff0, Hi: 0xfff8, Stride: 1},
	},
	R32: []unicode.Range32{{Lo: 0x10000, Hi: 0x3ffff, Stride: 1}, {Lo: 0xe0000, Hi: 0xe0fff, Stride: 1}},
}

func undrawable(r rune) bool {
	const firstUnassigned = 0x378
	if r < firstUnassigned {
		return false
	}
	return r&0xfffe == 0xfffe || !unicode.In(r, unicode.L, unicode.P, unicode.S, unicode.M, unicode.N, unicode.Z, unicode.Cf, unicode.Co, unsure)
}

func (j *judge) tofu(t *text) *analyze.Fault {
	var points []string
	for node := range t.node.Parent().Children() {
		if !node.IsText() || (!node.HasLoneSurrogate() && !strings.ContainsFunc(node.Text(), undrawable)) || node.Rect().Empty() {
			continue
		}
		for _, r := range node.Runes() {
			if point := fmt.Sprintf("U+%04X", r); undrawable(r) && !slices.Contains(points, point) {
				points = append(points, point)
			}
		}
	}
	if len(points) == 0 {
		return nil
	}
	return &analyze.Fault{
		Key: "tofu", Message: "The text holds " + points[0] + ", which no font can draw", Measured: map[string]any{"codePoints": points},
		Suggestion: analyze.Suggestion{Note: "Shorten strings by character, with Array.from or Intl.Segmenter, and never by UTF-16 index."},
	}
}

func (j *judge) spacing(t *text) *analyze.Fault {
	letters, words := t.em("letter-spacing"), t.em("word-spacing")
	if letters == 0 && words == 0 {
		return nil
	}
	// Computed lengths are rounded, so 0.5em can come back a hair short.
	const rounding = 1e-4
	tight := rounding - j.limit(tightSpacing)
	property, em, setting, fix := "letter-spacing", letters, tightSpacing, "letter-spacing: normal;"
	switch {
	// Word spacing that keeps up with the letters keeps the words apart.
	case letters+rounding >= j.limit(wideSpacing) && words < letters && countWords(t, 2) >= 2:
		setting, fix = wideSpacing, "letter-spacing: 0.1em;"
	case letters <= tight && t.hasWords():
	case words <= tight && countWords(t, 1) >= 2:
		property, em, fix = "word-spacing", words, "word-spacing: normal;"
	default:
		return nil
	}
	return &analyze.Fault{
		Key: "spacing", Harm: math.Abs(em), Message: fmt.Sprintf("A %s of %.2f em makes the words hard to tell apart", property, em), Threshold: j.Threshold(setting),
		Measured: map[string]any{"property": property, "em": em}, Suggestion: analyze.Suggestion{CSS: fix}, Properties: []string{property},
	}
}

func (t *text) em(property string) float64 {
	value := t.node.Style(property)
	if value == "normal" || value == "0px" || t.fontSize == 0 {
		return 0
	}
	if percent, found := strings.CutSuffix(value, "%"); found {
		return css.Px(percent) / 100
	}
	return css.Px(value) / t.fontSize
}

func countWords(t *text, letters int) (count int) {
	for word := range strings.FieldsSeq(prose.Text(t.element)) {
		if prose.Letters(word) >= letters {
			count++
		}
	}
	return count
}

func (j *judge) tiny(t *text) *analyze.Fault {
	// The line box confirms the size, which a phone's text autosizing may have raised.
	const lineToSize = 1.25
	scale := math.Sqrt(math.Abs(t.transform.determinant()))
	size := t.fontSize * scale
	if size >= j.limit(minSize) || !t.level() || t.lines[0].Height >= lineToSize*j.limit(minSize) ||
		!t.hasWords() || !j.solid(t) || t.node.Style("pointer-events") == "none" {
		return nil
	}
	fault := &analyze.Fault{
		Key: "tiny", Harm: -size, Message: fmt.Sprintf("The text is drawn at %.1f px", size), Threshold: j.Threshold(minSize),
		Measured: map[string]any{"renderedSize": size, "scale": scale}, Suggestion: analyze.Suggestion{CSS: "font-size: 12px;"}, Properties: []string{"font-size", "font"},
	}
	if t.fontSize >= j.limit(minSize) {
		j.blameTransform(fault, t, func(m transform) bool { return math.Abs(m.determinant()) < 1 })
	}
	return fault
}
