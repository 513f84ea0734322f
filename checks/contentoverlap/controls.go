package contentoverlap

import (
	"cmp"
	"fmt"
	"math"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/replay"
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

// controls reports a button that lies on another, or under a box.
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
		} else {
			j.underBox(spot{text: upper, other: lower, letters: upper.At, shared: shared})
		}
	}
	if upper.Fixed {
		j.floating(upper)
	}
}

// underBox reports a larger box that hides a good part of a button or a field.
func (j *judge) underBox(at spot) {
	const leastShare, tolerance = 0.3, 10
	control, box := at.text, at.other
	hidden := at.shared.Area() / control.At.Area()
	if hidden < leastShare || box.Fill.A < opaque || box.At.Area() < control.At.Area() || scene.SameSize(box.At.Intersect(control.At), control.At) || !j.isSolid(box) || !box.Over(control) {
		return
	}
	// A tab is tucked behind its card on purpose, and a label or a knob is a part of the control.
	isTucked := control.Closest(box, func(it *scene.Item) bool { return it.Lifted || it.Transformed }) != nil
	if isTucked || analyze.Interactive(box.Node) || box.Tag == "label" || !j.collide(at) || j.coversOnPurpose(at) || intent.Expands(j.Scene, control, control) {
		return
	}
	if shareOf(j.Colours(control, at.shared), func(c analyze.Colour) bool { return c.Near(box.Inside(), tolerance) }) > 0.5 {
		j.report(at, "covered", analyze.Medium, fmt.Sprintf("%s hides %.0f%% of %s", describe(box), 100*hidden, describe(control)))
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
	if within {
		return true
	}
	isBadge := upper.At.Area() < lower.At.Area()/3 && upper.At.Width < 1.5*upper.At.Height
	isPulled := func(it *scene.Item) bool { return it.Nudged }
	if pulled := cmp.Or(upper.Closest(lower, isPulled), lower.Closest(upper, isPulled)); pulled != nil {
		return pulled.Transformed || pulled.Lifted || isBadge || inLine(upper.At, lower.At) || max(upper.At.Width, lower.At.Width) <= avatarPx || upper.Leaves == 0
	}
	placed := intent.Placed(upper, lower) || intent.Placed(lower, upper)
	return placed && (isBadge || lower.IsField() || upper.IsField() || upper.Leaves == 0 || analyze.OwnName(upper.Node) == analyze.OwnName(lower.Node))
}

// inLine reports whether two boxes have their middles on one row or column, as the segments of a control do.
func inLine(a, b replay.Rect) bool {
	const slackPx = 4
	return min(math.Abs(a.Y+a.Bottom()-b.Y-b.Bottom()), math.Abs(a.X+a.Right()-b.X-b.Right())) <= 2*slackPx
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
