package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/verdict"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

// Walked is a judged walk.
type Walked struct {
	Graph *graph.Graph
	// Run is the id of the run that holds it, if one does.
	Run string
	// FailedChecks counts the visual checks that failed to run, by name.
	FailedChecks map[string]int
}

// ReplayWalk classifies a recorded walk and runs the visual checks on its states. It needs no browser.
func (j *Judge) ReplayWalk(ctx context.Context, selection Selection, save bool) (*Walked, error) {
	reader, err := format.Open(selection.Dirs[0])
	if err != nil {
		return nil, err
	}
	g, err := graph.FromCapture(reader)
	if err != nil {
		return nil, err
	}
	replayed, err := j.Replay(ctx, []Selection{selection}, save)
	if err != nil {
		return nil, err
	}
	judged := replayed.Captures[0]
	if judged.NotMeasured != "" {
		return nil, errors.New(judged.NotMeasured)
	}
	g.SetVisual(judged.Findings)
	walked := &Walked{Graph: g, FailedChecks: map[string]int{}}
	if selection.Run != nil {
		walked.Run = selection.Run.ID
	}
	for _, status := range judged.Statuses {
		if status.Outcome == analyze.Failed {
			walked.FailedChecks[status.Check]++
		}
	}
	return walked, nil
}

// OpenWalk reads a graph.json, or judges the run or capture that ref names.
func (j *Judge) OpenWalk(ctx context.Context, s store.Store, ref string) (*Walked, error) {
	if info, err := os.Stat(ref); err == nil && !info.IsDir() || err != nil && filepath.Ext(ref) == ".json" {
		g, err := graph.Load(ref)
		return &Walked{Graph: g}, err
	}
	selections, err := Select(s, []string{ref})
	if err != nil {
		return nil, err
	}
	if len(selections[0].Dirs) != 1 {
		return nil, fmt.Errorf("%s is not a walk", ref)
	}
	return j.ReplayWalk(ctx, selections[0], false)
}

// SaveBaseline writes the graph to path, unless the walk failed and would replace a better one. It reports whether it did.
func (w *Walked) SaveBaseline(path string) (bool, error) {
	reachedApp := func(g *graph.Graph) bool { return g.Load.Healthy() && !g.Load.LikelyAuthWall }
	if w.Graph.Partial != "" {
		return false, nil
	}
	// An app that has a fault on every load must still be able to move its baseline on.
	if old, err := graph.Load(path); err == nil && !reachedApp(w.Graph) &&
		(reachedApp(old) || w.Graph.Coverage.EdgesWalked == 0 || w.Graph.Load.LikelyAuthWall != old.Load.LikelyAuthWall) {
		return false, nil
	}
	return true, w.Graph.Save(path)
}

// Conclude completes a verdict on the walk, and returns its exit code.
func (w *Walked) Conclude(v *graph.Verdict, found bool) int {
	v.Run, v.Coverage.FailedChecks = w.Run, w.FailedChecks
	if len(w.FailedChecks) > 0 {
		v.Verdict += fmt.Sprintf("; %d visual check(s) failed to run", len(w.FailedChecks))
	}
	switch {
	case (w.Graph.Partial != "" || v.OK && len(w.FailedChecks) > 0) && !found:
		v.OK = false
		return verdict.ExitError
	case !v.OK:
		return verdict.ExitFindings
	}
	return verdict.ExitClean
}
