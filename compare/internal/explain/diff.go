// Package explain says why two scenes look different. It strikes out the ink that both
// have in the same place, and lays each ink that is left to one source: a text,
// an element or a declaration that changed. A source with no ink to its name is no change.
package explain

import (
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/cascade"
	"github.com/pagereel/pagereel/compare/internal/match"
	"github.com/pagereel/pagereel/compare/internal/pixels"
	"github.com/pagereel/pagereel/replay"
)

const (
	before = match.Before
	after  = match.After
)

var sides = [2]match.Side{before, after}

// Pair is an item on each side. One is nil for what only the other side has.
type Pair = cascade.Pair

// View is one state of a page, on both sides.
type View struct {
	Scenes [2]*scene.Scene
	Shots  [2]pixels.Shots
	// State is "hover" or "focus" for the scenes of one element in that state, of which only the paint is known.
	State string
	// Unsteady says why a source proves nothing; "" if it does. It may be nil.
	Unsteady func(*Diff, *Source) string
}

// Reason is what sort of edit a source is.
type Reason int

// The reasons.
const (
	// Presence is something that is drawn on one side only, or that stands in the place of another.
	Presence Reason = iota
	Reworded
	Redrawn
	Repainted
	Relaid
	Relocated
	Restacked
	// Refonted is a text whose letters have other widths under the same style.
	Refonted
	// Unmodelled shows in the pixels, and in no ink.
	Unmodelled
	Animated
	Unexplained
)

// Source is one element, or one text, that differs in a way that may show.
type Source struct {
	Reason Reason
	On     Pair
	// Difference is nil where no property explains it.
	Difference *cascade.Difference
	// Unstable is why it is no change; "" if it is one.
	Unstable string

	// marks are what it changed by itself, and pushed what moved because of it.
	marks, pushed []mark
	// shown is the side on which a Presence is drawn.
	shown match.Side
	// wraps says that a Presence is a box around things that both sides show.
	wraps bool
	// overflows says that it decided whether the page scrolls sideways.
	overflows bool
	// anchor is the item of After that it is or lies in, and position its place in After's order.
	anchor   *scene.Item
	position int
}

// mark is an area of one side that the other does not have like that.
type mark struct {
	side match.Side
	item *scene.Item
	area replay.Rect
	ink  *scene.Ink
}

func markOf(side match.Side, ink *scene.Ink) mark { return mark{side, ink.Item, ink.At, ink} }

// Diff is how the sides of a view differ.
type Diff struct {
	View
	*match.Pairing
	css *cascade.Comparer
	// Sources are those that changed any ink.
	Sources []*Source
	// Unpictured counts the pictures that may differ, and that no screenshot shows on both sides.
	Unpictured int
	// LayersDiffer says that some box is in another layer, whether or not that shows in this view.
	LayersDiffer bool

	all   []*Source
	fates [2][]fate
	// claims holds, for each item, the source that its own ink is due to, if that is known from the item alone.
	claims [2][]*Source
	paints map[paintKey]*Source
	layout layout
	// reordered holds After's items that have another place in the tree.
	reordered map[*scene.Item]bool
	// overlapSearches counts those that overlapAccount has made.
	overlapSearches int
}

// Compare finds the sources of all that differs in a view.
func Compare(view View) *Diff {
	d := &Diff{View: view, Pairing: match.Scenes(view.Scenes[before], view.Scenes[after]), paints: map[paintKey]*Source{}}
	d.css = cascade.New(view.Scenes, d.Pairing, view.State)
	for _, side := range sides {
		d.claims[side] = make([]*Source, len(view.Scenes[side].Items))
	}
	d.reordered = d.relocated()
	if differs := d.strikeOut(); differs || d.overflowChanged() {
		d.findContent()
		d.layPaint()
		if d.State == "" {
			d.layMoves()
		}
	}
	if d.State == "" {
		d.findRedrawn()
		d.findRestacked()
		d.findUnmodelled()
	}
	for _, s := range d.all {
		if len(s.marks)+len(s.pushed) > 0 || s.overflows {
			d.Sources = append(d.Sources, s)
		}
	}
	return d
}

func (d *Diff) add(s *Source) *Source {
	if s.Unstable == "" && d.Unsteady != nil {
		s.Unstable = d.Unsteady(d, s)
	}
	d.all = append(d.all, s)
	return s
}

// pairOf returns an item with its twin.
func (d *Diff) pairOf(side match.Side, it *scene.Item) (pair Pair) {
	pair[side], pair[side.Other()] = it, d.Twin(side, it)
	return pair
}

// hostOf returns the nearest of an item and its ancestors that has a twin, where both have a box.
func (d *Diff) hostOf(side match.Side, it *scene.Item) Pair {
	for ; it.Parent != nil; it = it.Parent {
		if twin := d.Twin(side, it); twin != nil && twin.Boxed && it.Boxed {
			break
		}
	}
	return d.pairOf(side, it)
}

// Lead returns the item that stands for a source: After's, unless only Before shows it.
func (s *Source) Lead() (match.Side, *scene.Item) {
	if s.On[after] == nil || (s.Reason == Presence && s.shown == before) {
		return before, s.On[before]
	}
	return after, s.On[after]
}

// Visible reports whether a source shows, as far as the screenshots can tell.
func (d *Diff) Visible(s *Source) bool {
	if s.overflows {
		return true
	}
	for _, marks := range [][]mark{s.marks, s.pushed} {
		for _, m := range marks {
			if !pixels.Unseen(d.Shots[m.side], d.Shots[m.side.Other()], m.item, m.area) {
				return true
			}
		}
	}
	return false
}

// SharedShare is the share of the items that draw something, on both sides, that have a twin.
func (d *Diff) SharedShare() float64 {
	inked, shared := 0, 0
	for side, s := range d.Scenes {
		for _, it := range s.Items {
			inked += count(it.Inked())
			shared += count(it.Inked() && d.Pairing[side][it.Index] != nil)
		}
	}
	return float64(shared) / float64(max(1, inked))
}
