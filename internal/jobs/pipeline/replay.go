package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/store"
)

// Selection is some captures of one run, or captures that belong to none.
type Selection struct {
	// Run is nil for a capture that was copied out of its store.
	Run  *store.Run
	Dirs []string
	// Whole is true when the run was named, and not captures of it.
	Whole bool
}

// Select resolves the arguments of a replay: run ids, tags, run folders, capture
// folders, or folders of captures. With none it selects the store's latest run.
func Select(s store.Store, refs []string) ([]Selection, error) {
	if len(refs) == 0 {
		refs = []string{"latest"}
	}
	var selections []Selection
	for _, ref := range refs {
		selection, err := selectOne(s, ref)
		if err != nil {
			return nil, err
		}
		if n := len(selections) - 1; n >= 0 && selection.Run != nil && selections[n].Run != nil && selections[n].Run.ID == selection.Run.ID {
			selections[n].Dirs = append(selections[n].Dirs, selection.Dirs...)
		} else {
			selections = append(selections, selection)
		}
	}
	return selections, nil
}

func selectOne(s store.Store, ref string) (Selection, error) {
	if dirs := capturesAt(ref); len(dirs) > 0 {
		selection, err := Selection{Dirs: dirs}, error(nil)
		if owner := filepath.Join(dirs[0], "..", ".."); store.IsRun(owner) {
			selection.Run, err = store.OpenRun(owner)
		}
		return selection, err
	}
	run, err := s.Find(ref)
	if err != nil {
		return Selection{}, err
	}
	dirs, err := run.Captures()
	if err == nil && len(dirs) == 0 {
		err = fmt.Errorf("the run %s holds no capture; `pagereel runs` lists the others", run.ID)
	}
	return Selection{run, dirs, true}, err
}

// IsRecording reports whether path is a folder that Select takes.
func IsRecording(path string) bool { return store.IsRun(path) || len(capturesAt(path)) > 0 }

// capturesAt returns path if it is a capture, or else the captures directly in it.
// A folder of tables whose manifest is lost counts, so that it is reported.
func capturesAt(path string) []string {
	isCapture := func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, format.Snapshots.File()))
		return store.IsCapture(dir) || err == nil
	}
	if isCapture(path) {
		return []string{path}
	}
	entries, _ := os.ReadDir(path)
	var dirs []string
	for _, entry := range entries {
		if dir := filepath.Join(path, entry.Name()); entry.Name()[0] != '.' && isCapture(dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// Replayed is the outcome of a replay.
type Replayed struct {
	result.Analysis
	// Analyses are those that were stored, one for each run.
	Analyses []*store.Analysis
	// SaveErr says why an analysis could not be stored, as in a read-only store. The result stands.
	SaveErr error

	config analyze.Config
}

// Run is the result that the gate and the formats work on.
func (r *Replayed) Run() *result.Run { return result.Collect(&r.Analysis, r.config) }

// Replay analyzes the selections, and with save stores an analysis in each of their runs.
func (j *Judge) Replay(ctx context.Context, selections []Selection, save bool) (*Replayed, error) {
	defer RelaxGC()()
	replayed := &Replayed{config: j.judging.Config}
	for _, selection := range selections {
		if err := j.replayOne(ctx, selection, save && selection.Run != nil, replayed); err != nil {
			return nil, err
		}
		if run := selection.Run; run != nil {
			replayed.Runs = append(replayed.Runs, run.ID)
			if selection.Whole && !run.Complete {
				replayed.Partial = append(replayed.Partial, run.ID)
			}
			if selection.Whole && run.TestsFailed {
				replayed.Failing = append(replayed.Failing, run.ID)
			}
			replayed.AddLeftOut(run.LeftOut)
			if len(selections) == 1 && selection.Whole && run.Complete {
				replayed.Crawl = run.Tags[crawlTag]
			}
		}
	}
	return replayed, nil
}

func (j *Judge) replayOne(ctx context.Context, selection Selection, save bool, into *Replayed) error {
	var saving *saver
	if save {
		saving = j.startSaving(selection.Run)
		defer saving.Discard()
	}
	linked := signInLinksOf(selection)
	err := j.eachFolded(ctx, selection.Run, slices.Compact(selection.Dirs), func(c result.Capture) {
		if c.NotMeasured != "" && slices.Contains(linked(), c.URL) {
			c = j.judge(c.Dir, true)
		}
		if save {
			saving.add(c)
		}
		if j.judging.Brief {
			into.AddBriefly(c)
		} else {
			into.Captures = append(into.Captures, c)
		}
	})
	if err != nil || !save {
		return err
	}
	analysis, err := saving.finish()
	if into.SaveErr = errors.Join(into.SaveErr, err); err == nil {
		into.Analyses = append(into.Analyses, analysis)
	}
	return nil
}
