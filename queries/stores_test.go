//go:build unix

package queries

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestPruneDoesNotBreakAnOpenDB(t *testing.T) {
	f := newFixture(t)
	for _, id := range []string{"a", "b"} {
		run := f.run(nil)
		f.capture(run, id, "/", hoverPage())
		run.Release()
	}
	db := f.open(Options{})
	f.want(db, "select count(*) from resources", "4")
	_, err := f.Prune(t.Context(), 1, time.Now().Add(time.Hour), false)
	f.must(err)
	f.want(db, "select count(*) from resources", "4")
	f.want(db, "select count(*) from nodes", "3")
	if skipped := db.Skipped(); len(skipped) > 0 {
		t.Errorf("a pruned run was called damaged: %q", skipped)
	}
}

func TestPruneWaitsForATableToLoad(t *testing.T) {
	f := newFixture(t)
	run := f.run(nil)
	f.capture(run, "a", "/", hoverPage())
	run.Release()
	db := f.open(Options{})
	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	var pruneErr error
	db.stores[0].shown[0].captures = func() ([]string, error) {
		_, pruneErr = f.Prune(impatient, 0, time.Now().Add(time.Hour), false)
		return run.Captures()
	}
	f.want(db, "select count(*) from resources", "2")
	if !errors.Is(pruneErr, context.Canceled) {
		t.Errorf("the prune did not wait: %v", pruneErr)
	}
}

func TestTheCacheIsPrivate(t *testing.T) {
	f := newFixture(t)
	f.capture(f.run(nil), "a", "/", hoverPage())
	runs, cache := filepath.Join(f.Dir, "runs"), filepath.Join(f.Dir, "cache")
	f.must(os.Chmod(runs, 0o755))
	f.want(f.open(Options{}), "select count(*) from resources", "2")
	for _, path := range []string{runs, cache, filepath.Join(cache, "sql"), filepath.Join(cache, "sql", f.cached()["resources"].Name())} {
		info, err := os.Stat(path)
		f.must(err)
		if info.Mode()&0o077 != 0 {
			t.Errorf("%s is %v", path, info.Mode())
		}
	}
}

func TestSpecialCharactersInPaths(t *testing.T) {
	for _, name := range []string{"why?", "a?b=c&d", "*[x]{a,b}", `it's "#1" 100%20;\`, "md:é ~"} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			base := filepath.Join(f.Dir, name)
			f.Dir = filepath.Join(base, "store")
			run := f.run(nil)
			t.Setenv("TMPDIR", base)
			f.capture(run, "a", "/", hoverPage())
			f.want(f.open(Options{}), "select count(*) from resources", "2")
			f.capture(run, "b", "/", hoverPage())
			f.want(f.open(Options{}), "select count(*) from resources", "4")
			// Now only the cache has the rows.
			dirs, err := run.Captures()
			f.must(err)
			f.must(os.Remove(filepath.Join(dirs[0], "resources.arrow")))
			db := f.open(Options{})
			f.want(db, "select count(*) from resources", "4")
			for _, export := range []string{"all.duckdb", "parquet"} {
				f.must(db.Export(t.Context(), filepath.Join(base, export), "resources"))
			}
		})
	}
}
