// Package store lays out runs, their captures and their analyses on disk:
//
//	runs/RUN/run.json
//	runs/RUN/captures/CAPTURE/
//	runs/RUN/analyses/ANALYSIS/
//	runs/RUN/comparisons/COMPARISON.json
//
// Everything appears by rename and nothing is shared between runs, so no
// process waits for another but Prune and JoinShards, and stores merge by copying runs together.
package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// DefaultDir is the store of the current folder.
const DefaultDir = ".pagereel"

// Store is a folder of runs. It need not exist until a run is created.
type Store struct{ Dir string }

const (
	runsFolder  = "runs"
	cacheFolder = "cache"
)

// cacheEntries are what pagereel keeps under cache/. All can be made again.
var cacheEntries = []string{"sql", "crops", "demo-graph.json"}

func (s Store) runsDir() string { return filepath.Join(s.Dir, runsFolder) }

// RunIDs lists the runs, oldest first.
func (s Store) RunIDs() ([]string, error) { return folders(s.runsDir()) }

// Runs reads every run, oldest first. The error names those that could not be
// read; the others are still returned.
func (s Store) Runs() ([]*Run, error) {
	ids, err := s.RunIDs()
	var runs []*Run
	for _, id := range ids {
		dir := filepath.Join(s.runsDir(), id)
		run, openErr := readRun(dir)
		if openErr != nil && isGone(dir) {
			continue // pruned since the listing
		}
		if err = errors.Join(err, openErr); openErr == nil {
			runs = append(runs, run)
		}
	}
	return runs, err
}

// Latest opens the newest run.
func (s Store) Latest() (*Run, error) {
	ids, err := s.RunIDs()
	if err != nil {
		return nil, err
	}
	if len(ids) == 0 {
		return nil, fmt.Errorf("the store %s has no runs; record one with `pagereel scan URL`, or name another store with --store", s.Dir)
	}
	return OpenRun(filepath.Join(s.runsDir(), ids[len(ids)-1]))
}

// Find opens the run that ref names: "latest", an id, the start or end of only
// one id, a tag as NAME=VALUE, or the path of a run's folder.
func (s Store) Find(ref string) (*Run, error) {
	if ref == "latest" {
		return s.Latest()
	}
	if IsRun(ref) {
		return OpenRun(ref)
	}
	if name, value, isTag := strings.Cut(ref, "="); isTag {
		return s.tagged(name, value)
	}
	ids, err := s.RunIDs()
	if err != nil {
		return nil, err
	}
	ids = slices.DeleteFunc(ids, func(id string) bool { return !strings.HasPrefix(id, ref) && !strings.HasSuffix(id, ref) })
	switch len(ids) {
	case 0:
		return nil, fmt.Errorf("%q is not a run in %s, nor the folder of a run or capture; `pagereel runs` lists the runs", ref, s.Dir)
	case 1:
		return OpenRun(filepath.Join(s.runsDir(), ids[0]))
	}
	return nil, fmt.Errorf("%q fits %d runs in %s; give more of the id", ref, len(ids), s.Dir)
}

// tagged opens the newest complete run that has a tag.
func (s Store) tagged(name, value string) (*Run, error) {
	runs, unreadable := s.Runs()
	runs = slices.DeleteFunc(runs, func(run *Run) bool {
		has, isSet := run.Tags[name]
		return !isSet || has != value
	})
	for _, run := range slices.Backward(runs) {
		if run.Complete {
			return run, run.Hold()
		}
	}
	if len(runs) > 0 {
		return nil, fmt.Errorf("no run tagged %s=%s in %s is complete; finish %s with --resume, or name it by that id", name, value, s.Dir, runs[len(runs)-1].ID)
	}
	return nil, errors.Join(fmt.Errorf("no run in %s is tagged %s=%s; `pagereel runs` lists the runs and their tags", s.Dir, name, value), unreadable)
}

// Holds reports whether a run lies in the store.
func (s Store) Holds(run *Run) bool {
	here, hereErr := os.Stat(filepath.Join(s.runsDir(), run.ID))
	there, thereErr := os.Stat(run.Dir)
	return hereErr == nil && thereErr == nil && os.SameFile(here, there)
}

func isGone(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// newID returns an id that sorts by time.
func newID(now time.Time) string { return idAt(now, strings.ToLower(rand.Text()[:5])) }

func idAt(start time.Time, suffix string) string {
	return strings.Replace(start.UTC().Format("20060102-150405.000"), ".", "-", 1) + "-" + suffix
}

// folders lists the finished folders in dir by name; none when dir does not exist.
func folders(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names, err
}
