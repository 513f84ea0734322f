package points

import (
	"fmt"
	"math"

	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

const clearancePx = 16

// Scroller returns the element that scrolls n: an inner container, or else the body.
func Scroller(n replay.Node) replay.Node {
	if inner := n.Parent().Closest(Scrolls); inner.Exists() && !IsRoot(inner) {
		return inner
	}
	return n.Snapshot().Body()
}

// MakeRoom returns the element to change, and the declaration, so that n can
// come out from under a bar at the top or bottom of the screen.
func MakeRoom(n replay.Node, bar replay.Rect) (replay.Node, string) {
	s, container := n.Snapshot(), Scroller(n)
	grow := func(of replay.Node, property string, by float64) (replay.Node, string) {
		return of, fmt.Sprintf("%s: %.0fpx;", property, math.Ceil(css.Px(of.Style(property))+by+clearancePx))
	}
	if !AtTop(s, bar) {
		room := float64(s.InnerHeight) - bar.Y
		// On a short page the padding must first reach down to the element.
		if IsRoot(container) {
			room += max(0, n.Rect().Bottom()-container.Rect().Bottom())
		}
		return grow(container, "padding-bottom", room)
	}
	hidden := bar.Bottom() - n.ViewportRect().Y
	// Padding does not move what is positioned against the container or the page.
	for above := range n.Lineage() {
		if above != container && container.Contains(above) && above.Style("position") == "absolute" &&
			!above.Parent().Closest(func(a replay.Node) bool {
				return a != container && container.Contains(a) && a.Style("position") != "static"
			}).Exists() {
			return grow(above, "margin-top", hidden)
		}
	}
	return grow(container, "padding-top", hidden)
}

// AtTop reports whether a bar, in viewport coordinates, is in the upper half of the screen.
func AtTop(s *replay.Snapshot, bar replay.Rect) bool {
	return bar.Y+bar.Height/2 < float64(s.InnerHeight)/2
}
