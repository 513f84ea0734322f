package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
)

// ParseAge reads an age such as 90m, 12h, 30d or 8w; "" is zero.
func ParseAge(text string) (time.Duration, error) {
	if text = strings.ToLower(strings.TrimSpace(text)); text == "" {
		return 0, nil
	}
	unit := map[byte]time.Duration{'m': time.Minute, 'h': time.Hour, 'd': 24 * time.Hour, 'w': 7 * 24 * time.Hour}[text[len(text)-1]]
	count, err := strconv.ParseUint(strings.TrimSpace(text[:len(text)-1]), 10, 13)
	if err != nil || unit == 0 {
		return 0, fmt.Errorf("%q is not an age: want a whole number and m, h, d or w, such as 30d", text)
	}
	return time.Duration(count) * unit, nil
}

const prunedPrefix = atomicfile.ScratchPrefix + "pruned-"

// Where folders cannot be locked, an unfinished run is taken to be in progress for this long.
const longestRun = 24 * time.Hour

// Pruned lists by id the runs that Prune chose.
type Pruned struct {
	Removed []string
	// InUse were kept, since they are being recorded or read.
	InUse []string
}

// Prune removes the runs that are not among the newest keep and that started
// before the given time. It leaves alone a run that is in use or cannot be
// read, and first waits for those who hold the whole store.
func (s Store) Prune(ctx context.Context, keep int, before time.Time, dryRun bool) (Pruned, error) {
	pruned, err := s.setAside(ctx, keep, before, dryRun)
	if dryRun {
		return pruned, err
	}
	entries, _ := os.ReadDir(s.runsDir())
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prunedPrefix) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(s.runsDir(), entry.Name())))
		}
	}
	return pruned, err
}

// setAside takes runs out of the store by renaming them, so that a kill cannot leave half of one.
func (s Store) setAside(ctx context.Context, keep int, before time.Time, dryRun bool) (Pruned, error) {
	pruned := Pruned{Removed: []string{}, InUse: []string{}}
	lock, err := awaitLock(ctx, s.runsDir(), exclusive)
	if err != nil {
		return pruned, err
	}
	defer func() { _ = lock.Close() }()
	runs, _ := s.Runs()
	for _, run := range runs[:max(0, len(runs)-keep)] {
		if !run.StartedAt.Before(before) {
			continue
		}
		switch err := run.setAside(dryRun); {
		case errors.Is(err, errLocked):
			pruned.InUse = append(pruned.InUse, run.ID)
		case err != nil:
			return pruned, err
		default:
			pruned.Removed = append(pruned.Removed, run.ID)
		}
	}
	if dryRun || len(pruned.Removed) == 0 {
		return pruned, nil
	}
	return pruned, s.clearCache()
}

func (r *Run) setAside(dryRun bool) error {
	lock, err := lockDir(r.Dir, exclusive)
	if errors.Is(err, errors.ErrUnsupported) {
		if err = nil; !r.Complete && time.Since(r.StartedAt) < longestRun {
			err = errLocked
		}
	}
	defer func() { _ = lock.Close() }()
	if err != nil || dryRun {
		return err
	}
	return os.Rename(r.Dir, filepath.Join(filepath.Dir(r.Dir), prunedPrefix+filepath.Base(r.Dir)))
}

// clearCache removes the copies of what was pruned. The folder stays if it holds a user's files too.
func (s Store) clearCache() (err error) {
	cache := filepath.Join(s.Dir, cacheFolder)
	if info, err := os.Stat(cache); err != nil || !info.IsDir() {
		return nil
	}
	for _, name := range cacheEntries {
		err = errors.Join(err, os.RemoveAll(filepath.Join(cache, name)))
	}
	_ = os.Remove(cache)
	return err
}
