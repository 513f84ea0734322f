package fieldinvisible

import (
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/internal/web/css"
)

// choiceOf returns the check box or radio button that a small bordered square draws: itself, or a hidden one just before it or its label.
func choiceOf(s *scene.Scene, box *scene.Item) *scene.Item {
	const leastPx, mostPx = 12, 32
	if box.IsText() || box.At.Width < leastPx || box.At.Width > mostPx || !scene.Near(box.At.Width, box.At.Height) || box.Motion != 0 || box.Shaped || box.Turned {
		return nil
	}
	if !box.Boxed || !s.Visible(box.Node) || box.Window().Intersect(box.At).Area() < box.At.Area()/2 {
		return nil
	}
	for _, side := range scene.Sides {
		if css.Px(box.Node.Style("border-"+side+"-width")) == 0 || box.Node.Style("border-"+side+"-color") == "rgba(0, 0, 0, 0)" {
			return nil
		}
	}
	field := box
	if box.Tag == "input" && box.Node.Style("appearance") != "none" {
		return nil
	}
	if box.Tag != "input" {
		if field = before(box); box.Tag == "::before" {
			field = before(box.Parent)
		}
		if field == nil || field.Drawn() {
			return nil
		}
	}
	if kind := field.Node.Attr("type"); field.Tag != "input" || (kind != "checkbox" && kind != "radio") || analyze.Disabled(field.Node) || s.Opacity(box.Node) < 1 {
		return nil
	}
	return field
}

func before(it *scene.Item) (previous *scene.Item) {
	for _, sibling := range it.Parent.Children {
		if sibling == it {
			break
		}
		previous = sibling
	}
	return previous
}

// isEmptyStandIn reports whether an item draws a hidden choice that is not ticked.
func isEmptyStandIn(s *scene.Scene, it, field *scene.Item) bool {
	return field != it && !field.Node.Is("checked") && s.Ink(it, scene.Shadow) == nil && s.Ink(it, scene.Outline) == nil
}

// hasOnlyATick reports whether a ticked check box has no fill of its own, so that a mark in it alone tells its state.
func hasOnlyATick(it, field *scene.Item) bool {
	return field.Node.Is("checked") && field.Node.Attr("type") == "checkbox" && it.Inside() == it.Backdrop
}
