package explain

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/match"
	"github.com/pagereel/pagereel/replay"
)

// layMoves lays each ink that has moved to the nearest source that could have pushed it.
func (d *Diff) layMoves() {
	d.measure()
	d.findResizedContent()
	d.activate()
	d.findRelaid()
	d.findRefonted()
	d.activate()
	for _, side := range []match.Side{after, before} {
		for i := range d.Scenes[side].Inks {
			ink := &d.Scenes[side].Inks[i]
			if twin := d.pairOf(side, ink.Item)[after]; d.fates[side][i] == lost && twin != nil && d.layout.deltas[twin.Index].disturbed() && d.layout.owners[twin.Index] != nil {
				// It has been both repainted and laid out anew.
				d.layout.owners[twin.Index].pushed = append(d.layout.owners[twin.Index].pushed, markOf(side, ink))
			} else if d.fates[side][i] == moved {
				s := d.presenceOf(side, ink.Item)
				if s == nil {
					s = d.blame(d.hostOf(side, ink.Item))
				}
				s.pushed = append(s.pushed, markOf(side, ink))
			}
		}
	}
	if d.overflowChanged() {
		d.blameOverflow()
	}
}

func (d *Diff) presenceOf(side match.Side, it *scene.Item) *Source {
	if s := d.claims[side][it.Index]; s != nil && s.Reason == Presence && d.Twin(side, it) != nil {
		return s
	}
	return nil
}

// activate lists the sources that take up more or less room.
func (d *Diff) activate() {
	d.layout.active = d.layout.active[:0]
	for _, s := range d.all {
		if d.takesRoom(s) {
			d.anchor(s)
			d.layout.active = append(d.layout.active, s)
		}
	}
	slices.SortStableFunc(d.layout.active, func(a, b *Source) int { return a.position - b.position })
}

func (d *Diff) takesRoom(s *Source) bool {
	a, b := s.On[before], s.On[after]
	switch s.Reason {
	case Presence:
		position := s.On[s.shown].Node.Style("position")
		return position != "absolute" && position != "fixed" && (a == nil || b == nil || !a.Boxed || !b.Boxed || !scene.SameSize(a.At, b.At))
	case Reworded, Redrawn, Refonted:
		return !scene.SameSize(a.At, b.At) || len(a.Lines) > 1
	case Animated:
		return (a.Motion|b.Motion)&scene.Pushes != 0
	case Repainted:
		// Letters of another weight or case are wider.
		return slices.ContainsFunc(s.marks, func(m mark) bool {
			twin := d.Twin(m.side, m.item)
			return m.item.IsText() && (twin == nil || !scene.SameSize(m.item.At, twin.At))
		})
	}
	return true
}

func (d *Diff) anchor(s *Source) {
	if b := s.On[after]; b != nil {
		s.anchor, s.position = b, b.Index
		return
	}
	gone := s.On[before]
	s.anchor = d.hostOf(before, gone)[after]
	s.position = s.anchor.Index
	for _, earlier := range slices.Backward(d.Scenes[before].Items[d.Twin(after, s.anchor).Index:gone.Index]) {
		if twin := d.Twin(before, earlier); twin != nil && s.anchor.Contains(twin) {
			s.position = twin.Index
			return
		}
	}
}

// blame returns the source that moved, resized or cut the ink of two twins.
func (d *Diff) blame(on Pair) *Source {
	l, b := &d.layout, on[after]
	if (on[before].Motion|b.Motion)&scene.Moves != 0 {
		for b.Parent != nil && b.Parent.Motion&scene.Moves != 0 && d.Twin(after, b.Parent) != nil {
			b = b.Parent
		}
		if stage := stageOf(b); stage != nil && b.Motion&scene.Pushes == 0 && l.owners[stage.Index] != nil && !scene.SamePlace(d.Twin(after, stage).At, stage.At) {
			return l.owners[stage.Index]
		}
		return d.paintSource(&Source{Reason: Animated, On: d.pairOf(after, b), Unstable: stillAnimating}, "animation")
	}
	s := l.owners[b.Index]
	switch {
	case s != nil:
	case l.deltas[b.Index].disturbed():
		s = d.disturber(b)
	case scene.SamePlace(on[before].At, b.At):
		s = d.cutter(on)
	default:
		s = d.pusher(b)
	}
	if s == nil && !l.deltas[l.nearestDisturbed(b).Index].isOffByOne() {
		s = d.anyNear(b)
	}
	if s == nil {
		s = d.unexplained(b)
	}
	return s
}

// pusher returns what moved the nearest ancestor that has moved within its frame.
func (d *Diff) pusher(b *scene.Item) *Source {
	l := &d.layout
	frame := l.deltas[b.Index].frame
	if frame == nil {
		return nil
	}
	s := l.pushedBy[frame]
	switch {
	case s != nil:
	case l.deltas[frame.Index].shifted():
		s = d.disturber(frame)
	default:
		s = cmp.Or(d.pusher(frame), l.owners[frame.Index])
	}
	l.pushedBy[frame] = s
	return s
}

// cutter returns what changed the box that cuts an item.
func (d *Diff) cutter(on Pair) *Source {
	for _, clipper := range []*scene.Item{on[after].Clipper, d.Twin(before, on[before].Clipper)} {
		for ; clipper != nil; clipper = clipper.Clipper {
			if s := d.layout.owners[clipper.Index]; s != nil {
				return s
			}
			if d.layout.deltas[clipper.Index].disturbed() {
				return d.disturber(clipper)
			}
		}
	}
	return nil
}

