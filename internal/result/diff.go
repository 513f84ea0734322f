package result

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

// Diff is what changed since an earlier walk.
type Diff struct {
	graph.Diff
	Baseline *graph.Graph
	// ConfigWarnings names the settings in which the two walks differ.
	ConfigWarnings []string
}

func (w *Walk) compare(baseline *graph.Graph) {
	if w.Graph.Load.LikelyAuthWall && !baseline.Load.LikelyAuthWall {
		// The baseline shows that it is the app that was asked for.
		walled := *w.Graph
		walled.Load.TurnedAway = true
		w.setGraph(&walled)
	}
	w.Diff = &Diff{graph.Compare(baseline, w.Graph), baseline, graph.ConfigWarnings(&baseline.Config, &w.Graph.Config)}
	if load := w.Graph.Load; load.Starved != "" || load.TurnedAway {
		// What is missing may only have been kept from the walk.
		w.Diff.Regressions = slices.DeleteFunc(w.Diff.Regressions, func(c graph.Change) bool {
			return load.TurnedAway || c.Kind == graph.BrokenScreen || !hasBrokenOutcome(c)
		})
	}
}

func hasBrokenOutcome(c graph.Change) bool {
	return c.Outcome == walk.NoEffect || c.Outcome == walk.Error
}

// showsInOneWalk reports whether the later walk, taken alone, has a finding for a regression.
func showsInOneWalk(c graph.Change) bool {
	return hasBrokenOutcome(c) && c.Kind != graph.FailedRequest && c.Kind != graph.BrokenScreen
}

func (w *Walk) regression(change graph.Change) Entry {
	kind := graph.Gone
	if showsInOneWalk(change) {
		kind = change.Outcome
	}
	f := walkFinding(fmt.Sprintf("%.6x", sha256.Sum256([]byte(change.Summary))), kind, w.View)
	f.Target, f.Message = change.Summary, cmp.Or(change.Detail, change.Summary)
	return Entry{Finding: f, View: w.View, Page: w.View.Page, Change: &change, Status: New}
}

// KeepRegressions makes the findings of a run of one walk those that a baseline lacks.
func (r *Run) KeepRegressions(baseline *graph.Graph) {
	w := r.Walks[0]
	w.compare(baseline)
	var findings []Entry
	for _, change := range w.Diff.Regressions {
		findings = append(findings, w.regression(change))
	}
	for _, f := range r.Findings {
		same := func(v graph.Visual) bool { return f.Control == nil && v.ID == f.ID }
		if !slices.ContainsFunc(w.Diff.Visual, same) {
			continue
		}
		if f.Status = New; slices.ContainsFunc(w.Diff.Unjudged, same) {
			f.Status = Unjudged
		}
		findings = append(findings, f)
	}
	r.Findings, r.Notices = findings, append(r.Notices, w.Diff.ConfigWarnings...)
}

// AddRegressions adds what a walk lost since an earlier one and no finding
// shows: controls, states, answers and content that are gone. Runs that are not one walk each are left alone.
func (r *Run) AddRegressions(earlier *Run) {
	w := r.OnlyWalk()
	if w == nil || len(earlier.Walks) != 1 {
		return
	}
	w.compare(earlier.Walks[0].Graph)
	gone := analyze.Status{Check: graph.Gone, Outcome: analyze.Clean, Judged: len(w.Diff.Baseline.Edges)}
	for _, change := range w.Diff.Regressions {
		if !showsInOneWalk(change) {
			gone.Outcome = analyze.Found
		}
		// The control that cuts a state off has a finding already, and the state has none.
		if !showsInOneWalk(change) || change.Kind == graph.MissingState {
			r.Findings = append(r.Findings, w.regression(change))
		}
	}
	w.View.Statuses, r.Notices = append(w.View.Statuses, gone), append(r.Notices, w.Diff.ConfigWarnings...)
}
