package explain

import (
	"slices"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/cascade"
	"github.com/pagereel/pagereel/compare/internal/match"
)

const stillAnimating = "it is being animated"

// findContent finds what is there on one side only, and what reads differently.
func (d *Diff) findContent() {
	gone := d.findPresence(before)
	for _, s := range d.findPresence(after) {
		at := slices.IndexFunc(gone, func(old *Source) bool { return d.replaces(s, old) })
		if at < 0 {
			d.claim(after, d.add(s))
			continue
		}
		s.On[before] = gone[at].On[before]
		gone = slices.Delete(gone, at, at+1)
		d.claim(after, d.add(s))
		d.claim(before, s)
	}
	for _, s := range gone {
		d.claim(before, d.add(s))
	}
	for _, b := range d.Scenes[after].Items {
		if a := d.Twin(after, b); a != nil && a.Text != b.Text && (a.Inked() || b.Inked()) && d.claims[after][b.Index] == nil && d.claims[before][a.Index] == nil {
			d.addReworded(Pair{a, b})
		}
	}
}

// replaces reports whether something new lies where something that is gone did.
func (d *Diff) replaces(s, old *Source) bool {
	a, b := old.On[before], s.On[after]
	if s.On[before] != nil || old.On[after] != nil || !a.Drawn() || !b.Drawn() {
		return false
	}
	host := d.hostOf(before, a)
	return host == d.hostOf(after, b) && a.At.Moved(displacement(host)).Intersect(b.At).Area() > min(a.At.Area(), b.At.Area())/2
}

// claim lays the ink of a source's subtree to it, but for what has a twin that is drawn elsewhere.
func (d *Diff) claim(side match.Side, s *Source) {
	root := s.On[side]
	for _, it := range d.Scenes[side].Items[root.Index:root.End] {
		if twin := d.Twin(side, it); d.claims[side][it.Index] == nil && (it == root || ((twin == nil || twin.Hidden) && d.alone(side, root))) {
			d.claims[side][it.Index] = s
		}
	}
}

// alone reports whether the other side shows nothing of an item's subtree.
func (d *Diff) alone(side match.Side, root *scene.Item) bool {
	if s := d.claims[side][root.Index]; s != nil {
		return !s.wraps
	}
	return !slices.ContainsFunc(d.Scenes[side].Items[root.Index:root.End], func(it *scene.Item) bool {
		twin := d.Twin(side, it)
		return twin != nil && !twin.Hidden && it.Inked()
	})
}

// findPresence returns the topmost items of a side that the other side lacks or hides.
func (d *Diff) findPresence(side match.Side) (sources []*Source) {
	items := d.Scenes[side].Items
	for i := 1; i < len(items); i++ {
		it, twin := items[i], d.Twin(side, items[i])
		s := Source{Reason: Presence, On: d.pairOf(side, it), shown: side}
		switch {
		case twin == nil && it.Hidden && !it.Boxed, twin != nil && !hiddenOnlyIn(twin, it):
			continue
		case twin == nil && it.IsText() && (d.claims[side][i] != nil || !it.Inked() || d.fates[side][it.FirstInk] != lost):
			// It is a piece of a text that the other side cuts differently.
			continue
		case !d.alone(side, it):
			if s.wraps = true; !it.Inked() {
				continue
			}
		default:
			i = it.End - 1
		}
		d.explainPresence(&s)
		sources = append(sources, new(s))
	}
	return sources
}

// hiddenOnlyIn reports whether an item is hidden, or takes no room, where its twin is not so.
func hiddenOnlyIn(it, twin *scene.Item) bool {
	return it.Hidden && (!twin.Hidden || (twin.Boxed && !it.Boxed))
}

func (d *Diff) explainPresence(s *Source) {
	it := s.On[s.shown]
	switch twin := s.On[s.shown.Other()]; {
	case twin != nil && (it.Motion|twin.Motion)&scene.Fades != 0 && twin.Boxed:
		s.Unstable = stillAnimating
	case twin != nil:
		s.Difference = d.hidingDifference(Pair{s.On[before].Element(), s.On[after].Element()})
	case it.Tag == "::marker":
		s.Difference = d.firstDifference(d.hostOf(s.shown, it), "list-style-type", "display")
	case it.Node.IsPseudo() && it.IsText():
		s.Difference = d.firstDifference(d.hostOf(s.shown, it), "content", "list-style-type")
	case it.Node.IsPseudo():
		if lone := d.css.Lone(s.shown, it, d.hostOf(s.shown, it), "content"); lone.Declaration != nil {
			s.Difference = &lone
		}
	}
}

func (d *Diff) hidingDifference(on Pair) *cascade.Difference {
	for _, at := range []Pair{on, {on[before].Parent, on[after].Parent}} {
		for _, name := range []string{"hidden", "open"} {
			if at[before] != nil && at[after] != nil && at[before].Node.HasAttr(name) != at[after].Node.HasAttr(name) {
				return new(cascade.Attribute(at, name))
			}
		}
	}
	if on[before].Boxed == on[after].Boxed {
		return d.firstDifference(on, "visibility", "opacity", "clip", "clip-path", "text-indent")
	}
	if slices.Contains(d.css.Declared(on), "display") {
		return new(d.css.Of(on, "display"))
	}
	return nil
}

// firstDifference traces the first of some properties whose computed values differ; nil when none does.
func (d *Diff) firstDifference(on Pair, properties ...string) *cascade.Difference {
	for _, property := range properties {
		if d.css.Differs(on, property) {
			return new(d.css.Trace(on, property))
		}
	}
	return nil
}

func (d *Diff) addReworded(on Pair) {
	s := &Source{Reason: Reworded, On: on}
	switch holder := (Pair{on[before].Element(), on[after].Element()}); {
	case holder[after].Tag == "::marker":
		if s.Difference = d.firstDifference(holder, "list-style-type"); s.Difference == nil {
			s.Difference = d.numberingDifference(holder)
		}
		if s.Difference == nil {
			// A list's numbers follow from the items before them.
			d.demote(on)
			return
		}
	case holder[after].Motion&scene.Fades != 0 && holder[after].Node.IsPseudo():
		s.Unstable = stillAnimating
	case holder[after].Node.IsPseudo():
		s.Difference = d.firstDifference(holder, "content")
	}
	d.add(s)
	for side, it := range on {
		d.claims[side][it.Index] = s
	}
}

// numberingDifference finds an attribute by which a marker's item or its list counts differently.
func (d *Diff) numberingDifference(marker Pair) *cascade.Difference {
	item := d.css.Parents(marker)
	for _, on := range []Pair{item, d.css.Parents(item)} {
		for _, name := range []string{"value", "start", "reversed"} {
			if difference := cascade.Attribute(on, name); difference.Values[before] != difference.Values[after] {
				return &difference
			}
		}
	}
	return nil
}

// demote has the lost ink of two twins count as moved.
func (d *Diff) demote(on Pair) {
	for side, it := range on {
		for i := it.FirstInk; i < it.EndOwnInk; i++ {
			d.fates[side][i] = max(d.fates[side][i], moved)
		}
	}
}
