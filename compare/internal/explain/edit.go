package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/cascade"
	"github.com/pagereel/pagereel/compare/internal/match"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// Edit is the sources of one view that have one cause.
type Edit struct {
	// Key is the same for this edit on any page.
	Key string
	// Lead is the source that does most harm, and Account what it does.
	Lead *Source
	Account
	Note string
	// Elements are what changed directly, and Affected counts the other things that draw differently.
	Elements []Element
	Affected int
	// Area is how much of the page changed.
	Area float64

	sources []*Source
	hows    []string
	marked  *scene.Item
}

// Element is an element of one side.
type Element struct {
	Side match.Side
	Node replay.Node
}

// Edits groups sources by their cause, in the order of the sources.
func (d *Diff) Edits(sources []*Source) []*Edit {
	var edits []*Edit
	byWhat := map[string]*Edit{}
	for _, s := range sources {
		origin := d.originOf(s)
		if byWhat[origin.What] == nil {
			byWhat[origin.What] = &Edit{Key: origin.What, Note: origin.Note, marked: origin.Marked[after]}
			edits = append(edits, byWhat[origin.What])
		}
		e := byWhat[origin.What]
		e.sources, e.hows = append(e.sources, s), append(e.hows, origin.How)
	}
	edits = joinNested(edits)
	for _, e := range edits {
		slices.Sort(e.hows)
		e.Key += fmt.Sprint(slices.Compact(e.hows))
		d.sumUp(e)
	}
	return edits
}

func (d *Diff) originOf(s *Source) cascade.Origin {
	if s.Difference != nil {
		return d.css.Origin(*s.Difference)
	}
	_, it := s.Lead()
	label := cascade.Kindred(it.Node)
	var contents [2]uint64
	for side, each := range s.On {
		if each != nil {
			contents[side] = each.Content
		}
	}
	switch s.Reason {
	case Presence:
		return cascade.Origin{What: fmt.Sprint("presence ", s.shown, label, it.Tag), How: fmt.Sprint(contents)}
	case Reworded:
		return cascade.Origin{What: "text " + label, How: s.On[before].Text + "→" + s.On[after].Text}
	case Refonted:
		return cascade.Origin{What: "font " + css.FirstFamily(it.Node.Style("font-family"))}
	case Relocated:
		return cascade.Origin{What: "order " + analyze.Label(it.Parent.Node), How: fmt.Sprint(contents, it.Parent.Content)}
	case Redrawn:
		return cascade.Origin{What: "picture " + label, How: d.fingerprint(s.On[after])}
	}
	return cascade.Origin{What: fmt.Sprint("other ", s.Reason, label), How: d.fingerprint(s.On[after])}
}

// EditsRule reports whether a source is due to a stylesheet that reads differently.
func (d *Diff) EditsRule(s *Source) bool { return s.Difference != nil && d.originOf(s).InSheet }

// fingerprint tells one unexplained look of an item from another, so that accepting the first does not accept both.
func (d *Diff) fingerprint(it *scene.Item) string {
	text := fmt.Sprintf("%.0f %.0f", it.At.Width, it.At.Height)
	if it.Image != nil {
		text = fmt.Sprint(cascade.FileName(it.Image.URL), it.Image.State, it.Image.NaturalWidth, it.Image.NaturalHeight)
		if file := d.Scenes[after].Response(it.Image.URL); file != nil {
			text += fmt.Sprint(" ", file.Bytes)
		}
	} else if it.Tag == "canvas" {
		text += d.Shots[after].Signature(it)
	}
	for _, ink := range d.Scenes[after].Inks[it.FirstInk:it.EndInk] {
		if ink.Part == scene.Shape || ink.Item == it {
			text += ink.Words + ink.Detail
		}
	}
	return text
}

// joinNested makes one edit of changed classes on an element and within it, as when a build loses a component's styles.
func joinNested(edits []*Edit) (joined []*Edit) {
	for _, e := range edits {
		outer := e
		for _, other := range edits {
			if e.marked != nil && other.marked != nil && other.marked != outer.marked && other.marked.Contains(outer.marked) {
				outer = other
			}
		}
		if outer == e {
			joined = append(joined, e)
		} else {
			outer.sources, outer.hows = append(outer.sources, e.sources...), append(outer.hows, e.hows...)
		}
	}
	return joined
}

func (d *Diff) sumUp(e *Edit) {
	direct, touched := map[Element]bool{}, map[Element]bool{}
	name := func(side match.Side, it *scene.Item) Element {
		if twin := d.Twin(side, it.Element()); side == before && twin != nil && !twin.Hidden {
			side, it = after, twin
		}
		return Element{side, it.Node.Closest(replay.Node.IsElement)}
	}
	list := func(element Element) {
		if !direct[element] {
			direct[element], e.Elements = true, append(e.Elements, element)
		}
	}
	leadArea, alike := 0.0, map[Element]bool{}
	for _, s := range e.sources {
		account, area := d.accountOf(s), 0.0
		for _, m := range slices.Concat(s.marks, s.pushed) {
			touched[name(m.side, m.item)] = true
			area += m.area.Area()
		}
		e.Area += area
		if e.Lead == nil || cmp.Or(account.Severity.Rank()-e.Severity.Rank(), account.rank-e.rank, count(area > 2*leadArea)) > 0 {
			e.Lead, e.Account, leadArea = s, account, area
		}
		alike[name(s.Lead())] = true
	}
	list(name(e.Lead.Lead()))
	for _, it := range e.named {
		list(name(after, it))
	}
	for _, s := range e.sources {
		list(name(s.Lead()))
	}
	for element := range touched {
		e.Affected += count(!direct[element])
	}
	e.noteOtherProperties()
	if len(alike) > 1 && !e.plural {
		e.Message += fmt.Sprintf(" (and %d more)", len(alike)-1)
	}
}

// noteOtherProperties names what else the edit changed.
func (e *Edit) noteOtherProperties() {
	const most = 5
	var others []string
	for _, s := range e.sources {
		if d := s.Difference; d != nil && d.Property != e.Lead.Difference.Property && !slices.Contains(others, d.Property) && len(others) < most {
			others = append(others, d.Property)
		}
	}
	if len(others) > 0 {
		e.Note = strings.TrimPrefix(e.Note+"; with it changed "+strings.Join(others, ", "), "; ")
	}
}

// Outline returns an item of one side, and the area around it that shows an edit.
func (d *Diff) Outline(e *Edit, side match.Side) (*scene.Item, replay.Rect) {
	on := e.Lead.On
	if e.shows != nil {
		on = d.pairOf(after, e.shows)
	}
	if it := on[side]; it != nil && d.extent(side, it) != (replay.Rect{}) {
		return it, d.extent(side, it)
	}
	other := side.Other()
	if on[other] == nil {
		// It has no size and no twin, as a clearfix: only its host can be shown.
		host := d.hostOf(side, on[side])[side]
		return host, d.extent(side, host)
	}
	host := d.hostOf(other, on[other])
	return host[side], d.extent(other, on[other]).Moved(host[side].At.X-host[other].At.X, host[side].At.Y-host[other].At.Y)
}

// extent is an item's box, or the box around its ink if it has none of any size.
func (d *Diff) extent(side match.Side, it *scene.Item) (box replay.Rect) {
	if it.Boxed && !it.At.Empty() {
		return it.At
	}
	for _, ink := range d.Scenes[side].Inks[it.FirstInk:it.EndInk] {
		box = box.Union(ink.At)
	}
	return box
}
