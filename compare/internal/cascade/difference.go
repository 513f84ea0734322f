package cascade

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/match"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

const (
	before = match.Before
	after  = match.After
)

// Comparer compares the CSS of two paired scenes.
type Comparer struct {
	sides   [2]*styles
	pairing *match.Pairing
	// differing caches the longhands that two tables without var() differ in.
	differing  map[[2]*table][]string
	unrecorded map[*replay.Rule]bool
	origins    map[*replay.Rule]*ruleHistory
}

// New compares the rules that apply at rest, and in the state "hover" or "focus" if one is given.
func New(scenes [2]*scene.Scene, pairing *match.Pairing, state string) *Comparer {
	c := &Comparer{pairing: pairing, differing: map[[2]*table][]string{}, unrecorded: map[*replay.Rule]bool{}, origins: map[*replay.Rule]*ruleHistory{}}
	for side, s := range scenes {
		c.sides[side] = &styles{Scene: s, state: state, byRules: map[string]*table{}, byNode: map[int32]*table{}}
	}
	return c
}

// Pair is an element's item on each side.
type Pair = [2]*scene.Item

// Difference is one property in which two twins differ.
type Difference struct {
	On Pair
	// Longhand is the property that took another value, or an attribute in brackets.
	Longhand string
	// Property is what to call it: the declaration that changed, which may be a shorthand or a custom property.
	Property string
	Values   [2]string
	// Declaration is the one that was added, edited or removed, and Side has it. It is nil if the page's CSS does not explain the difference.
	Declaration *analyze.Declaration
	Side        match.Side
	// Holder is the element that Declaration applies to, on that side.
	Holder replay.Node
}

// Computed returns a property's computed values.
func (c *Comparer) Computed(on Pair, property string) (a, b string) {
	return c.sides[before].Style(on[before].Node, property), c.sides[after].Style(on[after].Node, property)
}

func (c *Comparer) tables(on Pair) [2]*table {
	return [2]*table{c.sides[before].tableOf(on[before].Node), c.sides[after].tableOf(on[after].Node)}
}

func (c *Comparer) declared(on Pair, side match.Side, t *table, longhand string) string {
	share := t.winners[longhand].share
	if t.hasVars {
		share = c.sides[side].resolve(on[side].Node, share, 0)
	}
	return share
}

// Declared lists, by name, the longhands for which the page declares different values.
func (c *Comparer) Declared(on Pair) []string {
	tables := c.tables(on)
	if longhands, cached := c.differing[tables]; cached {
		return longhands
	}
	var longhands []string
	for side, t := range tables {
		for longhand := range t.winners {
			_, shared := tables[before].winners[longhand]
			if (shared && match.Side(side) == after) || strings.HasPrefix(longhand, "--") {
				continue
			}
			if c.declared(on, before, tables[before], longhand) != c.declared(on, after, tables[after], longhand) && c.recorded(tables, longhand) {
				longhands = append(longhands, longhand)
			}
		}
	}
	slices.Sort(longhands)
	if !tables[before].hasVars && !tables[after].hasVars {
		c.differing[tables] = longhands
	}
	return longhands
}

// recorded is false where one side may lack a declaration only because its rule has too many matches to list.
func (c *Comparer) recorded(tables [2]*table, longhand string) bool {
	for side, t := range tables {
		other := match.Side(side).Other()
		w, declared := t.winners[longhand]
		if !declared || w.Rule.ID == replay.None || tables[other].has(w.Declaration) {
			continue
		}
		if _, known := c.unrecorded[w.Rule]; !known {
			c.unrecorded[w.Rule] = c.sides[other].mayMatchUnrecorded(w.Rule)
		}
		if c.unrecorded[w.Rule] {
			return false
		}
	}
	return true
}

// Of describes how one longhand differs on an element, without looking at its ancestors.
func (c *Comparer) Of(on Pair, longhand string) Difference {
	d := Difference{On: on, Longhand: longhand, Property: longhand, Side: after, Holder: on[after].Node}
	d.Values[before], d.Values[after] = c.Computed(on, longhand)
	if !slices.Contains(c.Declared(on), longhand) {
		return d
	}
	tables := c.tables(on)
	return c.between(d, [2]winner{tables[before].winners[longhand], tables[after].winners[longhand]}, [2]replay.Node{on[before].Node, on[after].Node}, 0)
}

// For these shorthands, the computed value of one longhand would mislead.
var notAsComputed = []string{"font", "white-space", "flex", "border", "outline"}

// between fills in a difference from the declarations that win on each side, and the elements that hold them.
func (c *Comparer) between(d Difference, winners [2]winner, holders [2]replay.Node, depth int) Difference {
	a, b := winners[before], winners[after]
	if a.Declaration != nil && b.Declaration != nil && a.share == b.share && depth < maxVarDepth {
		if inner, found := c.throughVariables(d, a.share, holders, depth); found {
			return inner
		}
	}
	// What wins now was there before, so the change is that its rival has gone.
	d.Side = after
	if b.Declaration == nil || (a.Declaration != nil && holders[before].Exists() && c.sides[before].tableOf(holders[before]).has(b.Declaration) &&
		!c.sides[after].tableOf(holders[after]).has(a.Declaration)) {
		d.Side = before
	}
	d.Declaration, d.Holder = winners[d.Side].Declaration, holders[d.Side]
	d.Property = d.Declaration.Property
	for side, w := range winners {
		switch {
		case w.Declaration == nil && (d.Values[side] == "" || strings.HasPrefix(d.Property, "--") || slices.Contains(notAsComputed, d.Property) || slices.Contains(scene.Sides[:], d.Longhand)):
			d.Values[side] = initial(d.Property)
		case w.Declaration == nil:
		case w.Property == d.Property:
			d.Values[side] = w.Value
		case d.Values[side] == "" || w.share != w.Value || strings.HasPrefix(d.Property, "--"):
			d.Values[side] = w.share
		}
	}
	return d
}

