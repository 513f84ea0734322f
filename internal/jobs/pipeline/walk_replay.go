package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

// ReplayWalk classifies a recorded walk and runs the visual checks on its states. It needs no browser.
func (j *Judge) ReplayWalk(ctx context.Context, run *store.Run, dir string, save bool) (*result.Run, error) {
	replayed, err := j.Replay(ctx, []Selection{{Run: run, Dirs: []string{dir}}}, save)
	if err != nil {
		return nil, err
	}
	if judged := replayed.Captures[0]; judged.NotMeasured != "" && len(judged.Statuses) == 0 {
		return nil, errors.New(judged.NotMeasured)
	} else if !judged.Walk {
		return nil, fmt.Errorf("%s is a scan, not a walk", dir)
	}
	walked := replayed.Run()
	if len(walked.Walks) == 0 {
		return nil, errors.New(walked.Views[0].NotMeasured)
	}
	return walked, nil
}

// OpenWalk reads a graph.json, or judges the run or capture that ref names.
func (j *Judge) OpenWalk(ctx context.Context, s store.Store, ref string) (*result.Run, error) {
	if info, err := os.Stat(ref); (err == nil && !info.IsDir()) || (err != nil && filepath.Ext(ref) == ".json") {
		g, err := graph.Load(ref)
		if err != nil {
			return nil, err
		}
		return result.OfGraph(g), nil
	}
	selections, err := Select(s, []string{ref})
	if err != nil {
		return nil, err
	}
	if len(selections[0].Dirs) != 1 {
		return nil, fmt.Errorf("%s is not a walk", ref)
	}
	return j.ReplayWalk(ctx, selections[0].Run, selections[0].Dirs[0], false)
}

// SaveBaseline writes a walk's graph to path, unless the walk ended early or saw
// less than the one that is there. With replace it always writes.
func SaveBaseline(w *result.Walk, path string, replace bool) error {
	old, err := graph.Load(path)
	why := ""
	switch {
	case replace:
	case w.Graph.Partial != "":
		why = "the walk ended early"
	case err == nil:
		why = w.Graph.SawLess(old)
	}
	if why != "" {
		w.NotSaved = fmt.Sprintf("%s was left as it was, since %s; --replace writes it all the same", path, why)
		return nil
	}
	w.SavedTo = path
	return w.Graph.Save(path)
}
