package result

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

// Walk is one walk of a run.
type Walk struct {
	View   *View
	Graph  *graph.Graph
	Broken []*graph.BrokenControl
	// Diff is set once the walk has been compared with an earlier one.
	Diff *Diff
	// SavedTo is the file that the graph was written to, and NotSaved says why it was not.
	SavedTo, NotSaved string
}

// Problems lists what the walk did not see, and what fails it without being a finding.
func (w *Walk) Problems() []string {
	return append(append([]string{}, w.Graph.Unseen()...), w.Graph.Unmet()...)
}

// OfGraph is the run of a walk of which only the graph is at hand.
func OfGraph(g *graph.Graph) *Run {
	c := collector{Capture: Capture{URL: g.BaseURL, Profile: g.Config.Profile}}
	run := &Run{Views: []*View{c.view()}}
	c.addWalk(run, run.Views[0], g)
	return run
}

func (c collector) addRecordedWalk(run *Run, view *View) error {
	reader, err := format.Open(c.Dir)
	if err != nil {
		return err
	}
	g, err := graph.FromCapture(reader)
	if err != nil {
		return err
	}
	g.SetAnalysis(c.Findings, c.NotMeasured)
	c.addWalk(run, view, g)
	return nil
}

// addWalk adds a walk's graph, its broken controls and its visual findings to the run.
func (c collector) addWalk(run *Run, view *View, g *graph.Graph) {
	w := &Walk{View: view, Broken: g.BrokenControls()}
	w.setGraph(g)
	run.Walks = append(run.Walks, w)
	for _, control := range w.Broken {
		f := walkFinding(control.ID, control.Outcome.Kind, view)
		f.URL, f.Capture, f.Visit = control.State.URL, c.ID, control.Visit
		f.Selector, f.Elements = control.Action.Selector.Value, []string{control.Action.Selector.Value}
		f.Target = control.Action.Describe()
		f.Message = f.Target + ": " + control.Outcome.Note
		run.Findings = append(run.Findings, Entry{Finding: f, View: view, Page: c.page(f.URL), Control: control, Command: c.walkCommand(g.Config)})
	}
	for _, f := range g.Visual {
		// Steps came from JSON, so they go back to it.
		steps, _ := json.Marshal(f.Steps)
		entry := c.entry(view, f.Finding, steps)
		if g.Config.StepsFile != "" {
			// The path starts where that file's steps lead, and a scan takes only one list of steps.
			entry.Command = c.walkCommand(g.Config)
		}
		run.Findings = append(run.Findings, entry)
	}
	view.Tried = tried(g)
	view.Statuses = append(slices.Clone(view.Statuses), w.status(walk.Error), w.status(walk.NoEffect))
}

func (w *Walk) setGraph(g *graph.Graph) {
	w.Graph, w.View.NotMeasured = g, strings.Join(g.Unseen(), "; ")
}

// walkFinding starts a finding that comes from a graph and not from a check.
func walkFinding(id, kind string, view *View) analyze.Finding {
	severity := analyze.High
	if kind == walk.NoEffect {
		severity = analyze.Medium
	}
	return analyze.Finding{
		ID: id, Kind: kind, Severity: severity, Profile: view.Profile,
		Elements: []string{}, Count: 1, Measured: map[string]any{}, Basis: "measured", State: "rest",
	}
}

// count is how many of the broken controls have an outcome.
func (w *Walk) count(outcome string) (count int) {
	for _, control := range w.Broken {
		if control.Outcome.Kind == outcome {
			count++
		}
	}
	return count
}

// status accounts for an outcome as if a check had looked for it.
func (w *Walk) status(outcome string) analyze.Status {
	status := analyze.Status{Check: outcome, Outcome: analyze.Clean, Judged: w.Graph.Coverage.EdgesWalked}
	if w.count(outcome) > 0 {
		status.Outcome = analyze.Found
	} else if status.Judged == 0 {
		status.Outcome = analyze.Abstained
	}
	return status
}

// tried returns the controls that a walk tried, or nil if it got to all that it found.
func tried(g *graph.Graph) map[string]bool {
	if g.Coverage.LimitHit == nil && !slices.ContainsFunc(g.Coverage.Skipped, func(s graph.Skip) bool { return walk.RanOut(s.Reason) }) {
		return nil
	}
	controls := map[string]bool{}
	for _, edge := range g.Edges {
		controls[edge.Action.Describe()] = true
	}
	for _, skip := range g.Coverage.Skipped {
		if walk.RanOut(skip.Reason) {
			// One of that name is left, and may be the broken one.
			delete(controls, skip.Label)
		}
	}
	return controls
}

// Gaps says what was left unwalked, and why.
func (w *Walk) Gaps() []string {
	gaps := []string{}
	for _, skip := range w.Graph.Coverage.SkipCounts() {
		gap := words.Count(skip.Count, "control") + " skipped: " + walk.SkipSentence(skip.Reason)
		if names := w.skipped(skip.Reason); len(names) > 0 {
			gap += " (" + strings.Join(names, ", ") + ")"
		}
		gaps = append(gaps, gap)
	}
	for _, limit := range w.Graph.Coverage.LimitsHit {
		gaps = append(gaps, "the walk reached "+walk.LimitWords(limit))
	}
	return gaps
}

// skipped names the first few controls that were skipped for a reason.
func (w *Walk) skipped(reason string) (names []string) {
	const shown = 3
	for _, skip := range w.Graph.Coverage.Skipped {
		name := words.Clip(skip.Label, 40)
		if skip.Reason != reason || name == "" || slices.Contains(names, name) {
			continue
		}
		if len(names) == shown {
			return append(names, "…")
		}
		names = append(names, name)
	}
	return names
}
