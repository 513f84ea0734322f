// Package render writes walks and diffs for people: as text, DOT or Mermaid.
package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

// page collects lines in which the app's own text cannot act on a terminal.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) {
	p.WriteString(strings.TrimRight(safetext.Terminal(fmt.Sprintf(format, args...)), " ") + "\n")
}

func (p *page) heading(format string, args ...any) {
	if p.Len() > 0 {
		p.line("")
	}
	p.line(format, args...)
}

func (p *page) list(heading string, items []string) {
	if len(items) > 0 {
		p.heading("%s (%d)", heading, len(items))
	}
	for _, item := range items {
		p.line("  • %s", item)
	}
}

// Walk is the report of a walk.
func Walk(v *graph.WalkVerdict) string {
	var p page
	p.walk(v)
	return p.String()
}

func (p *page) walk(v *graph.WalkVerdict) {
	p.list("Problems", v.Problems)
	if len(v.Findings) > 0 {
		p.heading("Findings")
	}
	for _, f := range v.Findings {
		p.line("  %-10s %s", strings.ToUpper(strings.ReplaceAll(f.Severity, "-", " ")), f.Control)
		p.line("             on %s%s — %s", f.State, elsewhere(len(f.AlsoIn)), f.Detail)
		if path := f.Edge.Menu; len(path) > 0 {
			p.line("             after %s", describe(path))
		}
	}
	p.visual("Visual findings", v.Visual)
	p.coverage(&v.Coverage)
	p.heading("%s", sentence(v.Verdict.Verdict))
	if v.GraphPath != "" {
		p.line("Graph written to %s", v.GraphPath)
	}
}

// Diff is the report of a diff.
func Diff(v *graph.DiffVerdict) string {
	var p page
	warnings := slices.Clone(v.ConfigWarnings)
	if v.VersionWarning != nil {
		warnings = append(warnings, *v.VersionWarning)
	}
	p.list("Warnings", warnings)
	if limits := v.Coverage.LimitsHit; len(limits) > 0 {
		p.heading("Budget")
		p.line("  This walk reached %s. What it did not get to is not a regression.", strings.Join(limits, " and "))
	}
	p.list("Problems", v.Problems)
	p.changes("Regressions", v.Regressions)
	p.visual("New visual findings", v.Visual)
	p.changes("Fixed", v.Fixed)
	p.changes("Other changes", v.Other)
	if len(v.Problems)+len(v.Regressions)+len(v.Visual)+len(v.Fixed)+len(v.Other) == 0 {
		p.heading("No change. Every walked interaction behaves as it did in the baseline.")
	}
	p.coverage(&v.Coverage)
	p.heading("%s", sentence(v.Verdict.Verdict))
	return p.String()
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
			result := edge.Outcome.Kind
			if edge.To != nil && *edge.To != node.ID {
				result += " to " + g.Nodes[*edge.To].Describe()
			}
			if edge.Outcome.Benign {
				result += ": " + edge.Outcome.Note
			}
			if edge.InferredFrom != "" {
				result += " (inferred)"
			}
			p.line("  %s → %s", describe(append(slices.Clone(edge.Menu), edge.Action)), result)
		}
	}
	v := graph.Judge(g, func(analyze.Severity) bool { return true })
	p.walk(&v)
	return p.String()
}

func describe(path []graph.Action) string {
	names := make([]string, len(path))
	for i := range path {
		names[i] = path[i].Describe()
	}
	return strings.Join(names, " › ")
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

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

func (p *page) coverage(c *graph.CoverageSummary) {
	held, sent := safety.Lines(c.Writes)
	p.list("Writes sent", sent)
	p.list("Writes held back", held)
	if len(held) > 0 {
		p.line("  If one only reads, name it with --safe-requests 'METHOD /path'.")
	}
	p.heading("Coverage")
	p.line("  %d interaction(s) walked in %d state(s)", c.Walked, c.States)
	if c.Inferred > 0 {
		p.line("  %d more inferred: shared navigation, tried in another state", c.Inferred)
	}
	p.heading("Not covered")
	p.line("  %d control(s) discovered but not walked", c.Unwalked)
	for _, skip := range c.Skipped {
		p.line("  %d skipped (%s)", skip.Count, skip.Reason)
	}
	if c.Unjudged > 0 {
		p.line("  %d tried but not judged, beside a canvas that is redrawn all the time", c.Unjudged)
	}
	for _, limit := range c.LimitsHit {
		p.line("  stopped at %s", limit)
	}
	for _, route := range c.UnreachedRoutes {
		p.line("  expected route not reached: %s", route)
	}
	for _, gap := range c.AccountingGaps {
		p.line("  %s", gap)
	}
	p.line("  %s", c.Note)
	p.list("Declared field values never typed", c.UnusedFields)
}
