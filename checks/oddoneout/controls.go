package oddoneout

import (
	"fmt"
	"math"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/replay"
)

// isControl reports whether an item is a still field or button of one line, with an outline.
func (j *judge) isControl(it *scene.Item) bool {
	if it.IsText() || !it.Inked() || it.Turned || it.Motion != 0 || it.Unexposed || it.At.Height > 5*it.FontSize {
		return false
	}
	return (it.Tag == "input" || it.Tag == "select" || it.Tag == "button" || (it.Tag == "a" && analyze.Interactive(it.Node))) && j.isBox(it)
}

func isWideField(it *scene.Item) bool { return it.IsField() && it.At.Width >= 3*it.At.Height }

// pair looks at a control and the one that follows it closely.
func (j *judge) pair(first *scene.Item) {
	const gapPx = 12
	if !j.isControl(first) || j.odd[first] {
		return
	}
	for other := range j.Touching(replay.Rect{X: first.At.Right(), Y: first.At.Y, Width: gapPx, Height: first.At.Height}) {
		if other.At.X < first.At.Right()-2 || !j.isControl(other) || j.odd[other] || other.Lifted || other.Fixed != first.Fixed || !down(first.At).meets(down(other.At)) {
			continue
		}
		by, taller := down(first.At).apart(down(other.At)), math.Abs(other.At.Height-first.At.Height)
		isOff := by >= j.offset && ((isWideField(first) && other.At.Height > 0.7*first.At.Height) || j.areTwins(first, other))
		isUneven := taller >= 1.5*j.offset && isWideField(first) && other.At.X < first.At.Right()+1 && !other.IsField() && other.Fill.A > 0 && !isInBox(j.Scene, first, other)
		if (!isOff && !isUneven) || intent.Popup(j.Scene, other, first) != nil || intent.Popup(j.Scene, first, other) != nil {
			continue
		}
		if isOff {
			j.report(other, "pair", by, fmt.Sprintf("It lies %.0f px out of line with the control beside it", by), "margin", "margin-top", "margin-bottom", "vertical-align", "height")
		} else {
			j.report(other, "pair", taller, fmt.Sprintf("It is %.0f px %s than the field that it is joined to", taller, side(other.At.Height-first.At.Height, "shorter", "taller")), "height", "padding", "line-height")
		}
	}
}

// areTwins reports whether two controls of one height are in one flow, and neither is singled out.
func (j *judge) areTwins(a, b *scene.Item) bool {
	isMoved := func(it *scene.Item) bool { return it.Lifted || it.Transformed || it.Position == "sticky" }
	return math.Abs(a.At.Height-b.At.Height) <= 2 && a.Clipper == b.Clipper && a.Closest(b, isMoved) == nil && b.Closest(a, isMoved) == nil && j.inOneState(a, b) && j.inOneState(b, a)
}

// isInBox reports whether a field and its button lie in one drawn box, which is then the outline that the visitor sees.
func isInBox(s *scene.Scene, field, button *scene.Item) bool {
	box := field.Parent.Closest(nil, func(it *scene.Item) bool { return it.Contains(button) })
	return s.Edges(box) == len(scene.Sides) && s.Ink(field, scene.BorderTop) == nil
}

// adrift reports a native check box or radio button that is stretched, since the browser then draws it in the middle, far from its label.
func (j *judge) adrift(box *scene.Item) {
	const leastPx = 80
	if box.Tag != "input" || box.At.Width < max(leastPx, 3*box.At.Height) || box.Lifted {
		return
	}
	n := box.Node
	if (n.Attr("type") != "checkbox" && n.Attr("type") != "radio") || n.Style("appearance") == "none" || j.Opacity(n) < 1 {
		return
	}
	isLabel := func(it *scene.Item) bool {
		return it.Drawn() && (it.Tag == "label" || (it.IsText() && box.Parent.Tag == "label"))
	}
	if align := box.Parent.Node.Style("text-align"); align != "center" && slices.ContainsFunc(box.Parent.Children, isLabel) {
		by := (box.At.Width - box.At.Height) / 2
		j.report(box, "adrift", by, fmt.Sprintf("It is stretched to %.0f px, and so is drawn far from its label", box.At.Width), "width", "flex")
	}
}
