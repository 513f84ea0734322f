package pageoverflowx

import (
	"cmp"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/replay"
)

// culprit is an outermost element that sticks out of the viewport.
type culprit struct {
	element replay.Node
	// driver is the element that makes it so wide: itself, or one inside it.
	driver replay.Node
	beyond float64
	cause  string
}

// ruler measures how far a box passes the edge that the page can scroll to.
type ruler struct {
	*analyze.Pass
	width       float64
	rightToLeft bool
}

func (r ruler) beyond(n replay.Node) float64 {
	if r.rightToLeft {
		return -n.Rect().X
	}
	return n.Rect().Right() - r.width
}

// culprits returns those that stick out farthest first.
func culprits(p *analyze.Pass, s *replay.Snapshot) (found []culprit) {
	const slackPx = 2
	r := ruler{p, float64(s.ClientWidth), s.Body().Style("direction") == "rtl" || s.Body().Style("writing-mode") == "vertical-rl"}
	reach := float64(s.ScrollWidth-s.ClientWidth) + slackPx
	for i := s.HTML().Index(); i < s.Len(); {
		n := s.At(i)
		i++
		// A box that passes the end of the scrollable area is cut off by something, and adds nothing to it.
		if beyond := r.beyond(n); beyond > 1 && beyond <= reach && !n.Rect().Empty() && !n.IsDocument() && widensPage(p, n) {
			element := n.Closest(func(above replay.Node) bool { return above.IsElement() && prose.HasBox(above) })
			c := culprit{element: element, driver: n, beyond: beyond}
			if block := element.Closest(isBlock); element != block && n.Rect().Width <= beyond {
				// An inline that starts past the edge was pushed there by the line that it ends.
				c = culprit{element: block, driver: block, beyond: beyond, cause: "long-token"}
			}
			if last := len(found) - 1; last >= 0 && c.element.Contains(found[last].element) && (c.cause != "" || c.element == found[last].element) {
				c.beyond, found = max(c.beyond, found[last].beyond), found[:last]
			}
			found = append(found, c)
			i = n.End()
		} else if n.Tag() == "svg" || n.Tag() == "iframe" {
			i = n.End()
		}
	}
	slices.SortStableFunc(found, func(a, b culprit) int { return cmp.Compare(b.beyond, a.beyond) })
	const maxExplained = 20
	found = found[:min(len(found), maxExplained)]
	for i := range found {
		if found[i].cause == "" {
			found[i].driver, found[i].cause = r.explain(found[i].driver)
		}
	}
	// Boxes in one column are all as wide as the one whose content stretches it.
	if i := slices.IndexFunc(found, func(c culprit) bool { return c.cause != "wide-content" }); i > 0 && found[0].beyond-found[i].beyond < 1 {
		found[0], found[i] = found[i], found[0]
	}
	return found
}

func isBlock(n replay.Node) bool {
	return n.IsElement() && n.Box() != nil && n.Style("display") != "inline"
}

func widensPage(p *analyze.Pass, n replay.Node) bool {
	for at := n; ; {
		block := p.ContainingBlock(at)
		if !block.Exists() || block.IsDocument() {
			return !block.Parent().Exists() && (at.IsText() || at.Style("position") != "fixed")
		}
		if clips, _ := p.Clips(block); clips || (block.Tag() == "details" && !block.HasAttr("open") && at.Tag() != "summary") {
			return false
		}
		at = block
	}
}
