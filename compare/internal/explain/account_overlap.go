package explain

import (
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/replay"
)

// What a change pushes first is what it runs into something, and a page may have thousands of changes.
const searchesOfSource, searchesOfView = 60, 600

// overlapAccount tells of content that a source has put under something, or on other text.
func (d *Diff) overlapAccount(s *Source) Account {
	for _, m := range s.pushed[:min(len(s.pushed), searchesOfSource)] {
		if m.side != after || d.overlapSearches == searchesOfView {
			continue
		}
		d.overlapSearches++
		for other := range d.Scenes[after].Touching(m.item.At) {
			upper, lower := m.item, other
			if other.Contains(m.item) || m.item.Contains(other) {
				continue
			}
			if other.Over(m.item) {
				upper, lower = other, m.item
			}
			if d.nowCovers(upper, lower) {
				return Account{
					Severity: analyze.High, named: []*scene.Item{lower, upper}, shows: lower,
					Message: subject(lower.Element()) + " now lies under " + subject(upper.Element()),
				}
			}
		}
	}
	return Account{}
}

// nowCovers reports whether one of After's items hides a part of another's content, of which it was clear before.
func (d *Diff) nowCovers(upper, lower *scene.Item) bool {
	const opaque, least = 0.9, 0.3
	isContent := func(it *scene.Item) bool { return it.Reads() || it.IsPicture() || it.IsField() }
	was := Pair{d.Twin(after, upper), d.Twin(after, lower)}
	// What is pinned lies over something else at each scroll position.
	byScrolling := (upper.Fixed != lower.Fixed || upper.Sticky != lower.Sticky) && d.Scenes[after].Snapshot.ScrollY > 0
	if was[0] == nil || was[1] == nil || byScrolling || (upper.Motion|lower.Motion) != 0 || upper.Turned || upper.Shaped || upper.Clipper != lower.Clipper ||
		!isContent(lower) || (upper.Fill.A < opaque && (!upper.Reads() || !lower.IsText())) || upper.Block() == lower.Block() {
		return false
	}
	return sharedShare(upper, lower) >= least && sharedShare(was[0], was[1]) == 0
}

// sharedShare is the most that two items, or any of their lines, have in common, as a share of the smaller.
func sharedShare(a, b *scene.Item) (share float64) {
	areasOf := func(it *scene.Item) []replay.Rect {
		if it.IsText() {
			return it.Lines
		}
		return []replay.Rect{it.At}
	}
	for _, x := range areasOf(a) {
		for _, y := range areasOf(b) {
			if shared := x.Intersect(y); !shared.Empty() {
				share = max(share, shared.Area()/min(x.Area(), y.Area()))
			}
		}
	}
	return share
}
