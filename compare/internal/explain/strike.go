package explain

import (
	"math"
	"strings"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/match"
	"github.com/pagereel/pagereel/replay"
)

// fate is what became of one side's ink on the other.
type fate uint8

const (
	// lost ink has nothing like it there.
	lost fate = iota
	// moved ink is there in another place or size.
	moved
	stays
)

// strikeOut gives each ink its fate, and reports whether any fails to stay.
func (d *Diff) strikeOut() bool {
	for _, side := range sides {
		d.fates[side] = make([]fate, len(d.Scenes[side].Inks))
	}
	d.strikeTwins()
	d.strikeByPlace(stays, func(*scene.Ink) (float64, float64) { return 0, 0 })
	d.strikeByPlace(moved, func(ink *scene.Ink) (float64, float64) { return displacement(d.hostOf(before, ink.Item)) })
	d.strikeRecutText()
	d.strikeUnseen()
	for _, side := range sides {
		for _, f := range d.fates[side] {
			if f != stays {
				return true
			}
		}
	}
	return false
}

func displacement(on Pair) (dx, dy float64) {
	return on[after].At.X - on[before].At.X, on[after].At.Y - on[before].At.Y
}

func (d *Diff) strikeTwins() {
	a, b := d.Scenes[before], d.Scenes[after]
	scrolledAlike := a.Snapshot.Viewport() == b.Snapshot.Viewport()
	for i := range a.Inks {
		ink := &a.Inks[i]
		twin := d.Twin(before, ink.Item)
		if twin == nil {
			continue
		}
		for j := twin.FirstInk; j < twin.EndOwnInk; j++ {
			if other := &b.Inks[j]; other.Part == ink.Part && ink.LooksLike(other) {
				placeUnknown := d.State != "" || (ink.Item.Sticky && twin.Sticky && !scrolledAlike)
				d.fates[before][i], d.fates[after][j] = moved, moved
				if placeUnknown || ink.Covers(other, 0, 0) {
					d.fates[before][i], d.fates[after][j] = stays, stays
				}
			}
		}
	}
}

// strikeByPlace gives a better fate to inks that look alike and lie so far apart, whatever items draw them.
func (d *Diff) strikeByPlace(better fate, apart func(*scene.Ink) (dx, dy float64)) {
	type cell struct {
		look scene.Look
		x, y int
	}
	a, b := d.Scenes[before].Inks, d.Scenes[after].Inks
	// An ink within a pixel of a point lies in one of the four cells around it.
	const cellPx = 2
	cells := map[cell][]int{}
	for j := range b {
		if d.fates[after][j] < better {
			key := cell{b[j].Look(), int(math.Floor(b[j].At.X / cellPx)), int(math.Floor(b[j].At.Y / cellPx))}
			cells[key] = append(cells[key], j)
		}
	}
	for i := range a {
		if d.fates[before][i] >= better || len(cells) == 0 {
			continue
		}
		dx, dy := apart(&a[i])
		x, y := int(math.Floor((a[i].At.X+dx-1)/cellPx)), int(math.Floor((a[i].At.Y+dy-1)/cellPx))
		for corner := 0; corner < 4 && d.fates[before][i] < better; corner++ {
			for _, j := range cells[cell{a[i].Look(), x + corner%2, y + corner/2}] {
				if d.fates[after][j] < better && a[i].SameColour(&b[j]) && a[i].Covers(&b[j], dx, dy) {
					d.fates[before][i], d.fates[after][j] = better, better
					break
				}
			}
		}
	}
}

// strikeUnseen finds the inks that differ from their twins', or that one side lacks, with no difference to see.
func (d *Diff) strikeUnseen() {
	for _, side := range sides {
		for i := range d.Scenes[side].Inks {
			ink := &d.Scenes[side].Inks[i]
			if d.fates[side][i] != lost || d.Twin(side, ink.Item) == nil {
				continue
			}
			if on := d.pairOf(side, ink.Item); d.differsUnseen(on, ink, d.counterpart(side, ink)) {
				if d.fates[side][i] = moved; d.State != "" || scene.SamePlace(on[before].At, on[after].At) {
					d.fates[side][i] = stays
				}
			}
		}
	}
}

func (d *Diff) differsUnseen(on Pair, ink, other *scene.Ink) bool {
	switch {
	case ink.Part == scene.Shadow:
		return d.firstDifference(on, scene.Corners.Properties()...) == nil && ink.SameShade(other)
	case ink.Part == scene.Background && d.Scenes[before].Veiled(on[before]) && d.Scenes[after].Veiled(on[after]):
		return true
	}
	// A blank ink counts only on a positioned box, so it comes and goes with the position.
	return other == nil && ink.Blank() && d.css.Differs(on, "position") && d.firstDifference(on, ink.Part.Properties()...) == nil
}

// passage is the lost glyphs of one block.
type passage struct {
	block *scene.Item
	inks  []int
	words string
	at    replay.Rect
}

func (d *Diff) passages(side match.Side) (passages []*passage) {
	byBlock := map[*scene.Item]*passage{}
	for i := range d.Scenes[side].Inks {
		ink := &d.Scenes[side].Inks[i]
		if ink.Part != scene.Glyphs || d.fates[side][i] != lost {
			continue
		}
		block := ink.Item.Parent
		for block.Parent != nil && (!block.Boxed || block.Node.Style("display") == "inline" || d.Twin(side, block) == nil) {
			block = block.Parent
		}
		if byBlock[block] == nil {
			byBlock[block] = &passage{block: block}
			passages = append(passages, byBlock[block])
		}
		p := byBlock[block]
		p.inks, p.words, p.at = append(p.inks, i), p.words+strings.ReplaceAll(ink.Words, " ", ""), p.at.Union(ink.At)
	}
	return passages
}

// strikeRecutText finds the same words in other pieces, as when a span is put around one of them.
func (d *Diff) strikeRecutText() {
	later := map[*scene.Item]*passage{}
	for _, p := range d.passages(after) {
		later[p.block] = p
	}
	for _, a := range d.passages(before) {
		b := later[d.Twin(before, a.block)]
		if b == nil || a.words != b.words || len(a.inks) == len(b.inks) {
			continue
		}
		both, f := [2]*passage{a, b}, moved
		if scene.SamePlace(a.at, b.at) {
			f = stays
		}
		var restyled *Source
		if !d.inOneStyle(both) {
			f, restyled = lost, d.add(&Source{Reason: Repainted, On: Pair{a.block, b.block}})
		}
		for side, p := range both {
			for _, i := range p.inks {
				d.fates[side][i], d.claims[side][d.Scenes[side].Inks[i].Item.Index] = f, restyled
			}
		}
	}
}

func (d *Diff) inOneStyle(both [2]*passage) bool {
	first := &d.Scenes[before].Inks[both[before].inks[0]]
	for side, p := range both {
		for _, i := range p.inks {
			if ink := &d.Scenes[side].Inks[i]; !ink.SameDetail(first) || !ink.SameColour(first) {
				return false
			}
		}
	}
	return true
}
