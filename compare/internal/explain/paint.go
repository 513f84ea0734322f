package explain

import (
	"slices"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/cascade"
	"github.com/pagereel/pagereel/compare/internal/match"
)

// paintKey is one property of one of After's items.
type paintKey struct {
	item     *scene.Item
	property string
}

// layPaint lays each lost ink to its source. One that is lost only because of where its item lies counts as moved.
func (d *Diff) layPaint() {
	for _, side := range sides {
		for i := range d.Scenes[side].Inks {
			if d.fates[side][i] != lost {
				continue
			}
			ink := &d.Scenes[side].Inks[i]
			if s := d.sourceOfPaint(side, ink); s != nil {
				s.marks = append(s.marks, markOf(side, ink))
			} else {
				d.fates[side][i] = moved
			}
		}
	}
}

func (d *Diff) sourceOfPaint(side match.Side, ink *scene.Ink) *Source {
	claim, on := d.claims[side][ink.Item.Index], d.pairOf(side, ink.Item)
	other := d.counterpart(side, ink)
	// A clock's words are unstable, and its colour is not.
	onlyWords := claim != nil && claim.Reason == Reworded && (ink.Words == "" || (other != nil && (!other.SameDetail(ink) || !other.SameColour(ink))))
	if (claim != nil && (!onlyWords || (side == before && ink.Words != ""))) || on[side.Other()] == nil {
		return claim
	}
	element := Pair{on[before].Element(), on[after].Element()}
	difference := d.paintDifference(element, ink, other)
	if body := bodyOf(d.Pairing, on); difference == nil && body[before] != nil {
		// The page's background may be the body's.
		difference = d.paintDifference(body, ink, other)
	}
	switch motion := on[before].Motion | on[after].Motion; {
	case motion&(scene.Fades|scene.Repaints) != 0 && (difference == nil || difference.Declaration == nil):
		return d.paintSource(&Source{Reason: Animated, On: element, Unstable: stillAnimating}, "animation")
	case difference != nil:
		return d.paintSource(&Source{Reason: Repainted, On: difference.On, Difference: difference}, difference.Property)
	case other == nil || !scene.SameSize(on[before].At, on[after].At):
		return d.backdropSource(on)
	case ink.Part == scene.Picture || ink.Part == scene.Shape:
		return d.paintSource(&Source{Reason: Redrawn, On: drawingOf(d.Pairing, on)}, "picture")
	case ink.Part == scene.Field:
		return d.paintSource(&Source{Reason: Repainted, On: on}, "state")
	}
	return d.backdropSource(on)
}

// bodyOf returns the body elements of two roots; nothing for other items.
func bodyOf(pairing *match.Pairing, on Pair) Pair {
	for _, child := range on[after].Children {
		if child.Tag == "body" {
			return Pair{pairing.Twin(after, child), child}
		}
	}
	return Pair{}
}

// counterpart is the same part of the twin of an ink's item, or nil.
func (d *Diff) counterpart(side match.Side, ink *scene.Ink) *scene.Ink {
	if twin := d.Twin(side, ink.Item); twin != nil {
		inks := d.Scenes[side.Other()].OwnInks(twin)
		if at := slices.IndexFunc(inks, func(other scene.Ink) bool { return other.Part == ink.Part }); at >= 0 {
			return &inks[at]
		}
	}
	return nil
}

// paintDifference finds the property by which an ink differs from its counterpart, which may be nil. One that the page declares comes first.
func (d *Diff) paintDifference(on Pair, ink, other *scene.Ink) (found *cascade.Difference) {
	for _, property := range ink.Part.Properties() {
		if !d.css.Differs(on, property) || (other != nil && !ink.Shows(other, property)) {
			continue
		}
		difference := d.css.Trace(on, property)
		if difference.Declaration != nil {
			return &difference
		}
		if found == nil {
			found = &difference
		}
	}
	if d.Scenes[before].Opacity(on[before].Node) != d.Scenes[after].Opacity(on[after].Node) {
		for up := on; up[after] != nil; up = d.css.Parents(up) {
			if difference := d.firstDifference(up, "opacity"); difference != nil {
				return difference
			}
		}
	}
	return found
}

func (d *Diff) paintSource(s *Source, property string) *Source {
	key := paintKey{s.On[after], property}
	if d.paints[key] == nil {
		d.paints[key] = d.add(s)
	}
	return d.paints[key]
}

// backdropSource is for an ink that shows on one side only since what lies behind it has changed; nil if nothing has.
func (d *Diff) backdropSource(on Pair) *Source {
	if on[before].Backdrop == on[after].Backdrop && !d.css.Differs(on, "background-color") {
		return nil
	}
	for up := on; up[after] != nil; up = d.css.Parents(up) {
		if difference := d.firstDifference(up, "background-color", "background-image"); difference != nil && !up[after].IsText() {
			return d.paintSource(&Source{Reason: Repainted, On: difference.On, Difference: difference}, difference.Property)
		}
	}
	return nil
}

// drawingOf returns the svg element around a shape, or else the pair itself.
func drawingOf(pairing *match.Pairing, on Pair) Pair {
	for up := on[after]; up != nil; up = up.Parent {
		if twin := pairing.Twin(after, up); up.Tag == "svg" && twin != nil {
			return Pair{twin, up}
		}
	}
	return on
}
