package explain

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/cascade"
	"github.com/pagereel/pagereel/compare/internal/pixels"
)

// These change what is drawn in a way that no ink describes: the first are computed, and the second the starts of declared names.
var (
	computedLooks = []string{"text-overflow", "-webkit-line-clamp", "direction", "font-family", "font-weight", "image-rendering"}
	declaredLooks = []string{
		"unicode-bidi", "font-variant", "font-feature", "font-variation", "text-decoration-thickness", "text-underline", "text-emphasis", "-webkit-text-security",
		"-webkit-text-stroke-color", "list-style-image", "mask-", "stroke-", "fill-", "paint-order", "background-origin", "background-blend", "border-image-",
		"column-rule", "scrollbar-color", "resize", "backface-visibility",
	}
)

// findUnmodelled asks the pixels about each element whose ink has stayed, although it differs in such a property or in the rules of its parts.
func (d *Diff) findUnmodelled() {
	if pixels.Identical(d.Shots[before], d.Shots[after]) {
		return
	}
	items := d.Scenes[after].Items
	for i := 0; i < len(items); i++ {
		b := items[i]
		on := d.pairOf(after, b)
		if on[before] == nil || b.IsText() || !b.Boxed || !b.Drawn() || (on[before].Motion|b.Motion) != 0 || !d.staysWhole(on) {
			continue
		}
		difference, area := d.unmodelledDifference(on), b.At
		if difference == nil {
			continue
		}
		if difference.Longhand == cascade.Backdrop {
			area = d.Scenes[after].Snapshot.Viewport()
		}
		inks := [2]*scene.Ink{{Item: on[before], At: area}, {Item: b, At: area}}
		if pixels.Compare(d.subject(before, inks[before]), d.subject(after, inks[after])) == pixels.Different {
			d.add(&Source{Reason: Unmodelled, On: on, Difference: difference, marks: []mark{markOf(after, inks[after])}})
			i = b.End - 1
		}
	}
}

// staysWhole reports whether two twins lie in one place, with all the ink in them.
func (d *Diff) staysWhole(on Pair) bool {
	for side, it := range on {
		if slices.ContainsFunc(d.fates[side][it.FirstInk:it.EndInk], func(f fate) bool { return f != stays }) {
			return false
		}
	}
	return scene.SamePlace(on[before].At, on[after].At)
}

func (d *Diff) unmodelledDifference(on Pair) *cascade.Difference {
	if difference := d.firstDifference(on, computedLooks...); difference != nil {
		if difference.Declaration == nil && difference.On[before].Node.Attr("dir") != difference.On[after].Node.Attr("dir") {
			return new(cascade.Attribute(difference.On, "dir"))
		}
		return difference
	}
	for _, longhand := range d.css.Declared(on) {
		if slices.ContainsFunc(declaredLooks, func(start string) bool { return strings.HasPrefix(longhand, start) }) {
			return new(d.css.Of(on, longhand))
		}
	}
	if d.paints[paintKey{on[after], "picture"}] != nil {
		return nil
	}
	return d.css.PartDifference(on)
}
