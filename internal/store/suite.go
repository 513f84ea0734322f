package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
)

// ShardTag says, as I/N, which part of a suite a run is.
const ShardTag = "shard"

// suitePlan is the Plan of every Shared run.
const suitePlan = "suite"

// Shared names the run that the workers of a test suite record into. Each must give the same values.
type Shared struct {
	Kind      string
	StartedAt time.Time
	// Suffix ends the run's id.
	Suffix string
	Tags   map[string]string
}

// Find opens the run; nil if no process has started it.
func (shared Shared) Find(s Store) (*Run, error) {
	if dir := filepath.Join(s.runsDir(), idAt(shared.StartedAt, shared.Suffix)); IsRun(dir) {
		return OpenRun(dir)
	}
	return nil, nil
}

// Join opens the run, and starts it if no other process has.
func (shared Shared) Join(s Store) (*Run, error) {
	started, failure := s.start(&Run{
		ID: idAt(shared.StartedAt, shared.Suffix), Kind: shared.Kind, StartedAt: shared.StartedAt.UTC(), Tags: shared.Tags, Plan: suitePlan,
	})
	if failure == nil {
		return started, nil
	}
	if run, err := shared.Find(s); run != nil {
		return run, err
	}
	return nil, failure
}

// Discard removes the captures whose names start with prefix.
func (r *Run) Discard(prefix string) error {
	dirs, err := r.Captures()
	for _, dir := range dirs {
		if strings.HasPrefix(filepath.Base(dir), prefix) {
			err = errors.Join(err, Remove(dir))
		}
	}
	return err
}

// Remove takes away the capture in dir, if there is one. It renames it first, so that a kill cannot leave half of it.
func Remove(dir string) error {
	if !IsCapture(dir) {
		return nil
	}
	aside := filepath.Join(filepath.Dir(dir), atomicfile.ScratchPrefix+filepath.Base(dir))
	return errors.Join(os.Rename(dir, aside), os.RemoveAll(aside))
}

// JoinShards makes one run of the latest complete run of each shard, for every suite
// that has them all in the store, and returns the runs that it made. Unless anyOrder is set, it passes
// over a suite in which a shard had ended before an earlier one began: that may be left from another version.
func (s Store) JoinShards(ctx context.Context, anyOrder bool) (joined []*Run, err error) {
	lock, err := awaitLock(ctx, s.runsDir(), exclusive)
	if err != nil {
		return nil, err
	}
	defer func() { _ = lock.Close() }()
	for _, parts := range s.Shards() {
		if slices.Contains(parts, nil) || (!anyOrder && !ranInOrder(parts)) {
			continue
		}
		whole, err := joinRuns(parts)
		if err != nil {
			return joined, err
		}
		joined = append(joined, whole)
	}
	return joined, nil
}

func ranInOrder(parts []*Run) bool {
	var begun time.Time
	for _, part := range parts {
		if part.EndedAt.Before(begun) {
			return false
		}
		if part.StartedAt.After(begun) {
			begun = part.StartedAt
		}
	}
	return true
}

// Shards lists, for each suite that is still in parts, the latest complete run of each; nil for a part that is missing.
func (s Store) Shards() (suites [][]*Run) {
	const mostShards = 10_000
	// A run that cannot be read is a missing part.
	runs, _ := s.Runs()
	parts := map[string][]*Run{}
	for _, run := range runs {
		var index, of int
		_, _ = fmt.Sscanf(run.Tags[ShardTag], "%d/%d", &index, &of)
		if !run.Complete || run.Plan != suitePlan || index < 1 || index > of || of > mostShards {
			continue
		}
		tags := maps.Clone(run.Tags)
		delete(tags, ShardTag)
		suite := fmt.Sprint(of, tags)
		if parts[suite] == nil {
			parts[suite] = make([]*Run, of)
		}
		parts[suite][index-1] = run
	}
	for _, suite := range slices.Sorted(maps.Keys(parts)) {
		suites = append(suites, parts[suite])
	}
	return suites
}

// joinRuns moves all that the parts hold into the newest, so that the whole is the latest run. If it is cut short, a repeat finishes it.
func joinRuns(parts []*Run) (*Run, error) {
	whole := slices.MaxFunc(parts, func(a, b *Run) int { return strings.Compare(a.ID, b.ID) })
	others := slices.DeleteFunc(slices.Clone(parts), func(part *Run) bool { return part == whole })
	for _, part := range others {
		// A part that has given up some captures must still count as complete.
		part.Recorded, whole.TestsFailed = 0, whole.TestsFailed || part.TestsFailed
		if err := part.save(); err != nil {
			return nil, err
		}
		if err := part.moveInto(whole); err != nil {
			return nil, err
		}
	}
	delete(whole.Tags, ShardTag)
	err := whole.Finish()
	for _, part := range others {
		if err == nil {
			err = os.RemoveAll(part.Dir)
		}
	}
	return whole, err
}

func (r *Run) moveInto(whole *Run) error {
	entries, err := fs.Glob(os.DirFS(r.Dir), "*/[^.]*")
	for _, entry := range entries {
		to := filepath.Join(whole.Dir, entry)
		if err = errors.Join(err, os.MkdirAll(filepath.Dir(to), atomicfile.PrivateDir)); err == nil {
			err = os.Rename(filepath.Join(r.Dir, entry), to)
		}
	}
	return err
}
