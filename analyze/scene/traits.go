package scene

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/web/css"
)

// Traits is what a computed style says of how a box is placed.
type Traits struct {
	Position, Display string
	FontSize          float64
	// Lifted boxes are out of the flow: absolute or fixed.
	Lifted, Floats bool
	// Nudged boxes are moved on purpose, by a negative margin, an offset or a transform, and Transformed ones by the last.
	// A margin that takes back a grid's gutters, or that is what is left of auto, moves nothing.
	Nudged, Transformed bool

	// pulled boxes are nudged by nothing but a margin.
	turns, shapes, pulled bool
}

func traitsOf(get styles) Traits {
	t := Traits{Position: get("position"), Display: get("display"), FontSize: css.Px(get("font-size")), Floats: css.IsSet(get("float"))}
	t.Lifted = t.Position == "absolute" || t.Position == "fixed"
	transform := flattened(get("transform"))
	t.Transformed = (css.IsSet(transform) && transform != "matrix(1, 0, 0, 1, 0, 0)") || css.IsSet(get("translate")) || css.IsSet(get("scale"))
	t.Nudged = t.Transformed || (t.Position == "relative" && (css.Px(get("top")) != 0 || css.Px(get("left")) != 0))
	t.pulled = !t.Nudged && slices.ContainsFunc(Sides[:], func(side string) bool { return css.Px(get("margin-"+side)) < -slackPx })
	t.Nudged = t.Nudged || t.pulled
	if t.Transformed {
		m := css.Numbers(transform)
		t.turns = len(m) > 6 || (len(m) == 6 && (math.Abs(m[1])+math.Abs(m[2]) > 0.01 || m[0] < 0 || m[3] < 0))
	}
	t.turns = t.turns || (css.IsSet(get("rotate")) && get("rotate") != "0deg") || strings.HasPrefix(get("writing-mode"), "vertical") || strings.HasPrefix(get("writing-mode"), "sideways")
	blend := get("mix-blend-mode")
	t.shapes = css.IsSet(get("clip-path")) || css.IsSet(get("mask-image")) || (blend != "" && blend != "normal") || strings.Contains(get("filter"), "blur") ||
		(t.Lifted && strings.HasPrefix(get("clip"), "rect"))
	return t
}

// flattened writes a transform that only adds a shift in depth, as is done to get a layer, as the flat one that it looks like.
func flattened(transform string) string {
	values, deep := strings.CutPrefix(transform, "matrix3d(")
	if !deep {
		return transform
	}
	m := css.Numbers(values)
	if len(m) != 16 || m[15] != 1 || slices.ContainsFunc([]int{2, 3, 6, 7, 8, 9, 11}, func(i int) bool { return m[i] != 0 }) {
		return transform
	}
	return fmt.Sprintf("matrix(%g, %g, %g, %g, %g, %g)", m[0], m[1], m[4], m[5], m[12], m[13])
}

func (b *builder) describe(it *Item) {
	n := it.Node
	it.Traits = &b.look(n).Traits
	if it.pulled && (b.isGutterRow(n) || b.isOverfull(it)) {
		unmoved := *it.Traits
		unmoved.Nudged, it.Traits = false, &unmoved
	}
	it.Turned = it.Turned || it.turns || (it.InDrawing && strings.Contains(n.Attr("transform"), "rotate")) || it.Tag == "textpath"
	it.Shaped = it.Shaped || it.shapes
	it.Unexposed = it.Unexposed || n.Attr("aria-hidden") == "true" || n.HasAttr("inert")
}

// Up yields an item and its ancestors, short of the first that holds another item. With nil it yields all.
func (it *Item) Up(other *Item) iter.Seq[*Item] {
	return func(yield func(*Item) bool) {
		for at := it; at != nil && (other == nil || !at.Contains(other)) && yield(at); {
			at = at.Parent
		}
	}
}

// Closest returns the first item of Up that matches, or nil.
func (it *Item) Closest(other *Item, match func(*Item) bool) *Item {
	for at := range it.Up(other) {
		if match(at) {
			return at
		}
	}
	return nil
}

// Block returns the nearest of an item and its ancestors that is laid out as a box, and not as a run of text.
func (it *Item) Block() *Item {
	for it.Parent != nil && (it.IsText() || !it.Boxed || (it.Display == "inline" && !it.IsPicture() && !it.IsField())) {
		it = it.Parent
	}
	return it
}

// IsPicture reports whether the item is an image, canvas, video or drawing.
func (it *Item) IsPicture() bool { return isPicture(it.Tag) || it.Tag == "svg" }

// IsField reports whether the item is a form field.
func (it *Item) IsField() bool { return isField(it.Tag) }

// Over reports whether what an item draws is painted after what another does.
func (it *Item) Over(other *Item) bool {
	if own, theirs := it.layer(), other.layer(); own > theirs {
		return !it.sinksBelow(other)
	} else if own < theirs {
		return other.sinksBelow(it)
	}
	if own, theirs := it.phase(other), other.phase(it); own != theirs && !it.Contains(other) && !other.Contains(it) {
		return own > theirs
	}
	return it.Index > other.Index
}

// sinksBelow reports whether a negative z-index puts an item under the content of its stacking context.
// The paint order does not tell: it gives that content the number of the context, which comes first.
func (it *Item) sinksBelow(content *Item) bool {
	stacks := func(at *Item) bool {
		return at.Parent == nil || (!at.IsText() && at.Node.Box() != nil && at.Node.Box().Stacking)
	}
	for at := range it.Up(content) {
		if at.Parent != nil && stacks(at) && strings.HasPrefix(at.Node.Style("z-index"), "-") {
			if context := at.Parent.Closest(nil, stacks); context != content && context.layer() == content.layer() {
				return true
			}
		}
	}
	return false
}

func (it *Item) layer() int32 {
	if box := it.Node.Box(); box != nil {
		return box.PaintOrder
	}
	return 0
}

// phase is when an item is painted within a layer: with the blocks, the floats or the inline content.
func (it *Item) phase(other *Item) (phase int) {
	const floats, inline = 1, 2
	for at := range it.Up(other) {
		switch {
		case at.Parent != nil && (strings.HasSuffix(at.Parent.Display, "flex") || strings.HasSuffix(at.Parent.Display, "grid")):
			phase = inline
		case at.Floats:
			phase = floats
		case strings.HasPrefix(at.Display, "inline"), at.IsPicture(), at.IsField():
			phase = inline
		}
	}
	return phase
}
