package record

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/scrub"
)

// HideSecrets teaches the scrubber the tree's secret fields and attributes. It masks
// what the write boundary could not tell from one string, and notes what a picture would give away.
func (t *Tree) HideSecrets(scrubber *scrub.Scrubber) {
	t.revealing = map[int32]bool{}
	for i := range t.nodes {
		node := &t.nodes[i]
		for a, name := range node.AttrNames {
			scrubber.AddAttribute(name, node.AttrValues[a])
		}
		switch node.Tag {
		case "meta":
			scrubber.AddAttribute(*attribute(node, "name"), *attribute(node, "content"))
		case "input", "textarea":
			t.hideField(node, scrubber)
		}
	}
	t.hideShown(scrubber)
	for i := range t.nodes {
		node := &t.nodes[i]
		for a, name := range node.AttrNames {
			if describes(name) {
				node.AttrValues[a] = scrubber.WithoutTyped(node.AttrValues[a])
			}
		}
	}
}

// HideTicked is HideSecrets for the texts that With has brought up to date.
func (t *Tree) HideTicked(scrubber *scrub.Scrubber) {
	if t.ticked {
		t.revealing = maps.Clone(t.revealing)
		t.hideShown(scrubber)
	}
}

func (t *Tree) hideShown(scrubber *scrub.Scrubber) {
	t.hideSplitEchoes(scrubber)
	for i := range t.nodes {
		node := &t.nodes[i]
		if t.boxes[i].Node != format.None && node.Type != format.NodeDocument && (scrubber.Shows(node.Text) || (!isDotted(node) && scrubber.Shows(node.Value))) {
			t.revealing[node.ID] = true
		}
	}
}

func fieldType(node *format.Node) string { return strings.ToLower(*attribute(node, "type")) }

func isDotted(node *format.Node) bool { return fieldType(node) == "password" }

// describes reports whether an attribute holds words or data, and not a name or a measure.
func describes(name string) bool {
	return slices.Contains([]string{"value", "title", "alt", "placeholder", "aria-label"}, name) || strings.HasPrefix(name, "data-")
}

func (t *Tree) hideField(node *format.Node, scrubber *scrub.Scrubber) {
	kind, name := fieldType(node), *attribute(node, "name")
	if slices.Contains([]string{"button", "submit", "reset", "image", "checkbox", "radio", "range", "color"}, kind) {
		return
	}
	about := strings.Join([]string{name, *attribute(node, "id"), *attribute(node, "autocomplete"), *attribute(node, "aria-label")}, " ")
	for _, value := range []*string{&node.Value, attribute(node, "value")} {
		switch {
		case *value == "":
			continue
		case kind == "hidden":
			scrubber.AddNamed(name, *value)
			*value = scrub.Placeholder(*value)
		case kind == "password" || strings.Contains(*attribute(node, "autocomplete"), "-password"):
			scrubber.AddPassword(*value)
			*value = scrub.Password
		case scrub.IsSecretField(about) || scrubber.WasTyped(*value):
			scrubber.AddRedacted(*value)
			*value = scrub.Password
		default:
			continue
		}
		t.revealing[node.ID] = kind != "password"
	}
}

// hideSplitEchoes masks a typed code or card that the page shows with each group in an element of its own.
func (t *Tree) hideSplitEchoes(scrubber *scrub.Scrubber) {
	type part struct {
		node       *format.Node
		text       *string
		start, end int
	}
	var joined strings.Builder
	var parts []part
	for i := range t.nodes {
		node := &t.nodes[i]
		text := &node.Value
		if node.Type == format.NodeText {
			text = &node.Text
		}
		if trimmed := strings.TrimSpace(*text); trimmed != "" {
			parts = append(parts, part{node, text, joined.Len(), joined.Len() + len(trimmed)})
			joined.WriteString(trimmed + " ")
		}
	}
	for _, span := range slices.Backward(scrubber.Grouped(joined.String())) {
		for _, p := range parts {
			touches, holds := p.start < span[1] && span[0] < p.end, p.start <= span[0] && span[1] <= p.end
			if !touches || holds {
				continue
			}
			lead := len(*p.text) - len(strings.TrimLeftFunc(*p.text, unicode.IsSpace)) - p.start
			*p.text = (*p.text)[:lead+max(span[0], p.start)] + scrub.Password + (*p.text)[lead+min(span[1], p.end):]
			t.revealing[p.node.ID] = true
		}
	}
}

// Redact masks the text, values and descriptive attributes of the given subtrees.
// It returns their boxes and those of the secrets on show, for masking pixels.
func (t *Tree) Redact(roots []int32, scrubber *scrub.Scrubber) (covered []format.Box) {
	inside := setOf(roots)
	mask := func(text *string) {
		scrubber.AddRedacted(strings.TrimSpace(*text))
		*text = strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) {
				return r
			}
			return '•'
		}, *text)
	}
	for i := range t.nodes {
		node := &t.nodes[i]
		if inside[node.ID] || inside[node.Parent] {
			inside[node.ID], node.Surrogates = true, nil
			mask(&node.Text)
			mask(&node.Value)
			for a, name := range node.AttrNames {
				if describes(name) || name == "href" {
					mask(&node.AttrValues[a])
				}
			}
		}
		if t.boxes[i].Node != format.None && (inside[node.ID] || t.revealing[node.ID]) {
			covered = append(covered, linesOf(t.boxes[i])...)
		}
	}
	return covered
}

// linesOf splits a text's box, which also spans the neighbours on its first and last lines.
func linesOf(box format.Box) []format.Box {
	if len(box.Lines) == 0 {
		return []format.Box{box}
	}
	var lines []format.Box
	for line := range slices.Chunk(box.Lines, 4) {
		lines = append(lines, format.Box{X: box.X + line[0], Y: box.Y + line[1], Width: line[2], Height: line[3]})
	}
	return lines
}
