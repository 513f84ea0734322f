package htmlreport

import (
	"fmt"

	"github.com/pagereel/pagereel/replay"
)

// scene is a screenshot and the place of an element in it, in viewport pixels.
type scene struct {
	// screenshot is nil when none shows the element, and missing then says why.
	screenshot *replay.Screenshot
	missing    string

	viewport replay.Rect
	element  replay.Rect
	// beside is kept in the picture too, and is not outlined.
	beside replay.Rect
	// overhang is the part of the page that lies past the side of the screen, in a picture of sideways scroll.
	overhang replay.Rect
}

const notPictured = "No screenshot was taken at that moment."

// findScene returns the screenshot that shows a snapshot, with the place in it of an element, which may be nil.
func findScene(at *replay.Snapshot, element *replay.Rect, framing framing) (scene, error) {
	screenshot, err := screenshotOf(at)
	if screenshot == nil || at.Viewport().Empty() {
		return scene{missing: notPictured}, err
	}
	s := scene{screenshot: screenshot, viewport: replay.Rect{Width: float64(at.InnerWidth), Height: float64(at.InnerHeight)}}
	if framing == sideways {
		s.overhang = overhangOf(at, element)
	}
	// One side of a change may have left the screen, which the pair then shows.
	if s.element = s.place(element); element != nil && s.element.Empty() && framing != paired {
		return scene{missing: s.whereIs(*element)}, nil
	}
	return s, nil
}

// screenshotOf returns a screenshot from the snapshot's visit that shows the page as it then was, or nil.
func screenshotOf(at *replay.Snapshot) (*replay.Screenshot, error) {
	if at == nil {
		return nil, nil
	}
	if screenshot, err := at.Screenshot(); screenshot != nil || err != nil {
		return screenshot, err
	}
	for _, other := range at.PageView().Snapshots {
		if other.Pictured && lookAlike(at, other) {
			return other.Screenshot()
		}
	}
	return nil, nil
}

// lookAlike reports whether two snapshots have the same view of the same boxes, styles and text.
func lookAlike(a, b *replay.Snapshot) bool {
	if a.Viewport() != b.Viewport() || a.Len() != b.Len() || a.Focused != b.Focused {
		return false
	}
	for i := range a.Len() {
		if m, n := a.At(i), b.At(i); m.Rect() != n.Rect() || m.StyleID() != n.StyleID() || m.Text() != n.Text() {
			return false
		}
	}
	return true
}

// overhangOf is the part of a page past the screen's right edge, or past its left if the element sticks out only there.
func overhangOf(at *replay.Snapshot, element *replay.Rect) replay.Rect {
	left := -float64(at.ScrollX)
	overhang := replay.Rect{X: left + float64(at.ClientWidth), Width: float64(at.ScrollWidth - at.ClientWidth), Height: float64(at.InnerHeight)}
	if element != nil && element.X < left-1 && element.Right() <= overhang.X+1 {
		overhang.X = left - overhang.Width
	}
	return overhang
}

// bounds is all that a picture may show.
func (s scene) bounds() replay.Rect {
	if s.overhang.Empty() {
		return s.viewport
	}
	return s.viewport.Union(s.overhang)
}

// place is the part of the bounds that outlines a rectangle, which may be nil.
func (s scene) place(r *replay.Rect) replay.Rect {
	if r == nil {
		return replay.Rect{}
	}
	// The gap keeps the outline off the element's own edge, and gives an element of no size one.
	const gap = 4
	return replay.Rect{X: r.X - gap, Y: r.Y - gap, Width: r.Width + 2*gap, Height: r.Height + 2*gap}.Intersect(s.bounds())
}

// whereIs says where an element lies that the screenshot does not show.
func (s scene) whereIs(r replay.Rect) string {
	distance, side := r.X-s.viewport.Width, "to the right of"
	switch {
	case r.Y >= s.viewport.Height:
		distance, side = r.Y-s.viewport.Height, "below"
	case r.Bottom() <= 0:
		distance, side = -r.Bottom(), "above"
	case r.Right() <= 0:
		distance, side = -r.Right(), "to the left of"
	}
	return fmt.Sprintf("No screenshot shows the element: it lies %.0f px %s the screen that was recorded.", distance, side)
}
