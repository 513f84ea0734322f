package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/web/signin"
)

// CoverageNote goes with every statement of coverage.
const CoverageNote = "Coverage is heuristic, never exhaustive. Unwalked is not the same as working."

type problems []string

func (p *problems) add(applies bool, format string, args ...any) {
	if applies {
		*p = append(*p, fmt.Sprintf(format, args...))
	}
}

const behindSignIn = "the entry page looks like a login screen, so the app behind it was not walked; " + signin.Advice

// Unseen says what the walk was asked to see and did not.
func (g *Graph) Unseen() []string {
	var p problems
	p.add(g.Load.TurnedAway, behindSignIn)
	p.add(g.Load.Starved != "", "%s", g.Load.Starved)
	p.add(g.Partial != "", "the walk is partial: %s", g.Partial)
	if len(p) > 0 {
		return p
	}
	idle := len(g.Edges) == 0
	p.add(idle && g.Load.InteractiveFound == 0, "the entry page has no controls to walk; start from a page that has some, or use `pagereel scan`")
	unselected := g.Config.Only != "" && !slices.ContainsFunc(g.Coverage.Skipped, func(s Skip) bool { return s.Reason != walk.SkipUnselected })
	p.add(idle && g.Load.InteractiveFound > 0 && unselected, "no control on the entry page matches --only %s, or lies in a match; reach them first with --steps", g.Config.Only)
	p.add(idle && g.Load.InteractiveFound > 0 && !g.Load.LikelyAuthWall && !unselected,
		"no control was tried, since all were skipped; pass --fill-forms or --field, or start from another page")
	p.add(len(g.Load.UnmatchedFaults) > 0, "--fail-requests matched no request, so no failure was tested: %s; compare the rule with what the app sends",
		strings.Join(g.Load.UnmatchedFaults, ", "))
	for _, reason := range []string{walk.SkipBlocked, walk.SkipPageDied} {
		if i := slices.IndexFunc(g.Coverage.Skipped, func(s Skip) bool { return s.Reason == reason }); i >= 0 {
			p.add(true, "%s could not be judged: %s", g.Coverage.Skipped[i].Label, g.Coverage.Skipped[i].Detail)
		}
	}
	return p
}

// Unmet lists what fails the walk without being a control's fault.
func (g *Graph) Unmet() []string {
	if g.Load.TurnedAway || g.Load.Starved != "" {
		return nil
	}
	var p problems
	p.add(g.Load.LikelyAuthWall, behindSignIn)
	p.add(len(g.Load.Errors) > 0, "the entry page is unhealthy: %s", strings.Join(g.Load.Errors[:min(3, len(g.Load.Errors))], ", "))
	if g.Partial != "" {
		// The rest of the walk might have met what follows.
		return p
	}
	c := &g.Coverage
	p.add(len(c.UnusedFields) > 0, "declared field value(s) never typed: %s", strings.Join(c.UnusedFields, ", "))
	p.add(len(c.UnreachedRoutes) > 0, "expected route(s) not reached: %s", strings.Join(c.UnreachedRoutes, ", "))
	p.add(c.Share() < g.Config.MinCoverage, "coverage is below the %s asked for", words.Percent(g.Config.MinCoverage))
	return p
}

// AccountingGaps lists the states in which some control has neither an edge nor a reason to lack one.
func (g *Graph) AccountingGaps() []string {
	accounted := map[string]map[string]bool{}
	for id := range g.Nodes {
		accounted[id] = map[string]bool{}
	}
	for _, edge := range g.Edges {
		accounted[edge.From][edge.Action.Selector.Value] = true
		for _, field := range edge.Action.Filled {
			accounted[edge.From][field.Selector] = true
		}
	}
	for _, skip := range g.Coverage.Skipped {
		if controls := accounted[skip.NodeID]; controls != nil {
			controls[cmp.Or(skip.action().Selector.Value, skip.Label)] = true
		}
	}
	gaps := []string{}
	for _, node := range g.States() {
		if missing := node.InteractiveCount - len(accounted[node.ID]); missing > 0 {
			gaps = append(gaps, fmt.Sprintf("%s: %d control(s) neither walked nor skipped", node.ID, missing))
		}
	}
	return gaps
}

// SkipCount is how many controls were skipped for one reason.
type SkipCount struct {
	Reason   string   `json:"reason"`
	Count    int      `json:"count"`
	Examples []string `json:"examples"`
}

// SkipCounts sums the skipped controls by reason.
func (c *Coverage) SkipCounts() []SkipCount {
	const examples = 3
	counts := []SkipCount{}
	for _, skip := range c.Skipped {
		i := slices.IndexFunc(counts, func(count SkipCount) bool { return count.Reason == skip.Reason })
		if i < 0 {
			i, counts = len(counts), append(counts, SkipCount{Reason: skip.Reason, Examples: []string{}})
		}
		count := &counts[i]
		count.Count++
		if skip.Detail != "" && len(count.Examples) < examples && !slices.Contains(count.Examples, skip.Detail) {
			count.Examples = append(count.Examples, skip.Detail)
		}
	}
	return counts
}
