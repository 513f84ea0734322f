package graph

import (
	"slices"
	"strings"
)

// subject is the state, and the control in it if any, that a listed change is about.
type subject struct {
	list   *[]Change
	index  int
	side   *side
	state  *Node
	action *Action
}

func (s subject) change() *Change { return &(*s.list)[s.index] }

// tellApart adds to summaries that read alike what their subjects differ in.
func (d *differ) tellApart() {
	alike := map[string][]subject{}
	for _, s := range d.subjects {
		alike[s.change().Summary] = append(alike[s.change().Summary], s)
	}
	for _, subjects := range alike {
		for _, s := range subjects {
			if slices.ContainsFunc(subjects, func(other subject) bool { return other.state.ID != s.state.ID }) {
				s.change().Summary += ", in " + nameAmong(s.state, s.side.States())
			}
			beside := func(other subject) bool { return other.state == s.state && other.action != s.action }
			if s.action != nil && slices.ContainsFunc(subjects, beside) {
				s.change().Summary += ", at " + s.action.Selector.Value
			}
		}
	}
}

// nameAmong names a state by its route, and by whatever tells it from others of that route.
func nameAmong(node *Node, all []*Node) string {
	route := node.Fingerprint.Route
	rivals := slices.DeleteFunc(slices.Clone(all), func(n *Node) bool { return n == node || n.Fingerprint.Route != route })
	if len(rivals) == 0 {
		return route
	}
	for _, heading := range node.Fingerprint.Landmarks {
		if !slices.ContainsFunc(rivals, func(n *Node) bool { return slices.Contains(n.Fingerprint.Landmarks, heading) }) {
			return route + " (" + heading + ")"
		}
	}
	way := func(n *Node) string {
		var labels []string
		for _, action := range n.Path {
			labels = append(labels, action.Describe())
		}
		return strings.Join(labels, " → ")
	}
	if len(node.Path) == 0 {
		return route + " (the entry page)"
	}
	if !slices.ContainsFunc(rivals, func(n *Node) bool { return way(n) == way(node) }) {
		return route + " (via " + way(node) + ")"
	}
	return node.ID
}
