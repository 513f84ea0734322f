package graph

import (
	"slices"
	"strings"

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
	// merged holds the states that the other graph has only as part of another state's twin.
	merged map[string]bool
}

func newSide(g *Graph) *side {
	s := &side{Graph: g, items: map[string][]*item{}, twins: map[string]string{}, merged: map[string]bool{}}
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
	for _, likeness := range stateLikenesses {
		waiting := map[string][]string{}
		for _, node := range now.States() {
			if key := likeness(node); key != "" && now.twins[node.ID] == "" {
				waiting[key] = append(waiting[key], node.ID)
			}
		}
		for _, node := range was.States() {
			for _, id := range waiting[likeness(node)] {
				pair(node.ID, id)
			}
		}
	}
	pair(was.States()[0].ID, now.States()[0].ID)
	// A screen whose heading was reworded is still behind the same control, on the same route.
	for i := 0; i < len(queue); i++ {
		for _, door := range was.items[queue[i]] {
			a, b := door.destination(), door.twin.destination()
			if a != "" && b != "" && was.Nodes[a].page() == now.Nodes[b].page() && len(door.twin.edge.Outcome.HTTPErrors) <= len(door.edge.Outcome.HTTPErrors) {
				pair(a, b)
			}
		}
	}
	was.followSplits()
	now.followSplits()
	was.findMerged()
	return was, now
}

// stateLikenesses are the ways to recognise a state, surest first. "" matches nothing.
var stateLikenesses = []func(*Node) string{
	func(n *Node) string {
		if len(n.Path) == 0 {
			return n.gist()
		}
		return ""
	},
	func(n *Node) string { return n.ID + "|" + n.gist() },
	(*Node).gist,
	func(n *Node) string { return n.ID },
}

func (n *Node) gist() string {
	return ifAny(strings.Join(walk.Gists(n.Fingerprint.Landmarks), "|"), n.page())
}

func (n *Node) page() string { return walk.Page(n.Fingerprint.Route) }

// followSplits looks for a menu's items in the state that the other graph makes of that menu.
func (s *side) followSplits() {
	for _, node := range s.States() {
		for _, opener := range s.items[node.ID] {
			if state := opener.twin.destination(); state != "" && s.other.twins[state] == "" {
				menu := slices.DeleteFunc(slices.Clone(s.items[node.ID]), func(it *item) bool { return s.openerOf(it) != opener })
				pairItems(menu, s.other.items[state])
			}
		}
	}
}

// findMerged finds the states that differ from another only by a time or a count, or by what the walk itself wrote.
func (s *side) findMerged() {
	for _, node := range s.States() {
		for _, door := range s.doors(node.ID) {
			reached := s.other.Nodes[door.twin.destination()]
			if s.twins[node.ID] != "" || reached == nil || reached.page() != node.page() {
				continue
			}
			had, has := node.Fingerprint.Landmarks, reached.Fingerprint.Landmarks
			if len(had) > 0 && (node.gist() == reached.gist() || (s.Config.AllowWrites && walk.HeadingsResemble(has, had))) {
				s.merged[node.ID] = true
				pairItems(s.items[node.ID], s.other.items[reached.ID])
			}
		}
	}
}

func (it *item) destination() string {
	if it == nil || it.edge == nil || it.edge.To == nil {
		return ""
	}
	return *it.edge.To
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

// entrance returns the door by which the walk first came into a state, or nil.
func (s *side) entrance(state string) *item {
	path := s.Nodes[state].Path
	for _, door := range s.doors(state) {
		if len(path) > 0 && door.action.Selector == path[len(path)-1].Selector && door.edge.InferredFrom == "" {
			return door
		}
	}
	return nil
}
