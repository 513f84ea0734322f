package render

import (
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

func TestPageTextStaysText(t *testing.T) {
	const hostile = "\\\"]; x -> y <b>|\x1b[2J\nend"
	action := graph.Action{Selector: graph.Selector{Label: hostile}}
	g := &graph.Graph{
		Nodes: map[string]*graph.Node{"a": {ID: "a", Fingerprint: walk.Fingerprint{Route: "/", Landmarks: []string{hostile}}}},
		Edges: []*graph.Edge{{From: "a", Action: action, Outcome: walk.Outcome{Kind: walk.NoEffect}}},
	}
	for want, text := range map[string]string{
		`\"]; x -> y <b>|\x1b[2J end`:                                          Graph(g),
		`s0 [label="/ (\\\"]; x -> y <b>|\\x1b[2J end)"];`:                     DOT(g),
		`s0["/ (#92;#34;#93;#59; x -#62; y #60;b#62;#124;#92;x1b#91;2J end)"]`: Mermaid(g),
	} {
		if !strings.Contains(text, want) || strings.Contains(text, "\x1b") {
			t.Errorf("want %s in:\n%s", want, text)
		}
	}
}
