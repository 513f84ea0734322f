package graph

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/result"
)

func TestAWalkThatSawLessNeitherPassesNorReplacesTheBaseline(t *testing.T) {
	walked := func(lines ...string) *Graph {
		g := sketch(lines...)
		g.Coverage.EdgesWalked, g.Config.MaxActions = len(g.Edges), 100
		return g
	}
	baseline := walked("/#a Pin state-changed", "/#a Export network-only")
	for name, c := range map[string]struct {
		change func(*Graph)
		code   result.Code
		kept   bool
	}{
		"the app became smaller":    {func(*Graph) {}, result.Clean, false},
		"a smaller budget":          {func(g *Graph) { g.Config.MaxActions = 1 }, result.Clean, true},
		"no action":                 {func(g *Graph) { g.Edges, g.Coverage.EdgesWalked = nil, 0 }, result.NotMeasured, true},
		"turned away":               {func(g *Graph) { g.Load.LikelyAuthWall, g.Load.TurnedAway = true, true }, result.NotMeasured, true},
		"starved":                   {func(g *Graph) { g.Load.Starved = "blocked" }, result.NotMeasured, true},
		"lost half way":             {func(g *Graph) { g.Partial = "the session ended" }, result.NotMeasured, true},
		"a rule that broke nothing": {func(g *Graph) { g.Load.UnmatchedFaults = []string{"/v2/*"} }, result.NotMeasured, true},
	} {
		g := walked("/#a Pin state-changed")
		c.change(g)
		if v, why := Judge(g, func(analyze.Severity) bool { return true }), g.SawLess(baseline); v.Code != c.code || (why != "") != c.kept {
			t.Errorf("%s: exit %d (%s), and the baseline is kept since %q", name, v.Code, v.Verdict.Verdict, why)
		}
	}
}
