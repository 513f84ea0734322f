package queries

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/queries/internal/cache"
)

// storeRuns is a store, and which of its runs the views show.
type storeRuns struct {
	dir    string
	shown  []*run
	hidden []string
}

func (s *storeRuns) cacheDir() string { return filepath.Join(s.dir, "cache", "sql") }

func (s *storeRuns) makePrivate() { store.Store{Dir: s.dir}.MakePrivate() }

func (db *DB) listRuns() error {
	chosen, err := db.chosenRuns()
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, dir := range db.options.Stores {
		if _, err := os.Stat(filepath.Join(dir, "runs")); err != nil {
			return fmt.Errorf("there is no store at %s; record a run with `pagereel scan URL`, or name another store with --store", dir)
		}
		runs, err := store.Store{Dir: dir}.Runs()
		if err != nil {
			db.skip(err)
		}
		// DuckDB would expand a leading ~ and take a colon for a protocol.
		if dir, err = filepath.Abs(dir); err != nil {
			return err
		}
		listed := &storeRuns{dir: dir}
		for _, r := range runs {
			if seen[r.ID] || len(chosen) > 0 && !chosen[r.ID] {
				listed.hidden = append(listed.hidden, r.ID)
			} else {
				listed.shown = append(listed.shown, newRun(r))
			}
			seen[r.ID] = true
		}
		db.stores = append(db.stores, listed)
	}
	return db.listUnstored()
}

// chosenRuns resolves Options.Runs in each store, so "latest" is the latest of each.
func (db *DB) chosenRuns() (map[string]bool, error) {
	chosen := map[string]bool{}
	for _, ref := range db.options.Runs {
		var errs []error
		for _, dir := range db.options.Stores {
			if found, err := (store.Store{Dir: dir}).Find(ref); err != nil {
				errs = append(errs, err)
			} else {
				chosen[found.ID] = true
				found.Release()
			}
		}
		if len(errs) == len(db.options.Stores) {
			return nil, errors.Join(errs...)
		}
	}
	return chosen, nil
}

// load defines relations with their rows. A prune waits until it is done, and
// cannot harm the query afterwards, since the cache files stay open.
func (db *DB) load(ctx context.Context, names []string) error {
	for _, listed := range db.stores {
		release, err := store.Store{Dir: listed.dir}.Hold(ctx)
		if err != nil {
			return err
		}
		defer release()
		listed.shown = slices.DeleteFunc(listed.shown, db.wasPruned)
	}
	for _, name := range names {
		if err := db.define(ctx, name, true); err != nil {
			return err
		}
	}
	return nil
}

// wasPruned reports whether a run has gone since it was listed, and says so if it was asked for.
func (db *DB) wasPruned(r *run) bool {
	if r.ID == unstoredRun || store.IsRun(r.Dir) {
		return false
	}
	if len(db.options.Runs) > 0 {
		db.skip(fmt.Errorf("the run %s was removed before it was read", r.ID))
	}
	return true
}

// attach caches a table in every store and returns a query for its rows.
func (db *DB) attach(ctx context.Context, t *table) (string, error) {
	var selects []string
	for _, store := range db.stores {
		if len(store.shown) == 0 {
			continue
		}
		file := cache.Table{Columns: t.declaration(), Wanted: map[string][]cache.Unit{}, Kept: store.hidden, BeforeWrite: store.makePrivate}
		file.Path = filepath.Join(store.cacheDir(), fmt.Sprintf("%s-%08x.duckdb", t.name, uint32(cache.ID(version.Number+file.Columns))))
		var ids []string
		for _, r := range store.shown {
			units, err := t.units(r)
			if err != nil {
				db.skip(err)
			}
			file.Wanted[r.ID] = units
			ids = append(ids, strconv.FormatInt(cache.ID(r.ID), 10))
		}
		name, err := db.cache.Attach(ctx, file)
		if err != nil {
			return "", err
		}
		query := "SELECT * EXCLUDE (_run, _unit) FROM " + name
		if len(store.hidden) > 0 {
			query += " WHERE _run IN (" + strings.Join(slices.Compact(ids), ", ") + ")"
		}
		selects = append(selects, query)
	}
	if len(selects) == 0 {
		return t.noRows(), nil
	}
	return strings.Join(selects, " UNION ALL "), nil
}
