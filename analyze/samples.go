package analyze

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/replay"
)

// textSamples indexes a visit's text hits. An element that stays put is not
// sampled again, so a sample holds for as long as its element does not move.
type textSamples struct {
	byNode map[int32][]textSample
	// order lists the sampled elements by first sample.
	order []int32
	texts map[int32][]replay.Node
}

type textSample struct {
	snapshot int32
	rect     replay.Rect
	hits     []replay.Hit
}

func (f *facts) textSamples() *textSamples {
	if f.samples != nil {
		return f.samples
	}
	t := &textSamples{byNode: map[int32][]textSample{}, texts: map[int32][]replay.Node{}}
	for _, s := range f.visit.Snapshots {
		if s.HitsFrom != s.ID {
			continue
		}
		for _, hit := range s.Hits() {
			if hit.Purpose != replay.HitText {
				continue
			}
			samples := t.byNode[hit.Node]
			if len(samples) == 0 {
				t.order = append(t.order, hit.Node)
			}
			if len(samples) == 0 || samples[len(samples)-1].snapshot != s.ID {
				samples = append(samples, textSample{snapshot: s.ID, rect: s.Node(hit.Node).ViewportRect()})
				t.byNode[hit.Node] = samples
			}
			last := &samples[len(samples)-1]
			last.hits = append(last.hits, hit)
		}
	}
	f.samples = t
	return t
}

// TextHits returns the points sampled on n's own text, in its snapshot or in an
// earlier one since which n has not moved on the screen.
func (p *Pass) TextHits(n replay.Node) []replay.Hit {
	if n.Box() == nil {
		return nil
	}
	rect := n.ViewportRect()
	for _, sample := range slices.Backward(p.textSamples().byNode[n.ID()]) {
		if sample.snapshot <= n.Snapshot().ID && sameRect(sample.rect, rect) {
			return sample.hits
		}
	}
	return nil
}

func sameRect(a, b replay.Rect) bool {
	near := func(a, b float64) bool { return a-b < 0.5 && b-a < 0.5 }
	return near(a.X, b.X) && near(a.Y, b.Y) && near(a.Width, b.Width) && near(a.Height, b.Height)
}

// TextInView returns the elements of s that have TextHits and whose own text is
// Visible and InViewport, in document order.
func (p *Pass) TextInView(s *replay.Snapshot) []replay.Node {
	t := p.textSamples()
	texts, cached := t.texts[s.ID]
	if cached {
		return texts
	}
	for _, id := range t.order {
		if t.byNode[id][0].snapshot > s.ID {
			break
		}
		if n := s.Node(id); p.TextHits(n) != nil {
			if text := OwnText(n); p.Visible(text) && p.InViewport(text) {
				texts = append(texts, n)
			}
		}
	}
	slices.SortFunc(texts, func(a, b replay.Node) int { return a.Index() - b.Index() })
	t.texts[s.ID] = texts
	return texts
}

// OwnText returns n's first text node that is drawn and is not all white space.
// Text under a child with no box, such as a slot, counts as n's own.
func OwnText(n replay.Node) replay.Node {
	for child := range n.Children() {
		switch {
		case child.IsText():
			if child.Box() != nil && strings.TrimSpace(child.Text()) != "" {
				return child
			}
		case child.IsElement() && child.Box() == nil:
			if text := OwnText(child); text.Exists() {
				return text
			}
		}
	}
	return replay.Node{}
}
