package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

func (p *page) walk(run *result.Run, w *result.Walk) {
	p.list("Problems", w.Problems())
	if len(w.Broken) > 0 {
		p.heading("Findings")
	}
	for _, c := range w.Broken {
		p.line("  %-10s %s", strings.ToUpper(strings.ReplaceAll(c.Outcome.Kind, "-", " ")), c.Action.Describe())
		p.line("             on %s%s — %s", c.Route(), elsewhere(len(c.AlsoIn)), c.Outcome.Note)
		if len(c.Menu) > 0 {
			p.line("             after %s", describe(c.Menu))
		}
	}
	p.visual("Visual findings", w.Graph.Visual)
	p.coverage(w)
	p.heading("%s", sentence(run.Verdict()))
	if w.SavedTo != "" {
		p.line("Graph written to %s", w.SavedTo)
	}
}

func (p *page) diff(run *result.Run, w *result.Walk) {
	d, problems := w.Diff, w.Problems()
	warnings := slices.Clone(d.ConfigWarnings)
	if warning := graph.VersionWarning(d.Baseline, w.Graph); warning != "" {
		warnings = append(warnings, warning)
	}
	p.list("Warnings", warnings)
	if limits := w.Graph.Coverage.LimitsHit; len(limits) > 0 {
		p.heading("Budget")
		for _, limit := range limits {
			p.line("  This walk reached %s.", walk.LimitWords(limit))
		}
		p.line("  What it did not get to is not a regression.")
	}
	p.list("Problems", problems)
	p.changes("Regressions", d.Regressions)
	p.visual("New visual findings", d.Visual)
	p.changes("Fixed", d.Fixed)
	p.changes("Other changes", d.Other)
	if len(problems)+len(d.Regressions)+len(d.Visual)+len(d.Fixed)+len(d.Other) == 0 {
		p.heading("No change. Every walked interaction behaves as it did in the baseline.")
	}
	p.coverage(w)
	p.heading("%s", sentence(run.Verdict()))
}

// Graph lists a stored walk's states and edges, and then its report.
func Graph(g *graph.Graph) string {
	var p page
	p.line("%s, walked %s by %s", g.BaseURL, g.WalkedAt, g.Maker())
	for _, node := range g.States() {
		p.heading("%s", node.Describe())
		for _, edge := range g.Edges {
			if edge.From != node.ID {
				continue
			}
			outcome := edge.Outcome.Kind
			if edge.To != nil && *edge.To != node.ID {
				outcome += " to " + g.Nodes[*edge.To].Describe()
			}
			if edge.Outcome.Benign {
				outcome += ": " + edge.Outcome.Note
			}
			if edge.InferredFrom != "" {
				outcome += " (inferred)"
			}
			p.line("  %s → %s", describe(append(slices.Clone(edge.Menu), edge.Action)), outcome)
		}
	}
	run := result.OfGraph(g)
	p.walk(run, run.Walks[0])
	return p.String()
}

func describe(path []graph.Action) string {
	names := make([]string, len(path))
	for i := range path {
		names[i] = path[i].Describe()
	}
	return strings.Join(names, " › ")
}

func elsewhere(count int) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(" (and in %d other state(s))", count)
}

func (p *page) changes(heading string, changes []graph.Change) {
	if len(changes) > 0 {
		p.heading("%s (%d)", heading, len(changes))
	}
	for _, change := range changes {
		p.line("  • %s%s", change.Summary, elsewhere(change.AlsoIn))
		if change.Detail != "" {
			p.line("    %s", change.Detail)
		}
	}
}

func (p *page) visual(heading string, findings []graph.Visual) {
	if len(findings) > 0 {
		p.heading("%s (%d)", heading, len(findings))
	}
	for _, f := range findings {
		p.line("  %-10s %s  %s", strings.ToUpper(string(f.Severity)), f.Kind, f.Selector)
		p.line("             on %s — %s", walk.Route(f.URL), f.Message)
	}
}

func (p *page) coverage(w *result.Walk) {
	g, c := w.Graph, &w.Graph.Coverage
	held, sent := safety.Lines(c.Writes)
	p.list("Writes sent", sent)
	p.list("Writes held back", held)
	if len(held) > 0 {
		p.line("  If one only reads, name it with --safe-requests 'METHOD /path'.")
	}
	p.heading("Coverage")
	p.line("  %d interaction(s) walked in %d state(s)", c.EdgesWalked, c.StatesFound)
	if c.EdgesInferred > 0 {
		p.line("  %d more inferred: shared navigation, tried in another state", c.EdgesInferred)
	}
	p.heading("Not walked")
	p.line("  %d control(s) discovered but not walked", c.EdgesUnwalked)
	for _, gap := range w.Gaps() {
		p.line("  %s", gap)
	}
	if c.EdgesUnjudged > 0 {
		p.line("  %d tried but not judged, beside a canvas that is redrawn all the time", c.EdgesUnjudged)
	}
	for _, route := range c.UnreachedRoutes {
		p.line("  expected route not reached: %s", route)
	}
	for _, gap := range g.AccountingGaps() {
		p.line("  %s", gap)
	}
	p.line("  %s", graph.CoverageNote)
	p.list("Declared field values never typed", c.UnusedFields)
}
