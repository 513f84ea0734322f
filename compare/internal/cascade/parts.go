package cascade

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/compare/internal/match"
	"github.com/pagereel/pagereel/internal/web/css"
)

// Backdrop is the Longhand of a difference in what lies behind a modal dialog.
const Backdrop = "::backdrop"

var (
	partName = regexp.MustCompile(`::[\w-]+`)
	// These parts are items of their own, or are not drawn at rest.
	otherParts = regexp.MustCompile(`::(?:before|after|marker|selection)|:(?:hover|focus|active)`)
)

// parts returns what is declared for an element's pseudo-elements that have no computed style in a capture, by their name and the property.
func (s *styles) parts(id int32) map[string]analyze.Declaration {
	if s.byPart == nil {
		s.byPart = map[int32]map[string]analyze.Declaration{}
		cascade := s.Cascade(s.Snapshot)
		for _, m := range cascade.Matches {
			if !strings.Contains(m.State, "::") || otherParts.MatchString(m.State) {
				continue
			}
			rule, part := &cascade.Rules[m.Rule], partName.FindString(m.State)
			declarations := css.Declarations(rule.Declarations)
			for _, node := range m.Nodes {
				if s.byPart[node] == nil {
					s.byPart[node] = map[string]analyze.Declaration{}
				}
				for _, d := range declarations {
					s.byPart[node][part+" "+d.Property] = analyze.Declaration{Property: d.Property, Value: d.Value, Rule: rule}
				}
			}
		}
	}
	return s.byPart[id]
}

// PartDifference describes the first declaration in which the twins' placeholders, thumbs, backdrops and the like differ; nil for none.
// Its Longhand is the name of the part.
func (c *Comparer) PartDifference(on Pair) *Difference {
	parts := [2]map[string]analyze.Declaration{c.sides[before].parts(on[before].Node.ID()), c.sides[after].parts(on[after].Node.ID())}
	for _, key := range slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(parts[before])), maps.Keys(parts[after])))) {
		part, property, _ := strings.Cut(key, " ")
		d := Difference{On: on, Longhand: part, Property: property, Values: [2]string{"unset", "unset"}}
		for _, side := range []match.Side{before, after} {
			if own, declared := parts[side][key]; declared {
				d.Declaration, d.Side, d.Holder, d.Values[side] = &own, side, on[side].Node, c.sides[side].resolve(on[side].Node, own.Value, 0)
			}
		}
		// Resets give a backdrop to every element, and only one in the top layer has any.
		if withoutHosts(d.Values[before]) != withoutHosts(d.Values[after]) && (part != Backdrop || on[after].Node.Is("modal") || on[after].Node.Is("popover-open")) {
			return &d
		}
	}
	return nil
}
