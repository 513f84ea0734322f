package record

import (
	"maps"
	"slices"

	"github.com/pagereel/pagereel/internal/format"
)

// SetHosts gives each node of a shadow tree its host. hosts lists the open
// ones, and filledSlots the slots whose children come from outside their tree.
func (t *Tree) SetHosts(hosts, filledSlots []int32) {
	isHost, isFilled := setOf(hosts), setOf(filledSlots)
	for i := range t.nodes {
		node := &t.nodes[i]
		if node.ShadowMode == "" || t.parents[i] == format.None {
			continue
		}
		switch parent := &t.nodes[t.parents[i]]; {
		case node.Type == format.NodePseudo:
			node.Host = parent.Host
		case isFilled[parent.ID] && parent.Host != format.None:
			node.Host = t.nodes[t.index[parent.Host]].Host
		case isHost[parent.ID] || parent.ShadowMode != node.ShadowMode:
			node.Host = parent.ID
		default:
			node.Host = parent.Host
		}
	}
}

// SetStates replaces every node's states, given the nodes that are in each.
func (t *Tree) SetStates(states map[string][]int32) {
	for i := range t.nodes {
		t.nodes[i].States = nil
	}
	for _, state := range slices.Sorted(maps.Keys(states)) {
		for _, id := range states[state] {
			if at, known := t.index[id]; known {
				t.nodes[at].States = append(t.nodes[at].States, state)
			}
		}
	}
}

// SetListeners gives nodes their event types; those of None go to the top document.
func (t *Tree) SetListeners(listeners map[int32][]string) {
	for id, types := range listeners {
		if at, known := t.index[id]; known || id == format.None {
			all := slices.Concat(t.nodes[at].Listeners, types)
			slices.Sort(all)
			t.nodes[at].Listeners = slices.Compact(all)
		}
	}
}

// attribute returns the address of an attribute's value, or of a spare empty string.
func attribute(node *format.Node, name string) *string {
	if i := slices.Index(node.AttrNames, name); i >= 0 {
		return &node.AttrValues[i]
	}
	return new(string)
}

func setOf(ids []int32) map[int32]bool {
	set := make(map[int32]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
