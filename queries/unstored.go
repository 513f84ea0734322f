package queries

import (
	"path/filepath"
	"slices"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store"
)

// unstoredRun is the id of the run that stands for Options.Captures.
const unstoredRun = "unstored"

// listUnstored adds Options.Captures as the last store, of one run.
func (db *DB) listUnstored() error {
	var dirs []string
	stored := &store.Run{ID: unstoredRun, Kind: format.KindScan, Complete: true}
	for _, given := range db.options.Captures {
		capture, err := format.Open(given)
		if err != nil {
			return err
		}
		if at := capture.Manifest.StartedAt; len(dirs) == 0 || at.Before(stored.StartedAt) {
			stored.StartedAt = at
		}
		dir, err := filepath.Abs(given)
		if err != nil {
			return err
		}
		if !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	if len(dirs) > 0 {
		r := newRun(stored)
		r.captures = func() ([]string, error) { return dirs, nil }
		db.stores = append(db.stores, &storeRuns{shown: []*run{r}})
	}
	return nil
}

// placeUnstored gives that store the scratch folder, so that nothing is written beside its captures.
func (db *DB) placeUnstored(scratch string) {
	if len(db.options.Captures) > 0 {
		last := db.stores[len(db.stores)-1]
		last.dir, last.shown[0].Dir = scratch, scratch
	}
}
