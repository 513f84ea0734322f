package record

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/scrub"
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

// HideSecrets replaces the values of password and hidden fields, and teaches them to the scrubber.
func (t *Tree) HideSecrets(scrubber *scrub.Scrubber) {
	for i := range t.nodes {
		node := &t.nodes[i]
		if node.Tag != "input" {
			continue
		}
		var hide func(string) string
		switch kind := strings.ToLower(*attribute(node, "type")); {
		case kind == "password" || strings.Contains(*attribute(node, "autocomplete"), "-password"):
			hide = func(value string) string { scrubber.AddPassword(value); return scrub.Password }
		case kind == "hidden":
			hide = func(value string) string { scrubber.AddStored(value); return scrub.Placeholder(value) }
		default:
			continue
		}
		for _, value := range []*string{&node.Value, attribute(node, "value")} {
			if *value != "" {
				*value = hide(*value)
			}
		}
	}
}

// Redact masks the text, values and descriptive attributes of the given
// subtrees, and returns their boxes, for masking pixels.
func (t *Tree) Redact(roots []int32, scrubber *scrub.Scrubber) (covered []format.Box) {
	inside := setOf(roots)
	mask := func(text *string) {
		scrubber.AddStored(strings.TrimSpace(*text))
		*text = strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) {
				return r
			}
			return '•'
		}, *text)
	}
	for i := range t.nodes {
		node := &t.nodes[i]
		if !inside[node.ID] && !inside[node.Parent] {
			continue
		}
		inside[node.ID], node.Surrogates = true, nil
		mask(&node.Text)
		mask(&node.Value)
		for a, name := range node.AttrNames {
			if slices.Contains([]string{"value", "title", "alt", "placeholder", "aria-label", "href"}, name) || strings.HasPrefix(name, "data-") {
				mask(&node.AttrValues[a])
			}
		}
		if t.boxes[i].Node != format.None {
			covered = append(covered, t.boxes[i])
		}
	}
	return covered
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
