package render

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

// diagram is what both drawings show: the states, the real edges between them, and broken controls.
type diagram struct {
	states []string
	arrows []arrow
	broken []arrow
}

type arrow struct {
	from, to int
	label    string
}

func draw(g *graph.Graph) diagram {
	var d diagram
	index := map[string]int{}
	for i, node := range g.States() {
		index[node.ID], d.states = i, append(d.states, node.Describe())
	}
	for _, edge := range g.Edges {
		if edge.InferredFrom == "" && edge.To != nil && *edge.To != edge.From {
			d.arrows = append(d.arrows, arrow{index[edge.From], index[*edge.To], edge.Action.Describe()})
		}
	}
	for i, control := range g.BrokenControls() {
		d.broken = append(d.broken, arrow{index[control.From], i, control.Action.Describe() + ": " + control.Outcome.Kind})
	}
	return d
}

var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

// DOT draws a graph for Graphviz.
func DOT(g *graph.Graph) string {
	quote := func(text string) string { return `"` + dotEscaper.Replace(safetext.Terminal(text)) + `"` }
	d, out := draw(g), &strings.Builder{}
	out.WriteString("digraph walk {\n  rankdir=LR;\n  node [shape=box];\n")
	for i, label := range d.states {
		fmt.Fprintf(out, "  s%d [label=%s];\n", i, quote(label))
	}
	for _, a := range d.arrows {
		fmt.Fprintf(out, "  s%d -> s%d [label=%s];\n", a.from, a.to, quote(a.label))
	}
	for _, a := range d.broken {
		fmt.Fprintf(out, "  b%d [label=%s, shape=octagon, color=red];\n  s%d -> b%d [color=red, style=dashed];\n", a.to, quote(a.label), a.from, a.to)
	}
	return out.String() + "}\n"
}

// Mermaid draws a graph as a Mermaid flowchart.
func Mermaid(g *graph.Graph) string {
	d, out := draw(g), &strings.Builder{}
	out.WriteString("flowchart LR\n")
	for i, label := range d.states {
		fmt.Fprintf(out, "  s%d[%s]\n", i, mermaidText(label))
	}
	for _, a := range d.arrows {
		fmt.Fprintf(out, "  s%d -->|%s| s%d\n", a.from, mermaidText(a.label), a.to)
	}
	for _, a := range d.broken {
		fmt.Fprintf(out, "  s%d -.-> b%d{{%s}}:::broken\n", a.from, a.to, mermaidText(a.label))
	}
	return out.String() + "  classDef broken stroke:#c00,stroke-width:2px\n"
}

// mermaidText spells as entities all the signs that could be markup.
func mermaidText(text string) string {
	var out strings.Builder
	for _, r := range safetext.Terminal(text) {
		if r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" /.,-()", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return `"` + out.String() + `"`
}
