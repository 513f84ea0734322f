package textinvisible

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// drawnOtherwise reports whether something other than its colour makes n's text show.
func drawnOtherwise(p *analyze.Pass, n replay.Node, c analyze.Contrast, measured bool) bool {
	text := analyze.OwnText(n)
	if prose.Outlined(text) && (!measured || outlineShows(text, c.Background)) {
		return true
	}
	fill, _ := p.TextColour(text)
	return !fill.Opaque() && n.Closest(func(above replay.Node) bool {
		return strings.Contains(above.Style("background-clip"), "text") && p.Paints(above)
	}).Exists()
}

// outlineShows is false for text whose every shadow is in the colour of the background, as an embossed look has it.
func outlineShows(text replay.Node, background analyze.Colour) bool {
	return css.Px(text.Style("-webkit-text-stroke-width")) > 0 || slices.ContainsFunc(css.Split(text.Style("text-shadow"), ","), func(shadow string) bool {
		// A computed shadow starts with its colour.
		tint, known := colour.Parse(shadow[:strings.LastIndex(shadow, ")")+1])
		return !known || colour.Contrast(tint, background) >= ornamentRatio
	})
}

// ornamentRatio is the contrast from which a separator or an empty star does its job.
const ornamentRatio = 1.1

// hiddenOnPurpose reports whether low contrast is what the design asks for.
func hiddenOnPurpose(p *analyze.Pass, n replay.Node, c analyze.Contrast) bool {
	control := n.Closest(analyze.Interactive)
	wordless := prose.Wordless(n)
	switch {
	case wordless && (c.Ratio >= ornamentRatio || (!control.Exists() && (c.Text.A == 0 || isSpacer(n)))):
		return true
	case c.Text.A == 0:
		// A spoiler may also be a control with a bar of its own, and a label that stands for its words.
		isSpoiler := c.Layer == n && n.Style("display") == "inline" && n.HasAttr("aria-label") && analyze.Interactive(n)
		return isSpoiler || hasStandIn(p, n) || revealedOnHover(p, n) || hasTwin(p, n)
	}
	// A spoiler is a bar in the colour of its own text.
	return c.Ratio == 1 && c.Layer == n && !analyze.Interactive(n) && revealedOnHover(p, n)
}

// isSpacer reports whether a text is a dot or an underscore, put there to give an empty box its height.
func isSpacer(n replay.Node) bool { return strings.Trim(prose.Text(n), "._ ") == "" }

func revealedOnHover(p *analyze.Pass, n replay.Node) bool {
	if _, state := controlInState(n); state != "" {
		return false
	}
	hovered := p.LikelyRule(n, "hover", "color")
	return hovered != nil && hovered.ID != replay.None && hovered != p.LikelyRule(n, "", "color")
}

// hasStandIn reports whether a spinner, icon or generated label is drawn where n's transparent text would be.
func hasStandIn(p *analyze.Pass, n replay.Node) bool {
	holder, box := n, analyze.OwnText(n).Rect()
	if control := n.Closest(analyze.Interactive); control.Exists() {
		holder = control
	}
	for d := range holder.Descendants() {
		drawn := (d.IsPseudo() && (d.Text() != "" || css.Px(d.Style("border-top-width")) > 0)) || (d.IsElement() && d != n && p.Animating(d)) || (!d.IsText() && d != n && p.Paints(d))
		if overlap := d.Rect().Intersect(box); drawn && p.Seen(d) && overlap.Height >= box.Height/2 {
			return true
		}
	}
	return false
}

// hasTwin reports whether the same words, or their start, are drawn over n's
// transparent ones, which then only reserve the space.
func hasTwin(p *analyze.Pass, n replay.Node) bool {
	const levels = 3
	text, around := analyze.OwnText(n), n
	for range levels {
		if around.Parent().IsElement() {
			around = around.Parent()
		}
	}
	words := prose.Text(n)
	return slices.ContainsFunc(slices.Collect(around.Descendants()), func(other replay.Node) bool {
		if !other.IsText() || other.Rect().Intersect(text.Rect()).Area() < other.Rect().Area()/2 {
			return false
		}
		fill, _ := p.TextColour(other)
		start := strings.TrimSpace(other.Text())
		return fill.A > 0 && start != "" && strings.Contains(words, start) && p.Seen(other)
	})
}
