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
	if judged.NotMeasured != "" && len(judged.Statuses) == 0 {
		return nil, errors.New(judged.NotMeasured)
	}
	g.SetAnalysis(judged.Findings, judged.NotMeasured)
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

// SaveBaseline writes the graph to path, unless the walk ended early or saw less
// than the one that is there. Then it returns why. With replace it always writes.
func (w *Walked) SaveBaseline(path string, replace bool) (kept string, err error) {
	old, err := graph.Load(path)
	switch {
	case replace:
	case w.Graph.Partial != "":
		kept = "the walk ended early"
	case err == nil:
		kept = w.Graph.SawLess(old)
	}
	if kept != "" {
		return kept, nil
	}
	return "", w.Graph.Save(path)
}

// Complete adds to a verdict on the walk what its graph does not hold.
func (w *Walked) Complete(v *graph.Verdict) {
	v.Run = w.Run
	v.AddFailedChecks(w.FailedChecks)
}
