// Package points reads the hit samples that the checks of covering layers share.
package points

import (
	"slices"

	"github.com/pagereel/pagereel/replay"
)

// WholeView reports whether s sampled the whole screen, and not just one hovered or focused element.
func WholeView(s *replay.Snapshot) bool {
	hits := s.Hits()
	return len(hits) > 0 && hits[0].Purpose == replay.HitGrid
}

// Of returns the points that were sampled on n for one purpose.
func Of(n replay.Node, purpose string) []replay.Hit {
	return slices.DeleteFunc(slices.Clone(n.Hits()), func(hit replay.Hit) bool { return hit.Purpose != purpose })
}

// Sampled returns the elements that were sampled for one purpose, each once.
func Sampled(s *replay.Snapshot, purpose string) (elements []replay.Node) {
	previous := int32(replay.None)
	for _, hit := range s.Hits() {
		if hit.Purpose == purpose && hit.Node != previous {
			if n := s.Node(hit.Node); n.Exists() {
				elements = append(elements, n)
			}
			previous = hit.Node
		}
	}
	return elements
}

// Top returns the element that would take a click at the point.
func Top(s *replay.Snapshot, hit replay.Hit) replay.Node {
	if len(hit.Stack) == 0 {
		return replay.Node{}
	}
	return s.Node(hit.Stack[0])
}

// Over returns the element that lies on top of n at the point. It is the zero
// Node when n is on top, and when n is not there at all, being clipped or ignoring the pointer.
func Over(n replay.Node, hit replay.Hit) replay.Node {
	s := n.Snapshot()
	top := Top(s, hit)
	if n.Contains(top) || !slices.ContainsFunc(hit.Stack, func(id int32) bool { return n.Contains(s.Node(id)) }) {
		return replay.Node{}
	}
	return top
}

// IsRoot reports whether n is a document's html or body element.
func IsRoot(n replay.Node) bool { return n.Tag() == "html" || n.Tag() == "body" }

// Scrolls reports whether a visitor can scroll n's content up and down.
func Scrolls(n replay.Node) bool {
	overflow := n.Style("overflow-y")
	return n.IsElement() && n.Box() != nil && n.Box().ScrollHeight > n.Box().ClientHeight+1 && (overflow == "auto" || overflow == "scroll")
}
