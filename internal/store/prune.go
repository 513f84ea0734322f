package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/pagereel/pagereel/internal/atomicfile"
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

// Prune removes the runs that are not among the newest keep and that started
// before the given time, and returns their ids. A run that cannot be read is left alone.
func (s Store) Prune(keep int, before time.Time, dryRun bool) ([]string, error) {
	runs, _ := s.Runs()
	removed := []string{}
	for _, run := range runs[:max(0, len(runs)-keep)] {
		if !run.StartedAt.Before(before) {
			continue
		}
		if !dryRun {
			// The rename takes the run out whole, so a kill cannot leave half of one.
			if err := os.Rename(run.Dir, filepath.Join(s.runsDir(), atomicfile.ScratchPrefix+"pruned-"+filepath.Base(run.Dir))); err != nil {
				return removed, err
			}
		}
		removed = append(removed, run.ID)
	}
	if dryRun {
		return removed, nil
	}
	entries, _ := os.ReadDir(s.runsDir())
	var errs []error
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), atomicfile.ScratchPrefix+"pruned-") {
			errs = append(errs, os.RemoveAll(filepath.Join(s.runsDir(), entry.Name())))
		}
	}
	if len(removed) > 0 {
		// The cache holds copies of what was removed, and rebuilds itself.
		errs = append(errs, os.RemoveAll(filepath.Join(s.Dir, "cache")))
	}
	return removed, errors.Join(errs...)
}
