package analyze

import (
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/replay"
)

// TextOffScreen returns the elements of a borrowed page whose own text a visitor would scroll to.
// A scan scrolls there itself, so for any other capture there are none.
func (p *Pass) TextOffScreen(s *replay.Snapshot) (texts []replay.Node) {
	if !p.Capture.Manifest.Options.Borrowed {
		return nil
	}
	for n := range s.Elements() {
		if text := OwnText(n); n.Box() != nil && p.Visible(text) && !p.InViewport(text) && !p.Pinned(n).Exists() {
			texts = append(texts, n)
		}
	}
	return texts
}

var lazyMark = regexp.MustCompile(`(?i)lazy|^data-(bg|background|src|image)`)

// awaitsScroll reports whether n is marked for a background that a script sets once it comes into view.
func awaitsScroll(n replay.Node) bool {
	for name, value := range n.Attrs() {
		if lazyMark.MatchString(name) || (name == "class" && lazyMark.MatchString(value)) {
			return true
		}
	}
	return false
}

type paintingKey struct{}

// unsampledHits stands in for the hit test of a borrowed page's text that lay off screen. A stack rebuilt from
// boxes is too often wrong, so it answers only where there is nothing to stack: no box but an ancestor paints there.
func (p *Pass) unsampledHits(n, text replay.Node) []replay.Hit {
	s, lines := n.Snapshot(), text.Lines()
	if !p.Capture.Manifest.Options.Borrowed || p.InViewport(text) || len(lines) == 0 {
		return nil
	}
	x, y := lines[0].X+lines[0].Width/2, lines[0].Y+lines[0].Height/2
	painting := Derive(p, s, paintingKey{}, func() (boxes []replay.Node) {
		for i := range s.Len() {
			if box := s.At(i); !box.IsText() && !p.Hidden(box) && (p.Paints(box) || p.style(box).effect != "") {
				boxes = append(boxes, box)
			}
		}
		return boxes
	})
	if n.Closest(awaitsScroll).Exists() || slices.ContainsFunc(painting, func(box replay.Node) bool { return box.Rect().Contains(x, y) && !box.Contains(n) }) {
		return nil
	}
	return []replay.Hit{{Purpose: replay.HitText, Node: n.ID(), X: float32(x) - s.ScrollX, Y: float32(y) - s.ScrollY, Stack: []int32{n.ID()}}}
}