// throughVariables finds the custom property by which one value means two things.
func (c *Comparer) throughVariables(d Difference, value string, on [2]replay.Node, depth int) (Difference, bool) {
	for {
		_, name, fallback, rest, found := cutVar(value)
		if !found {
			return d, false
		}
		var winners [2]winner
		var holders [2]replay.Node
		var meanings [2]string
		for side, s := range c.sides {
			winners[side], holders[side] = s.variable(on[side], name)
			meanings[side] = s.resolve(holders[side], winners[side].share, 0)
		}
		if meanings[before] != meanings[after] {
			return c.between(d, winners, holders, depth+1), true
		}
		value = fallback + " " + rest
	}
}

// Trace finds what gave a computed property two values: a declaration on the
// element, on an ancestor that it inherits from, or of the colour or font size that it follows.
func (c *Comparer) Trace(on Pair, property string) Difference {
	for {
		d := c.Of(on, property)
		if d.Declaration != nil {
			return d
		}
		share := c.tables(on)[after].winners[property].share
		if up := c.Parents(on); up[after] != nil && c.Differs(up, property) && (css.IsInherited(property) || share == "inherit") {
			on = up
			continue
		}
		a, b := c.Computed(on, property)
		was, is := c.Computed(on, "color")
		switch {
		case property != "color" && was != is && strings.Contains(a, was) && strings.Contains(b, is):
			property = "color"
		case property != "font-size" && c.Differs(on, "font-size") && (property == "line-height" || strings.Contains(share, "em")):
			property = "font-size"
		default:
			return d
		}
	}
}

// Differs reports whether both twins have a property, with different computed values.
func (c *Comparer) Differs(on Pair, property string) bool {
	a, b := c.Computed(on, property)
	return a != b && a != "" && b != "" && scene.WithoutAddresses(a) != scene.WithoutAddresses(b)
}

// Parents returns the nearest ancestor of After's item that has a box and a twin with one, and that twin.
func (c *Comparer) Parents(on Pair) Pair {
	for up := on[after].Parent; up != nil; up = up.Parent {
		if twin := c.pairing.Twin(after, up); twin != nil && twin.Boxed && up.Boxed {
			return Pair{twin, up}
		}
	}
	return Pair{}
}

// Lone describes a declaration of an item that the other side lacks, such as the content of a pseudo-element.
func (c *Comparer) Lone(side match.Side, it *scene.Item, host Pair, longhand string) Difference {
	d := Difference{On: host, Longhand: longhand, Property: longhand, Side: side, Holder: it.Node}
	if w, declared := c.sides[side].tableOf(it.Node).winners[longhand]; declared {
		d.Declaration, d.Values[side], d.Values[side.Other()] = w.Declaration, w.Value, initial(longhand)
	}
	return d
}

// Declares reports whether either side has a declaration for a longhand.
func (c *Comparer) Declares(on Pair, longhand string) bool {
	tables := c.tables(on)
	return tables[before].winners[longhand].Declaration != nil || tables[after].winners[longhand].Declaration != nil
}

// Adds reports whether After's winning declaration of a longhand is one that Before lacks.
func (c *Comparer) Adds(on Pair, longhand string) bool {
	tables := c.tables(on)
	w, declared := tables[after].winners[longhand]
	return declared && !tables[before].has(w.Declaration)
}

// Attribute describes how an attribute differs.
func Attribute(on Pair, name string) Difference {
	d := Difference{On: on, Longhand: "[" + name + "]", Property: "[" + name + "]", Side: after, Holder: on[after].Node}
	for side, it := range on {
		switch d.Values[side] = it.Node.Attr(name); {
		case !it.Node.HasAttr(name):
			d.Values[side] = "absent"
		case d.Values[side] == "":
			d.Values[side] = "present"
		}
	}
	return d
}

// initial is the value of a property that nothing declares and that captures do not hold.
func initial(property string) string {
	switch property {
	case "width", "height", "top", "right", "bottom", "left", "inset", "flex-basis", "align-self", "justify-self", "table-layout", "column-count", "columns", "grid-column", "grid-row", "grid-area":
		return "auto"
	case "grid-template-columns", "grid-template-rows", "grid-template-areas", "grid-template", "clear", "content":
		return "none"
	case "gap", "row-gap", "column-gap", "justify-content", "align-items", "align-content", "justify-items":
		return "normal"
	case "flex-direction":
		return "row"
	case "flex-grow", "order":
		return "0"
	case "vertical-align":
		return "baseline"
	}
	return "unset"
}
