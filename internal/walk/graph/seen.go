package graph

import (
	"cmp"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/walk"
)

// buildSeen is Build for as long as the walk had its app. Partial says why it lost it.
func buildSeen(rec *walk.Recording) *Graph {
	seen, lost := rec.Seen()
	g := Build(seen)
	g.Partial, g.Load.UnmatchedFaults = lost, rec.UnmatchedFaults()
	return g
}

// SetAnalysis attaches what the checks made of the walk's capture: their findings
// in the states that the graph holds, and why a state could not be measured, if one could not.
func (g *Graph) SetAnalysis(findings []analyze.Finding, notMeasured string) {
	g.Load.Starved = notMeasured
	g.SetVisual(slices.DeleteFunc(slices.Clone(findings), func(f analyze.Finding) bool {
		_, known := g.Visits[f.Visit]
		return g.Load.TurnedAway || (g.Partial != "" && !known)
	}))
}

// SawLess says why the walk must not replace an earlier one as the baseline, or is
// "". A walk that is smaller because its app is may replace it.
func (g *Graph) SawLess(old *Graph) string {
	reachedApp := func(g *Graph) bool { return g.Load.Healthy() && !g.Load.LikelyAuthWall }
	if len(g.Unseen()) > 0 {
		return "the walk did not see the whole app"
	}
	// An app that has a fault on every load must still be able to move its baseline on.
	if !reachedApp(g) && (reachedApp(old) || g.Coverage.EdgesWalked == 0 || g.Load.LikelyAuthWall != old.Load.LikelyAuthWall) {
		return "the walk did not get past the entry page in good health"
	}
	if len(g.Edges) >= len(old.Edges) && len(g.Nodes) >= len(old.Nodes) {
		return ""
	}
	return cmp.Or(narrowing(old.Inherit(g.BaseURL), g.Config), g.obstacle(old))
}

// narrowing names a setting that lets a walk see less than an earlier one.
func narrowing(was, now walk.Settings) string {
	switch {
	case now.MaxActions < was.MaxActions, now.MaxStates < was.MaxStates, now.MaxDepth < was.MaxDepth:
		return "the walk had a smaller budget, and saw less"
	case was.StorageState != "" && now.StorageState == "":
		return "the walk had no --storage-state, and saw less"
	case was.FillForms && !now.FillForms:
		return "the walk had no --fill-forms, and saw less"
	case was.AllowWrites && !now.AllowWrites && !now.FillForms:
		return "the walk had no --allow-writes, and saw less"
	case len(now.FailRequests) > len(was.FailRequests):
		return "the walk broke requests on purpose, and saw less"
	}
	return ""
}

// obstacle says what, other than a smaller app, kept the walk from part of an earlier one.
func (g *Graph) obstacle(old *Graph) string {
	diff := Compare(old, g)
	switch {
	case g.Coverage.LimitHit == nil && slices.ContainsFunc(diff.Other, func(c Change) bool { return c.Kind == NotReached }):
		return "the walk could not get back to controls that the baseline holds"
	case slices.ContainsFunc(diff.Regressions, func(c Change) bool { return c.Kind == "missing-state" && c.Outcome == walk.Error }):
		return "a control that now fails kept the walk from states that the baseline holds"
	case slices.ContainsFunc(diff.Visual, func(f Visual) bool { return HidesPage(f.Kind) }),
		slices.ContainsFunc(diff.Regressions, func(c Change) bool { return c.Kind == BrokenScreen }):
		return "a page that the baseline holds has crashed or is blank"
	}
	return ""
}

// HidesPage reports whether a finding of this kind means that the page's own content was not there to be judged.
func HidesPage(kind string) bool { return kind == "app-crashed" || kind == "page-blank" }
