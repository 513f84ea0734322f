package explain

import (
	"math"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/cascade"
	"github.com/pagereel/pagereel/internal/web/css"
)

// reach is what a property has to have changed, to be the cause of anything.
type reach int

const (
	nothing reach = iota
	ownWidth
	ownHeight
	ownSize
	ownPlace
	// spaceAcross and spaceDown are any ink in or beside the element, along one axis.
	spaceAcross
	spaceDown
	anything
)

// reachOf says what a longhand can move, and how likely it is to be what matters among several that differ.
func reachOf(longhand string) (r reach, weight int) {
	switch longhand {
	case "display", "position", "float":
		return anything, 9
	case "grid-template-columns", "grid-template-areas", "grid-auto-flow", "flex-direction", "flex-wrap", "column-count", "direction":
		return anything, 8
	case "width", "min-width", "max-width":
		return ownWidth, 7
	case "height", "min-height", "max-height":
		return ownHeight, 7
	case "flex-grow", "flex-shrink", "flex-basis", "box-sizing", "aspect-ratio":
		return ownSize, 6
	case "top", "right", "bottom", "left", "translate", "order", "clear", "align-self", "justify-self":
		return ownPlace, 6
	case "font-size", "overflow-x", "overflow-y", "text-wrap-mode":
		return anything, 6
	case "margin-left", "margin-right", "padding-left", "padding-right", "border-left-width", "border-right-width", "text-align", "column-gap":
		return spaceAcross, 5
	case "margin-top", "margin-bottom", "padding-top", "padding-bottom", "border-top-width", "border-bottom-width", "line-height", "row-gap":
		return spaceDown, 5
	case "opacity", "visibility", "cursor", "pointer-events", "z-index", "isolation", "will-change", "touch-action", "text-rendering":
		return nothing, 0
	}
	for _, paint := range []string{
		"color", "background", "radius", "outline", "shadow", "decoration", "transition", "animation", "filter", "fill", "stroke",
		"scroll-", "mask", "clip", "object-", "smoothing", "select", "blend", "-image",
	} {
		if strings.Contains(longhand, paint) {
			return nothing, 0
		}
	}
	return anything, 3
}

// The browser's own sheet and the rules of closed trees are not recorded, so these are also read from computed styles.
var undeclared = []string{
	"display", "position", "float", "direction", "font-size", "font-weight", "font-family", "line-height", "letter-spacing", "text-align", "text-wrap-mode",
	"white-space-collapse", "overflow-x", "overflow-y", "box-sizing", "flex-wrap", "margin-top", "margin-bottom", "margin-left", "margin-right",
	"padding-top", "padding-bottom", "padding-left", "padding-right", "border-top-width", "border-left-width",
}

var layoutAttributes = []string{
	"width", "height", "colspan", "rowspan", "size", "rows", "cols", "align", "valign", "cellpadding", "cellspacing",
	"viewBox", "transform", "x", "y", "cx", "cy", "r", "d", "points", "x1", "x2", "y1", "y2",
}

// layoutDifference returns the likeliest reason why an element lays itself or its content out differently; nil for none.
func (d *Diff) layoutDifference(on Pair) *cascade.Difference {
	best, bestScore := "", 0.0
	consider := func(longhand string, bonus float64) {
		r, weight := reachOf(longhand)
		a, b := d.css.Computed(on, longhand)
		if r == nothing || (a == b && a != "") || !d.reached(on[after], r) {
			return
		}
		// Among equals, what is declared now before what was, and then the length that changed most.
		size := math.Abs(css.Px(a) - css.Px(b))
		if d.css.Adds(on, longhand) {
			bonus++
		}
		if score := bonus + float64(weight) + size/(size+100); score > bestScore {
			best, bestScore = longhand, score
		}
	}
	const declaredBonus = 10
	for _, longhand := range d.css.Declared(on) {
		consider(longhand, declaredBonus)
	}
	if best == "" {
		for _, name := range layoutAttributes {
			if on[before].Node.Attr(name) != on[after].Node.Attr(name) && d.reached(on[after], anything) {
				return new(cascade.Attribute(on, name))
			}
		}
		for _, longhand := range undeclared {
			if d.css.Differs(on, longhand) && !d.css.Declares(on, longhand) && !d.followsFromOthers(on, longhand) {
				consider(longhand, 0)
			}
		}
	}
	if best == "" {
		return nil
	}
	return new(d.css.Of(on, best))
}

// followsFromOthers reports whether a computed value differs only because another one does.
func (d *Diff) followsFromOthers(on Pair, longhand string) bool {
	up := d.css.Parents(on)
	switch {
	case up[after] != nil && css.IsInherited(longhand) && d.css.Differs(up, longhand):
		return true
	case longhand == "display":
		return on[before].Tag == on[after].Tag
	case strings.HasPrefix(longhand, "overflow"):
		return d.css.Declares(on, "overflow-x") || d.css.Declares(on, "overflow-y")
	}
	return longhand != "font-size" && d.css.Differs(on, "font-size")
}

