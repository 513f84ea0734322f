package render

import (
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/result"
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

func TestReasonsAreSentences(t *testing.T) {
	scan := result.Collect(&result.Analysis{
		LeftOut: map[string]int{"acting-link": 2},
		Captures: []result.Capture{{URL: "u", Statuses: []analyze.Status{
			{Check: "one", Outcome: analyze.Abstained, Abstained: 1, Reasons: map[string]int{"tool-blocked": 1}},
			{Check: "two", Outcome: analyze.Abstained, Abstained: 3, Reasons: map[string]int{"covered": 1, "not-sampled": 2}},
		}}},
	}, analyze.Config{})
	walked := result.OfGraph(&graph.Graph{Coverage: graph.Coverage{
		Skipped: []graph.Skip{{Label: `button "Pay"`, Reason: walk.SkipCovered}}, LimitsHit: []string{"maxActions (5)"},
	}})
	for run, wants := range map[*result.Run][]string{
		scan: {
			"Not judged\n", "one left 1 undecided: pagereel or the page's driver kept something from loading\n",
			"two left 3 undecided:\n    no hit test fell on it (2)\n    something lay over it (1)\n",
			"2 pages found and not recorded: its link deletes, signs out or acts in another way\n",
		},
		walked: {"Not walked\n", `1 control skipped: something lay over it, or it ignores the pointer (button "Pay")`, "the walk reached the limit --max-actions 5"},
	} {
		var out strings.Builder
		if err := Text(&out, run); err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if !strings.Contains(out.String(), want) {
				t.Errorf("no %q in:\n%s", want, &out)
			}
		}
		if strings.Contains(out.String(), " covered") {
			t.Errorf(`"covered" has two meanings:\n%s`, &out)
		}
	}
}

func TestTextFoldsProfilesAndDisarmsPageText(t *testing.T) {
	view := func(profile string) result.Capture {
		return result.Capture{URL: "u\x1b]0;title\a", Profile: profile, Findings: []analyze.Finding{{
			Kind: "k", Severity: analyze.High, Profile: profile, Selector: "#a\x1b[2J", Message: "shows \x1b[31mred",
			Suggestion: &analyze.Suggestion{Selector: "#a", CSS: "color: #000;"},
		}}}
	}
	analysis := &result.Analysis{Captures: []result.Capture{view("desktop-light"), view("phone-light"), {URL: "v", NotMeasured: "no\x1b[A"}}}
	var out strings.Builder
	if err := Text(&out, result.Collect(analysis, analyze.Config{})); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"high k  desktop-light, phone-light\n", "#a { color: #000; }", "not measured: v", "1 fault (2 findings) in 2 page views; 1 not measured."} {
		if strings.Count(out.String(), want) != 1 {
			t.Errorf("want %q once in:\n%s", want, &out)
		}
	}
	if strings.ContainsAny(out.String(), "\x1b\a") {
		t.Errorf("escape codes reach the terminal: %q", &out)
	}
}
