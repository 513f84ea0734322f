package explain

import (
	"github.com/pagereel/pagereel/analyze/scene"
)

// These bound the pairs of inks that are looked at on a page whose every layer has changed.
const maxRestacked, maxInksOfEach = 100, 200

// findRestacked finds overlapping inks that are painted in the other order, around each element whose layer has changed.
func (d *Diff) findRestacked() {
	type styles struct{ a, b int32 }
	layerDiffers, found := map[styles]bool{}, 0
	for _, b := range d.Scenes[after].Items {
		on := d.pairOf(after, b)
		if on[before] == nil || b.IsText() || !b.Boxed || !on[before].Boxed || !b.Drawn() || (on[before].Motion|b.Motion) != 0 {
			continue
		}
		key := styles{on[before].Node.StyleID(), b.Node.StyleID()}
		differs, known := layerDiffers[key]
		if !known {
			differs = d.css.Differs(on, "z-index") || d.css.Differs(on, "position") || on[before].Node.Box().Stacking != b.Node.Box().Stacking
			layerDiffers[key] = differs
		}
		if !differs && !d.reordered[b] {
			continue
		}
		d.LayersDiffer = true
		if marks := d.flipped(b); len(marks) > 0 {
			difference := d.firstDifference(on, "z-index", "position", "isolation", "transform", "opacity", "filter", "will-change", "contain")
			d.add(&Source{Reason: Restacked, On: on, Difference: difference, marks: marks})
		}
		if found++; found == maxRestacked {
			return
		}
	}
}

// flipped returns the overlaps between the ink of a subtree and other ink, where the other one is now on top. Each is marked on the upper ink and then on the lower.
func (d *Diff) flipped(root *scene.Item) (marks []mark) {
	inks := d.Scenes[after].Inks
	own := inks[root.FirstInk:min(root.EndInk, root.FirstInk+maxInksOfEach)]
	bounds := own[0].Shown
	for i := range own {
		bounds = bounds.Union(own[i].Shown)
	}
	for j := range inks {
		other := &inks[j]
		if root.Contains(other.Item) || other.Shown.Intersect(bounds).Empty() {
			continue
		}
		for i := range own {
			upper, lower := &own[i], other
			if lower.Item.Over(upper.Item) {
				upper, lower = lower, upper
			}
			if overlap := upper.Shown.Intersect(lower.Shown); min(overlap.Width, overlap.Height) >= 2 && d.wasUnder(upper, lower) {
				marks = append(marks, mark{after, upper.Item, overlap, upper}, mark{after, lower.Item, overlap, lower})
			}
		}
	}
	return marks
}

func (d *Diff) wasUnder(upper, lower *scene.Ink) bool {
	covers := func(ink *scene.Ink) bool {
		return ink.Part == scene.Background || ink.Part == scene.BackgroundImage || ink.Part == scene.Picture
	}
	if upper.Part >= scene.Decoration || lower.Part >= scene.Decoration || (!covers(upper) && !covers(lower)) {
		return false
	}
	a, b := d.counterpart(after, upper), d.counterpart(after, lower)
	return a != nil && b != nil && !a.Shown.Intersect(b.Shown).Empty() && b.Item.Over(a.Item)
}
