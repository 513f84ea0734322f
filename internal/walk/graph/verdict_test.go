package graph_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

func diffed(was, now *graph.Graph) document.Diff {
	run := result.OfGraph(now)
	run.KeepRegressions(was)
	return document.Of(run).(document.Diff)
}

func TestOnlyANewVisualFindingFails(t *testing.T) {
	was, now := graph.Sketch("/#a Go network-only"), graph.Sketch("/#a Go network-only")
	now.Visual = []graph.Visual{{Node: "/#a", Finding: analyze.Finding{ID: "1", Kind: "text-invisible"}}}
	if v := diffed(was, now); v.OK || len(v.Visual) != 1 || len(v.Regressions) != 0 {
		t.Errorf("a new finding gave %+v", v)
	}
	if v := diffed(now, now); !v.OK || len(v.Visual) != 0 {
		t.Errorf("an old finding gave %+v", v)
	}
	now.Visual[0].Measured = map[string]any{"intermittent": true}
	if v := diffed(was, now); !v.OK || len(v.Visual) != 1 {
		t.Errorf("a finding that shows only on some loads gave %+v", v)
	}
}

func TestClickgraphBaseline(t *testing.T) {
	path := filepath.Join(t.TempDir(), "graph.json")
	text := "\ufeff" + `{"clickgraphVersion": "0.1.0", "version": "0.1", "config": {"maxStates": 7, "allowDangerous": true, "pre": "reset"},
		"nodes": {"/#a": {"fingerprint": {"route": "/", "identity": "a", "structure": "other"}, "path": []}},
		"edges": [{"from": "/#a", "to": null, "outcome": {"kind": "network-only"},
			"action": {"kind": "click", "role": "button", "name": "★ Go", "selector": {"strategy": "role-name", "value": "button|★ Go"}}}]}`
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	was, err := graph.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if s := was.Inherit(""); s.MaxStates != 7 || s.MaxActions != 200 || s.AllowDangerous || s.Pre != "" {
		t.Errorf("inherited %+v", s)
	}
	now := graph.Sketch("/#a Go network-only", "/#a Card no-effect")
	now.Edges[1].Action.Role = "clickable"
	now.Visual = []graph.Visual{{Node: "/#a", Finding: analyze.Finding{ID: "1"}}}
	if v := diffed(was, now); !v.OK || v.VersionWarning == nil || len(v.Visual) != 1 {
		t.Errorf("what clickgraph could not see gave %+v", v)
	}
}

func TestCoverageCanFailTheRun(t *testing.T) {
	g := graph.Sketch("/#a One network-only", "/#a Two budget", "/#a Three disabled")
	g.Coverage.EdgesWalked = 1
	for least, ok := range map[float64]bool{0.5: true, 0.51: false} {
		g.Config.MinCoverage = least
		if v := result.OfGraph(g); v.Code().OK() != ok || !strings.Contains(v.Verdict(), "walked 50%") {
			t.Errorf("at least %v: %+v", least, v)
		}
	}
}

func TestAWalkThatSawLessNeitherPassesNorReplacesTheBaseline(t *testing.T) {
	walked := func(lines ...string) *graph.Graph {
		g := graph.Sketch(lines...)
		g.Coverage.EdgesWalked, g.Config.MaxActions = len(g.Edges), 100
		return g
	}
	baseline := walked("/#a Pin state-changed", "/#a Export network-only")
	for name, c := range map[string]struct {
		change func(*graph.Graph)
		code   result.Code
		kept   bool
	}{
		"the app became smaller":    {func(*graph.Graph) {}, result.Clean, false},
		"a smaller budget":          {func(g *graph.Graph) { g.Config.MaxActions = 1 }, result.Clean, true},
		"no action":                 {func(g *graph.Graph) { g.Edges, g.Coverage.EdgesWalked = nil, 0 }, result.NotMeasured, true},
		"turned away":               {func(g *graph.Graph) { g.Load.LikelyAuthWall, g.Load.TurnedAway = true, true }, result.NotMeasured, true},
		"starved":                   {func(g *graph.Graph) { g.Load.Starved = "blocked" }, result.NotMeasured, true},
		"lost half way":             {func(g *graph.Graph) { g.Partial = "the session ended" }, result.NotMeasured, true},
		"a rule that broke nothing": {func(g *graph.Graph) { g.Load.UnmatchedFaults = []string{"/v2/*"} }, result.NotMeasured, true},
	} {
		g := walked("/#a Pin state-changed")
		c.change(g)
		if v, why := result.OfGraph(g), g.SawLess(baseline); v.Code() != c.code || (why != "") != c.kept {
			t.Errorf("%s: exit %d (%s), and the baseline is kept since %q", name, v.Code(), v.Verdict(), why)
		}
	}
}
