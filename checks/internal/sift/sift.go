// Package sift keeps a check's search of the whole page to the full reads.
package sift

import "github.com/pagereel/pagereel/replay"

// Elements returns a function that gives a snapshot's elements which keep
// accepted at the last full read. Snapshots must come in order.
func Elements(keep func(replay.Node) bool) func(*replay.Snapshot) []replay.Node {
	var kept []replay.Node
	read := false
	return func(s *replay.Snapshot) (elements []replay.Node) {
		if !read || s.Read == replay.ReadFull {
			kept, read = kept[:0], true
			for n := range s.Elements() {
				if n.Box() != nil && keep(n) {
					kept = append(kept, n)
				}
			}
		}
		for _, old := range kept {
			if n := s.Node(old.ID()); n.Box() != nil {
				elements = append(elements, n)
			}
		}
		return elements
	}
}
