package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// Two kinds of folder are locked, and only Prune and JoinShards lock them exclusively: a run's
// by whoever records or reads that run, and runs/ by whoever reads them all.
// The system drops the locks of a process that dies.

type lockKind int

const (
	shared lockKind = iota
	exclusive
)

var errLocked = errors.New("in use")

// lockDir holds dir until the file is closed. It returns errLocked if another
// holder is in the way, and errors.ErrUnsupported where folders cannot be locked.
func lockDir(dir string, kind lockKind) (*os.File, error) {
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := lockFile(file, kind); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}

// awaitLock waits for its turn. A folder that cannot be locked gives a nil file, which is safe to close.
func awaitLock(ctx context.Context, dir string, kind lockKind) (*os.File, error) {
	for {
		if file, err := lockDir(dir, kind); !errors.Is(err, errLocked) {
			return file, nil
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// Hold makes Prune wait, and so keeps every run and the cache, until release is called.
func (s Store) Hold(ctx context.Context) (release func(), err error) {
	lock, err := awaitLock(ctx, s.runsDir(), shared)
	return func() { _ = lock.Close() }, err
}

// Hold makes Prune pass over the run until Release, or until r is unreachable.
// A run that was created, opened or found is held already; one from Runs is not.
func (r *Run) Hold() error {
	if r.lock == nil {
		// Prune keeps a run's lock only for a rename, so the wait needs no way out.
		r.lock, _ = awaitLock(context.Background(), r.Dir, shared)
	}
	return r.checkExists()
}

// Release lets Prune remove the run.
func (r *Run) Release() {
	_ = r.lock.Close()
	r.lock = nil
}

func (r *Run) checkExists() error {
	if !IsRun(r.Dir) {
		return fmt.Errorf("%s is gone: the run was removed while it was in use; record it again", filepath.Join(r.Dir, runFile))
	}
	return nil
}
