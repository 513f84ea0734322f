package pageoverflowx

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// longTokenRunes is the length from which a word is too long to expect a line to hold it.
const longTokenRunes = 30

type remedy struct {
	because, css, note string
	// properties are those that the likely source rule sets.
	properties []string
	target     func(culprit) replay.Node
}

func driver(c culprit) replay.Node { return c.driver }

// holder is the element that can clip a positioned culprit.
func holder(c culprit) replay.Node {
	if parent := c.element.Parent().Closest(prose.HasBox); parent.IsElement() {
		return parent
	}
	return c.element
}

var (
	widths   = []string{"width", "min-width", "flex", "flex-basis", "grid-template-columns"}
	remedies = map[string]remedy{
		"100vw":           {"an element is as wide as the viewport, and does not start at its edge or leave room for the scrollbar", "width: 100%;", "100vw counts the scrollbar, and ignores the padding of its container.", widths, driver},
		"fixed-width":     {"an element is wider than the viewport", "max-width: 100%; min-width: 0; box-sizing: border-box;", "Prefer max-width to a fixed width.", widths, driver},
		"negative-margin": {"a negative margin pulls an element past the edge", "margin-inline: 0;", "Or give its container the padding that the margin expects.", []string{"margin", "margin-right", "margin-left", "margin-inline"}, driver},
		"off-canvas":      {"an element is placed past the edge", "position: relative; overflow-x: clip;", "Clip the section that holds it, or hide it with display: none until it opens.", []string{"transform", "translate", "right", "left", "inset"}, holder},
		"long-token":      {"a long word cannot wrap", "overflow-wrap: anywhere; white-space: normal;", "", nil, driver},
		"no-wrap":         {"text is kept from wrapping", "white-space: pre-wrap; overflow-wrap: anywhere;", "Or let it scroll by itself with overflow-x: auto.", []string{"white-space", "text-wrap", "text-wrap-mode"}, driver},
		"media":           {"an image or embed is wider than its container", "max-width: 100%; height: auto;", "", widths, driver},
		"table":           {"a table is wider than its container", "display: block; max-width: 100%; min-width: 0; overflow-x: auto;", "Better still, wrap it in an element that scrolls.", widths, driver},
		"flex-row":        {"a row of items does not wrap", "flex-wrap: wrap;", "Or let the items shrink with min-width: 0.", []string{"display", "flex-wrap"}, holder},
		"wide-content":    {"an element does not fit its container", "max-width: 100%; min-width: 0; box-sizing: border-box;", "", widths, driver},
	}
)

// explain names the cause for a box that sticks out, and the element to change.
func (r ruler) explain(box replay.Node) (replay.Node, string) {
	n := box.Closest(func(above replay.Node) bool { return above.IsElement() && prose.HasBox(above) })
	margin := "margin-right"
	if r.rightToLeft {
		margin = "margin-left"
	}
	position, width := box.Style("position"), box.Rect().Width
	switch {
	case box.IsText():
		return n, textCause(box)
	case intrinsicCause(box) != "":
		return n, intrinsicCause(box)
	case r.isViewportWide(box):
		return n, "100vw"
	case width <= r.width && (position == "absolute" || css.IsSet(box.Style("transform")) || css.IsSet(box.Style("translate"))):
		return n, "off-canvas"
	case width > r.width && strings.ContainsAny(strings.TrimLeft(r.sets(n, "width", "min-width"), "0"), "123456789") && !strings.Contains(r.sets(n, "width", "min-width"), "%"):
		return n, "fixed-width"
	case -css.Px(box.Style(margin)) >= r.beyond(box)-1 && scene.DeclaresPull(r.Pass, n, r.rightToLeft):
		return n, "negative-margin"
	}
	if inner, cause := r.widenedFromInside(box); inner.Exists() {
		return inner, cause
	}
	if parent := box.Parent(); strings.HasSuffix(parent.Style("display"), "flex") && width <= parent.Rect().Width {
		return n, "flex-row"
	}
	return n, "wide-content"
}

// isViewportWide allows for a scrollbar, which 100vw counts and the layout width does not.
func (r ruler) isViewportWide(n replay.Node) bool {
	return (math.Abs(n.Rect().Width-float64(r.Capture.Manifest.Profile.Width)) < 1 && n.Style("position") != "absolute") || strings.Contains(r.sets(n, "width", "min-width"), "100vw")
}

// sets returns the value that n's likely rule gives the first of the properties that it has.
func (r ruler) sets(n replay.Node, properties ...string) string {
	if rule := r.LikelyRule(n, "", properties...); rule != nil {
		for _, d := range css.Declarations(rule.Declarations) {
			if slices.Contains(properties, d.Property) {
				return d.Value
			}
		}
	}
	return ""
}

// widenedFromInside looks for content that cannot shrink and reaches about as far as its container.
func (r ruler) widenedFromInside(box replay.Node) (replay.Node, string) {
	const paddingPx = 64
	for d := range box.Descendants() {
		if d.Box() == nil || r.beyond(d) < r.beyond(box)-paddingPx || r.beyond(d) > r.beyond(box)+1 {
			continue
		}
		wide := d.Rect().Width >= box.Rect().Width/2
		if cause := intrinsicCause(d); cause != "" && wide {
			return d, cause
		}
		if d.IsText() && (wide || box.Style("display") == "inline") && len(d.Lines()) > 0 && (longestWord(d.Text()) >= longTokenRunes || d.Style("text-wrap-mode") == "nowrap" || box.Style("display") == "inline") {
			return d.Parent().Closest(prose.HasBox), textCause(d)
		}
	}
	return replay.Node{}, ""
}

func intrinsicCause(n replay.Node) string {
	switch n.Tag() {
	case "img", "video", "canvas", "svg", "iframe", "object", "embed":
		return "media"
	case "table":
		return "table"
	}
	return ""
}

func textCause(text replay.Node) string {
	if text.Style("text-wrap-mode") == "nowrap" && len(strings.Fields(text.Text())) > 1 {
		return "no-wrap"
	}
	return "long-token"
}

func longestWord(text string) (longest int) {
	for word := range strings.FieldsSeq(text) {
		longest = max(longest, utf8.RuneCountInString(word))
	}
	return longest
}
