//go:build unix

package store

import (
	"context"
	"errors"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
)

func pruneAll(ctx context.Context, s Store) (Pruned, error) {
	return s.Prune(ctx, 0, time.Now().Add(time.Hour), false)
}

func addCapture(t *testing.T, run *Run, page int) string {
	t.Helper()
	_, dir := run.Slot(page, "page", "desktop-light")
	must(t, atomicfile.WriteDir(dir, map[string][]byte{"manifest.json": nil}))
	return dir
}

func TestPruneKeepsRunsInUse(t *testing.T) {
	s, ids := withRuns(t, 2)
	read, err := s.Find(ids[0])
	must(t, err)
	recording, err := s.Create("scan", nil)
	must(t, err)
	// A run is judged after it is finished.
	must(t, recording.Finish())
	pruned, err := pruneAll(t.Context(), s)
	must(t, err)
	if !slices.Equal(pruned.Removed, ids[1:]) || len(pruned.InUse) != 2 {
		t.Errorf("in use: %+v", pruned)
	}
	read.Release()
	recording.Release()
	if pruned, err = pruneAll(t.Context(), s); err != nil || len(pruned.Removed) != 2 {
		t.Errorf("released: %+v, %v", pruned, err)
	}
	if read.Hold() == nil {
		t.Error("a pruned run was held")
	}
}

func TestPruneWaitsWhileTheStoreIsHeld(t *testing.T) {
	s, _ := withRuns(t, 1)
	release, err := s.Hold(t.Context())
	must(t, err)
	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	if pruned, err := pruneAll(impatient, s); !errors.Is(err, context.Canceled) || len(pruned.Removed) > 0 {
		t.Errorf("held: %+v, %v", pruned, err)
	}
	release()
	if pruned, err := pruneAll(impatient, s); err != nil || len(pruned.Removed) != 1 {
		t.Errorf("released: %+v, %v", pruned, err)
	}
}

func TestARunThatLostCapturesIsNotComplete(t *testing.T) {
	s := Store{Dir: t.TempDir()}
	run, err := s.Create("scan", nil)
	must(t, err)
	first := addCapture(t, run, 0)
	addCapture(t, run, 1)
	must(t, run.Finish())
	if whole, err := s.Latest(); err != nil || !whole.Complete {
		t.Fatalf("whole: %+v, %v", whole, err)
	}
	must(t, os.RemoveAll(first))
	if half, err := s.Latest(); err != nil || half.Complete {
		t.Errorf("half removed: %+v, %v", half, err)
	}

	must(t, os.RemoveAll(run.Dir))
	addCapture(t, run, 2)
	if run.Finish() == nil || IsRun(run.Dir) {
		t.Error("a run that was removed in progress was finished")
	}
}
