package textinvisible

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

// onAnothersScrim reports whether n is page text that sticks up through the
// backdrop of something else. Its background is then dimmed on purpose, and for a while only.
func onAnothersScrim(p *analyze.Pass, n replay.Node) bool {
	const wholeScreen = 0.9
	s, hits := n.Snapshot(), p.TextHits(n)
	if len(hits) == 0 || n.Closest(analyze.IsDialog).Exists() {
		return false
	}
	return slices.ContainsFunc(hits[0].Stack, func(id int32) bool {
		layer := s.Node(id)
		alpha := p.BackgroundColour(layer).A * p.Opacity(layer)
		return layer.Style("position") == "fixed" && alpha > 0 && alpha < 1 && !layer.Contains(n) &&
			p.Shown(layer).Area() >= wholeScreen*s.Viewport().Area() && dims(layer, hits[0])
	})
}

// dims reports whether the layer lies over some of the page, and is not a tint behind it all.
func dims(layer replay.Node, hit replay.Hit) bool {
	s := layer.Snapshot()
	return slices.ContainsFunc(hit.Stack[slices.Index(hit.Stack, layer.ID())+1:], func(id int32) bool {
		return s.Node(id).Tag() != "html"
	})
}
