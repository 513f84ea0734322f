// Package cascade finds the declarations in which two versions of an element differ.
package cascade

import (
	"encoding/binary"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// styles is the CSS of one scene.
type styles struct {
	*scene.Scene
	state string
	// Elements that match the same rules share a table.
	byRules map[string]*table
	byNode  map[int32]*table
	byPart  map[int32]map[string]analyze.Declaration
}

// table is all that is declared for an element.
type table struct {
	// winners is keyed by longhand.
	winners map[string]winner
	all     []analyze.Declaration
	hasVars bool
}

type winner struct {
	*analyze.Declaration
	// share is the longhand's part of the value.
	share string
}

func (s *styles) tableOf(n replay.Node) *table {
	if t := s.byNode[n.ID()]; t != nil {
		return t
	}
	key := []byte(n.Attr("style"))
	for _, rule := range s.RulesOf(n, s.state) {
		key = binary.AppendVarint(key, int64(rule.ID))
	}
	t := s.byRules[string(key)]
	if t == nil {
		t = &table{winners: map[string]winner{}, all: s.Declarations(n, s.state)}
		for i := range t.all {
			d := &t.all[i]
			for _, longhand := range css.Longhands(d.Property, d.Value) {
				// The CSSOM leaves the longhands of a shorthand with var() empty once one of them is set apart.
				if longhand.Value != "" {
					t.winners[longhand.Property] = winner{d, longhand.Value}
				}
			}
			t.hasVars = t.hasVars || strings.Contains(d.Value, "var(")
		}
		s.byRules[string(key)] = t
	}
	s.byNode[n.ID()] = t
	return t
}

// has reports whether the table holds a declaration like d, winning or not.
func (t *table) has(d *analyze.Declaration) bool {
	for _, own := range t.all {
		if own.Property == d.Property && own.Value == d.Value && (own.Rule.Selector == d.Rule.Selector || withoutHashes(own.Rule.Selector) == withoutHashes(d.Rule.Selector)) {
			return true
		}
	}
	return false
}

// variable returns the declaration of a custom property that n sees, and the element that has it.
func (s *styles) variable(n replay.Node, name string) (winner, replay.Node) {
	for at := range n.Lineage() {
		if w, declared := s.tableOf(at).winners[name]; declared {
			return w, at
		}
	}
	return winner{}, replay.Node{}
}

// maxVarDepth ends a cycle of custom properties, and bounds one that doubles at each step.
const maxVarDepth = 8

// resolve replaces each var() of a value by what it stands for on n.
func (s *styles) resolve(n replay.Node, value string, depth int) string {
	const longest = 4096
	var resolved strings.Builder
	for resolved.Len() < longest && depth < maxVarDepth {
		before, name, fallback, after, found := cutVar(value)
		if !found {
			break
		}
		if w, holder := s.variable(n, name); holder.Exists() {
			fallback = s.resolve(holder, w.share, depth+1)
		} else {
			fallback = s.resolve(n, fallback, depth+1)
		}
		resolved.WriteString(before + fallback)
		value = after
	}
	return resolved.String() + value
}

// cutVar takes a value apart at its first var().
func cutVar(value string) (before, name, fallback, after string, found bool) {
	before, rest, found := strings.Cut(value, "var(")
	depth := 1
	end := strings.IndexFunc(rest, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		return depth == 0
	})
	if !found || end < 0 {
		return "", "", "", "", false
	}
	name, fallback, _ = strings.Cut(rest[:end], ",")
	return before, strings.TrimSpace(name), strings.TrimSpace(fallback), rest[end+1:], true
}

// mayMatchUnrecorded reports whether a rule like this one matched more elements than a capture lists.
func (s *styles) mayMatchUnrecorded(like *replay.Rule) bool {
	cascade := s.Cascade(s.Snapshot)
	for _, match := range cascade.Matches {
		if int(match.Count) > len(match.Nodes) && cascade.Rules[match.Rule].Declarations == like.Declarations {
			return true
		}
	}
	return false
}
