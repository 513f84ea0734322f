package analyze

import (
	"slices"

	"github.com/pagereel/pagereel/replay"
)

// Paints reports whether n's own box has a background, or is an image, video,
// canvas, drawing or frame.
func (p *Pass) Paints(n replay.Node) bool { return p.style(n).paints() || isReplaced(n) }

// BackgroundColour returns n's own background-color, whatever lies behind or over it.
func (p *Pass) BackgroundColour(n replay.Node) Colour { return p.style(n).background }

// TextColour returns the colour that n's text is filled with, and whether it could be read.
func (p *Pass) TextColour(n replay.Node) (Colour, bool) { return p.style(n).text, p.style(n).textKnown }

// Pinned returns the nearest of n and its ancestors that is fixed or sticky.
func (p *Pass) Pinned(n replay.Node) replay.Node {
	return n.Closest(func(above replay.Node) bool {
		position := p.style(above).position
		return !above.IsText() && (position == "fixed" || position == "sticky")
	})
}

func isReplaced(n replay.Node) bool {
	switch n.Tag() {
	case "img", "picture", "video", "canvas", "iframe", "frame", "object", "embed", "progress", "meter",
		"svg", "path", "rect", "circle", "ellipse", "polygon", "image", "use":
		return true
	}
	return false
}

// unhittable reports whether hit tests pass over n although it does not ignore the pointer.
func (p *Pass) unhittable(n replay.Node) bool {
	return n.InClosedShadow() || n.Tag() == "col" || n.Tag() == "colgroup" ||
		(p.context(n).unexposed && n.Closest(func(above replay.Node) bool { return above.HasAttr("inert") }).Exists())
}

// unhitLayerNear reports whether something that hit tests skip paints at one of
// the points, over at least half of the text and above the known background.
func (p *Pass) unhitLayerNear(text replay.Node, hits []replay.Hit, background replay.Node) bool {
	s, box := text.Snapshot(), text.ViewportRect()
	v := p.view(s)
	if !v.unhitRead {
		v.unhitRead = true
		for n := range s.Document().Descendants() {
			if !n.IsText() && n.Box() != nil && p.Paints(n) && (p.style(n).ignoresPointer || p.unhittable(n)) && p.Seen(n) {
				v.unhit = append(v.unhit, n)
			}
		}
	}
	return slices.ContainsFunc(v.unhit, func(layer replay.Node) bool {
		r := layer.ViewportRect()
		if r.Intersect(box).Area() < box.Area()/2 || layer.Contains(text) || paintsBefore(layer, background) {
			return false
		}
		return slices.ContainsFunc(hits, func(hit replay.Hit) bool { return r.Contains(float64(hit.X), float64(hit.Y)) })
	})
}

// paintsBefore reports whether an opaque background is known to hide layer.
// The root's background lies under everything, whatever its paint order.
func paintsBefore(layer, background replay.Node) bool {
	if background.Box() == nil || background.Tag() == "html" || background.Tag() == "body" {
		return false
	}
	order := layer.Box().PaintOrder
	return order != replay.None && order < background.Box().PaintOrder
}