// disturber returns what moved or resized a box within its frame: its own declarations,
// its content, its frame's declarations or width, or a sibling.
func (d *Diff) disturber(b *scene.Item) *Source {
	l := &d.layout
	own := l.deltas[b.Index]
	if l.owners[b.Index] != nil || own.frame == nil {
		return cmp.Or(l.owners[b.Index], d.nearestIn(b, b))
	}
	frame := l.deltas[own.frame.Index]
	widthFromAbove := changed(own.width) && changed(frame.width)
	if s := d.nearestIn(b, b); s != nil && own.resized() && !widthFromAbove {
		return s
	}
	if s := l.owners[own.frame.Index]; s != nil {
		return s
	}
	if s := d.nearestIn(own.frame, b); s != nil && !widthFromAbove {
		return s
	}
	if frame.resized() {
		return d.disturber(own.frame)
	}
	return d.resizer(b)
}

// resizer makes a source of a box whose declarations changed its size and moved no ink, as when it only cuts a shadow.
func (d *Diff) resizer(b *scene.Item) *Source {
	on, own := d.pairOf(after, b), d.layout.deltas[b.Index]
	if b.IsText() || !own.resized() || own.isOffByOne() {
		return nil
	}
	if difference := d.layoutDifference(on); difference != nil {
		d.layout.owners[b.Index] = d.add(&Source{Reason: Relaid, On: on, Difference: difference})
	}
	return d.layout.owners[b.Index]
}

// nearestIn returns the active source within an item that is nearest before another, or else after it.
func (d *Diff) nearestIn(within, near *scene.Item) *Source {
	active := d.layout.active
	at := sort.Search(len(active), func(i int) bool { return active[i].position > near.Index })
	const tries = 8
	for _, step := range []int{-1, 1} {
		for i, n := at+min(step, 0), 0; i >= 0 && i < len(active) && n < tries; i, n = i+step, n+1 {
			if s := active[i]; within.Contains(s.anchor) && d.reachesOut(s, within) {
				return s
			}
		}
	}
	return nil
}

// reachesOut reports whether a source has changed any box between it and an ancestor.
func (d *Diff) reachesOut(s *Source, within *scene.Item) bool {
	child := s.anchor
	for child != within && child.Parent != within && d.layout.deltas[child.Index].frame != within {
		child = child.Parent
	}
	return child == within || child == s.On[after] || !child.Boxed || d.Twin(after, child) == nil || d.layout.deltas[child.Index].disturbed()
}

// anyNear is for floats, table columns and positioned boxes, which feel what happens outside their frames.
// An unstable source answers only for its close neighbours, since it would hide what else happened.
func (d *Diff) anyNear(b *scene.Item) *Source {
	const closeLevels = 4
	for up, level := b, 0; up != nil; up, level = up.Parent, level+1 {
		if s := d.layout.owners[up.Index]; s != nil {
			return s
		}
		var found *Source
		for _, s := range d.layout.active {
			if s.position >= up.End || (found != nil && s.position > b.Index) {
				break
			}
			if up.Contains(s.anchor) && (s.Unstable == "" || level <= closeLevels || up.Tag == "table") {
				found = s
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// unexplained makes a source of the nearest box that has changed, which then answers for what follows it.
func (d *Diff) unexplained(b *scene.Item) *Source {
	l := &d.layout
	moved := l.nearestDisturbed(b)
	s := d.add(&Source{Reason: Unexplained, On: d.pairOf(after, moved), anchor: moved, position: moved.Index})
	at := sort.Search(len(l.active), func(i int) bool { return l.active[i].position > s.position })
	l.owners[moved.Index], l.active = s, slices.Insert(l.active, at, s)
	return s
}

func overflowOf(s *replay.Snapshot) float64 {
	// A page that hides its overflow does not scroll, however wide it is.
	for _, root := range []replay.Node{s.HTML(), s.Body()} {
		if overflow := root.Style("overflow-x"); overflow == "hidden" || overflow == "clip" {
			return 0
		}
	}
	return float64(s.ScrollWidth - s.ClientWidth)
}

// overflowChanged reports whether the page scrolls sideways on one side only.
func (d *Diff) overflowChanged() bool {
	return d.State == "" && (overflowOf(d.Scenes[before].Snapshot) > 1) != (overflowOf(d.Scenes[after].Snapshot) > 1)
}

// blameOverflow finds what moved the box that reaches furthest, drawn or not.
func (d *Diff) blameOverflow() {
	side := after
	if overflowOf(d.Scenes[before].Snapshot) > 1 {
		side = before
	}
	items := d.Scenes[side].Items
	widest := items[0]
	for _, it := range items {
		if it.Boxed && it.Clipper == nil && !it.Fixed && (it.At.Right() > widest.At.Right() || widest == items[0]) {
			widest = it
		}
	}
	s := d.claims[side][widest.Index]
	if s == nil {
		s = d.blame(d.hostOf(side, widest))
	}
	s.overflows = true
}

// shownPart is the box around what an item's own ink shows.
func (d *Diff) shownPart(side match.Side, it *scene.Item) (part replay.Rect) {
	for _, ink := range d.Scenes[side].OwnInks(it) {
		part = part.Union(ink.Shown.Intersect(it.At))
	}
	if it.Inked() && !it.IsText() && it.Clipper == nil {
		return it.At
	}
	return part
}