func (d *Diff) reached(b *scene.Item, r reach) bool {
	own := d.layout.deltas[b.Index]
	switch r {
	case ownWidth:
		return changed(own.width)
	case ownHeight:
		return changed(own.height)
	case ownSize:
		return own.resized()
	case ownPlace:
		return own.disturbed()
	case spaceAcross:
		across, _ := d.felt(b)
		return across || d.stirredAcross(b)
	case spaceDown:
		_, down := d.felt(b)
		return down
	}
	return !d.onlyCarried(b)
}

// onlyCarried reports whether an item has moved in one piece with the ink before it, towards ink that has not moved.
func (d *Diff) onlyCarried(b *scene.Item) bool {
	l, items := &d.layout, d.Scenes[after].Items
	next := l.nextInked[b.End]
	if !b.Drawn() || l.broken[b.End] != l.broken[b.Index] || l.deltas[b.Index].resized() || next == len(items) {
		return false
	}
	dx, dy := displacement(d.pairOf(after, items[next]))
	return !changed(dx) && !changed(dy) && l.deltas[b.Index].shifted()
}

// stirredAcross reports whether any box of a subtree, drawn or not, has moved sideways or changed its width.
func (d *Diff) stirredAcross(b *scene.Item) bool {
	return d.layout.across[b.End] > d.layout.across[b.Index]
}

// findRelaid finds the elements whose declarations, or whose place in the tree, have moved ink.
func (d *Diff) findRelaid() {
	relocated, overflows := d.reordered, d.overflowChanged()
	for _, b := range d.Scenes[after].Items {
		on := d.pairOf(after, b)
		if on[before] == nil || (on[before].Hidden != b.Hidden) || (on[before].Motion|b.Motion)&scene.Moves != 0 {
			continue
		}
		if across, down := d.felt(b); !across && !down && (!overflows && !isColumn(b) || !d.stirredAcross(b)) {
			continue
		}
		s := Source{Reason: Relocated, On: on}
		if !b.IsText() && (b.Boxed || on[before].Boxed) && !relocated[b] {
			s.Reason, s.Difference = Relaid, d.layoutDifference(on)
		}
		if s.Difference != nil || (relocated[b] && d.layout.deltas[b.Index].disturbed()) {
			d.layout.owners[b.Index] = d.add(new(s))
			if top := d.marginTaker(b); d.layout.owners[top.Index] == nil && d.layout.deltas[top.Index].shifted() {
				d.layout.owners[top.Index] = d.layout.owners[b.Index]
			}
			if table := tableOf(b); table != nil && d.layout.owners[table.Index] == nil {
				d.layout.owners[table.Index] = d.layout.owners[b.Index]
			}
		}
	}
}

// isColumn reports whether an item sizes cells that are not its children.
func isColumn(it *scene.Item) bool { return strings.HasPrefix(it.Display, "table-column") }

// tableOf returns the table of a column; nil for any other item.
func tableOf(column *scene.Item) (table *scene.Item) {
	for ; column.Parent != nil && isColumn(column); column = column.Parent {
		table = column.Parent
	}
	return table
}

// relocated holds After's items that have another parent, or have changed places among their siblings.
func (d *Diff) relocated() map[*scene.Item]bool {
	parentOf := func(pair Pair, side int) *scene.Item {
		up := pair[side].Parent
		for d.Pairing[side][up.Index] == nil {
			up = up.Parent
		}
		return up
	}
	items := d.Scenes[after].Items
	found, families := map[*scene.Item]bool{}, make([][]*scene.Item, len(items))
	for _, b := range items[1:] {
		on := d.pairOf(after, b)
		if on[before] == nil || (!b.Drawn() && !on[before].Drawn()) {
			continue
		}
		if parent := parentOf(on, 1); d.Twin(after, parent) == parentOf(on, 0) {
			families[parent.Index] = append(families[parent.Index], b)
		} else {
			found[b] = true
		}
	}
	for _, family := range families {
		for _, b := range outOfOrder(family, func(b *scene.Item) int { return d.Twin(after, b).Index }) {
			found[b] = true
		}
	}
	return found
}

// outOfOrder returns the fewest items without which the others ascend by rank.
func outOfOrder(items []*scene.Item, rank func(*scene.Item) int) (out []*scene.Item) {
	if slices.IsSortedFunc(items, func(a, b *scene.Item) int { return rank(a) - rank(b) }) {
		return nil
	}
	var ends []int
	previous := make([]int, len(items))
	for i, it := range items {
		length, _ := slices.BinarySearchFunc(ends, rank(it), func(end, own int) int { return rank(items[end]) - own })
		if previous[i] = -1; length > 0 {
			previous[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	kept := ends[len(ends)-1]
	for i, it := range slices.Backward(items) {
		if i == kept {
			kept = previous[i]
		} else {
			out = append(out, it)
		}
	}
	return out
}
