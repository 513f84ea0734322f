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
			if !slices.ContainsFunc(found[max(0, len(found)-1):], func(c culprit) bool { return c.element == element }) {
				found = append(found, culprit{element: element, driver: n, beyond: beyond})
			}
			i = n.End()
		} else if n.Tag() == "svg" || n.Tag() == "iframe" {
			i = n.End()
		}
	}
	slices.SortStableFunc(found, func(a, b culprit) int { return cmp.Compare(b.beyond, a.beyond) })
	const maxExplained = 20
	found = found[:min(len(found), maxExplained)]
	for i := range found {
		found[i].driver, found[i].cause = r.explain(found[i].driver)
	}
	return found
}

func widensPage(p *analyze.Pass, n replay.Node) bool {
	for at := n; ; {
		block := p.ContainingBlock(at)
		if !block.Exists() || block.IsDocument() {
			return !block.Parent().Exists() && (at.IsText() || at.Style("position") != "fixed")
		}
		if clips, _ := p.Clips(block); clips || block.Tag() == "details" && !block.HasAttr("open") && at.Tag() != "summary" {
			return false
		}
		at = block
	}
}
