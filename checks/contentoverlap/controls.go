package contentoverlap

import (
	"fmt"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
)

// isButton reports whether an item is a control of about a line's height, whose whole outline can be seen.
func (j *judge) isButton(it *scene.Item) bool {
	const leastPx, mostPx = 18, 80
	if it.IsText() || min(it.At.Width, it.At.Height) < leastPx || it.At.Height > mostPx || it.Turned || it.Shaped || it.Motion != 0 || it.Unexposed || it.InDrawing {
		return false
	}
	return j.Edges(it) == len(scene.Sides) && analyze.Interactive(it.Node) && j.Opacity(it.Node) > 0.5 && (it.Display != "inline" || isOneLine(it))
}

// isOneLine reports whether an inline element's box is its own, and not the bounds of several lines.
func isOneLine(it *scene.Item) bool {
	return it.Inner(true).Height < 1.8*it.FontSize
}

// controls reports a button that lies on another.
func (j *judge) controls(upper *scene.Item) {
	const leastPx = 6
	if !j.isButton(upper) {
		return
	}
	for lower := range j.Touching(upper.At) {
		shared := withoutCorners(upper).Intersect(withoutCorners(lower)).Intersect(upper.Window()).Intersect(lower.Window())
		if min(shared.Width, shared.Height) < leastPx || lower.Contains(upper) || upper.Contains(lower) || upper.Fixed != lower.Fixed || upper.Sticky != lower.Sticky {
			continue
		}
		at := spot{text: lower, other: upper, shared: shared}
		if j.isButton(lower) && upper.Over(lower) && !j.isComposed(at) && j.collide(at) {
			j.report(at, "controls", analyze.Medium, fmt.Sprintf("%s lies %.0f px over %s", describe(upper), min(shared.Width, shared.Height), describe(lower)))
		}
	}
	if upper.Fixed {
		j.floating(upper)
	}
}

// isComposed recognises controls that make one design: a button in a field or on the corner of another, a stack, or the handles of a slider.
func (j *judge) isComposed(at spot) bool {
	lower, upper := at.text, at.other
	within := upper.At.Intersect(lower.At).Area() > 0.85*min(upper.At.Area(), lower.At.Area())
	isPinned := func(it *scene.Item) bool { return it.Position == "fixed" }
	if a, b := upper.Closest(lower, isPinned), lower.Closest(upper, isPinned); a != nil && b != nil {
		return within && a.Parent == b.Parent && a.Parent.Tag != "body"
	}
	isPulled := func(it *scene.Item) bool { return it.Nudged }
	if within || upper.Closest(lower, isPulled) != nil || lower.Closest(upper, isPulled) != nil {
		return true
	}
	isBadge := upper.At.Area() < lower.At.Area()/3 && upper.At.Width < 1.5*upper.At.Height
	placed := intent.Placed(upper, lower) || intent.Placed(lower, upper)
	return placed && (isBadge || lower.IsField() || upper.IsField() || upper.Leaves == 0 || analyze.OwnName(upper.Node) == analyze.OwnName(lower.Node))
}

// collide reports whether two things are both on show in one layer, and not yet reported.
func (j *judge) collide(at spot) bool {
	return !j.blamed[partsOf(at.text, at.other)] && intent.Popup(j.Scene, at.other, at.text) == nil && intent.Popup(j.Scene, at.text, at.other) == nil && !j.separated(at)
}

// floating reports a button of the page that stays under a floating one, since the page ends there.
func (j *judge) floating(upper *scene.Item) {
	const share = 0.4
	s := j.Snapshot
	travel := max(0, float64(s.ScrollHeight-s.InnerHeight)) - float64(s.ScrollY)
	zone := upper.At.Moved(0, travel)
	layer := upper.Closest(nil, func(it *scene.Item) bool { return it.Position == "fixed" })
	roomBelow := s.Viewport().Bottom() - upper.At.Bottom()
	if upper.Fill.A < opaque || layer.At.Area() > 2*upper.At.Area() || intent.Popup(j.Scene, upper, nil) != nil || intent.Dismissible(layer.Node) {
		return
	}
	for lower := range j.Touching(zone) {
		shared := zone.Intersect(lower.At).Intersect(lower.Window())
		if lower.Fixed || lower.Sticky || shared.Area() < share*lower.At.Area() || roomBelow > lower.At.Height || !j.isButton(lower) || isInScroller(lower) || !upper.Over(lower) {
			continue
		}
		if !j.blamed[partsOf(lower, upper)] {
			j.report(spot{text: lower, other: upper, shared: shared}, "controls", analyze.Medium,
				fmt.Sprintf("%s stays under the floating %s at the end of the page", describe(lower), describe(upper)))
		}
	}
}
