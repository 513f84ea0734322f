package graph

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pagereel/pagereel/internal/walk"
)

// item is a control in a state: walked, with an edge, or else skipped.
type item struct {
	state  string
	action Action
	menu   []Action
	edge   *Edge
	skip   *Skip
	// twin is the same control in the other graph.
	twin *item
}

// side is one of two graphs that are being compared.
type side struct {
	*Graph
	other *side
	items map[string][]*item
	// twins maps each state to the same state in the other graph.
	twins map[string]string
}

func newSide(g *Graph) *side {
	s := &side{Graph: g, items: map[string][]*item{}, twins: map[string]string{}}
	for _, edge := range g.Edges {
		s.items[edge.From] = append(s.items[edge.From], &item{state: edge.From, action: edge.Action, menu: edge.Menu, edge: edge})
	}
	for i := range g.Coverage.Skipped {
		skip := &g.Coverage.Skipped[i]
		s.items[skip.NodeID] = append(s.items[skip.NodeID], &item{state: skip.NodeID, action: skip.action(), menu: skip.Menu, skip: skip})
	}
	return s
}

// match pairs the states and the controls of two graphs.
func match(baseline, current *Graph) (was, now *side) {
	was, now = newSide(baseline), newSide(current)
	was.other, now.other = now, was
	var queue []string
	pair := func(a, b string) {
		if was.twins[a] == "" && now.twins[b] == "" {
			was.twins[a], now.twins[b] = b, a
			pairItems(was.items[a], now.items[b])
			queue = append(queue, a)
		}
	}
	for _, node := range was.States() {
		if now.Nodes[node.ID] != nil {
			pair(node.ID, node.ID)
		}
	}
	pair(was.States()[0].ID, now.States()[0].ID)
	// A screen whose heading was reworded is still behind the same control, on the same route.
	for i := 0; i < len(queue); i++ {
		for _, door := range was.items[queue[i]] {
			a, b := door.destination(), door.twin.destination()
			if a != "" && b != "" && was.route(a) == now.route(b) && len(door.twin.edge.Outcome.HTTPErrors) <= len(door.edge.Outcome.HTTPErrors) {
				pair(a, b)
			}
		}
	}
	return was, now
}

func (it *item) destination() string {
	if it == nil || it.edge == nil || it.edge.To == nil {
		return ""
	}
	return *it.edge.To
}

// likenesses are the ways to recognise a control, surest first. "" matches nothing.
var likenesses = []func(*item) string{
	func(it *item) string {
		return it.action.Kind + it.named() + "|" + it.action.Context + "|" + it.action.Selector.Value + it.opener()
	},
	func(it *item) string { return it.named() + "|" + it.action.Context + it.opener() },
	func(it *item) string { return it.named() + "|" + it.action.Selector.Value + it.opener() },
	func(it *item) string { return it.named() + it.opener() },
	func(it *item) string { return it.named() },
	func(it *item) string {
		if s := it.action.Selector; s.Strategy == "id" || strings.HasPrefix(s.Value, "[data-testid=") && strings.HasSuffix(s.Value, "]") {
			return s.Value
		}
		return ""
	},
	func(it *item) string { return looseName(it.action.Name) },
}

func (it *item) named() string { return it.action.Role + "|" + it.action.Name }

func (it *item) opener() string {
	if len(it.menu) == 0 {
		return ""
	}
	return "|" + it.menu[len(it.menu)-1].Selector.Label
}

// looseName ignores numbers, decoration and spacing, on which the tools and the days differ.
func looseName(name string) string {
	const limit = 30
	letters := slices.DeleteFunc([]rune(walk.Normalize(name)), func(r rune) bool { return !unicode.IsLetter(r) && r != '#' })
	return string(letters[:min(len(letters), limit)])
}

func pairItems(was, now []*item) {
	for _, likeness := range likenesses {
		waiting := map[string][]*item{}
		for _, it := range now {
			if key := likeness(it); it.twin == nil && key != "" {
				waiting[key] = append(waiting[key], it)
			}
		}
		for _, it := range was {
			if key := likeness(it); it.twin == nil && len(waiting[key]) > 0 {
				it.twin, waiting[key] = waiting[key][0], waiting[key][1:]
				it.twin.twin = it
			}
		}
	}
}

// openerOf returns the control that brings an item into view, or nil.
func (s *side) openerOf(it *item) *item {
	if len(it.menu) == 0 {
		return nil
	}
	last := it.menu[len(it.menu)-1].Selector
	for _, candidate := range s.items[it.state] {
		if candidate.edge != nil && len(candidate.menu) == len(it.menu)-1 && candidate.action.Selector == last {
			return candidate
		}
	}
	return nil
}

// unseen reports whether the other walk had no chance to try a control.
func (s *side) unseen(it *item) bool {
	if it.twin != nil {
		return it.twin.skip != nil && walk.RanOut(it.twin.skip.Reason)
	}
	if s.twins[it.state] == "" {
		return s.neverKnocked(it.state, map[string]bool{})
	}
	if s.other.Imported() && !s.Imported() && it.hiddenFromClickgraph() {
		return true
	}
	opener := s.openerOf(it)
	return opener != nil && (s.unseen(opener) || opener.twin != nil && opener.twin.edge != nil && opener.twin.edge.InferredFrom != "")
}

func (it *item) hiddenFromClickgraph() bool {
	return it.action.Role == "clickable" || it.action.Kind == walk.StepEnter || len(it.menu) > 0 || strings.Contains(it.action.Selector.Value, ">>>")
}

// doors returns the controls that lead into a state from elsewhere.
func (s *side) doors(state string) []*item {
	var doors []*item
	for _, node := range s.States() {
		for _, it := range s.items[node.ID] {
			if node.ID != state && it.destination() == state {
				doors = append(doors, it)
			}
		}
	}
	return doors
}

// neverKnocked reports whether the other walk lacks a state because it did not try a way in.
func (s *side) neverKnocked(state string, visited map[string]bool) bool {
	if visited[state] {
		return false
	}
	visited[state] = true
	return slices.ContainsFunc(s.doors(state), func(door *item) bool {
		switch twin := door.twin; {
		case s.twins[door.state] == "":
			return s.neverKnocked(door.state, visited)
		case twin != nil && twin.edge != nil:
			// A state that is drawn in place is not seen from an edge that was only inferred.
			return twin.edge.Unexplored != "" || twin.edge.InferredFrom != "" && twin.edge.Outcome.Works() && door.edge.InferredFrom == "" ||
				s.other.Imported() && !s.Imported() && twin.edge.To == nil && s.other.Coverage.LimitHit != nil
		case twin != nil && twin.skip.Reason == walk.SkipNeedsInput && s.other.Imported():
			return true
		}
		return s.unseen(door)
	})
}
