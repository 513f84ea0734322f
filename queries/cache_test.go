package queries

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/internal/store"
)

func (f fixture) cached() map[string]os.FileInfo {
	paths, err := filepath.Glob(filepath.Join(f.Dir, "cache", "sql", "*"))
	f.must(err)
	files := map[string]os.FileInfo{}
	for _, path := range paths {
		name, _, _ := strings.Cut(filepath.Base(path), "-")
		files[name], err = os.Stat(path)
		f.must(err)
	}
	return files
}

func TestLoadsOnlyWhatIsTouchedAndOnlyOnce(t *testing.T) {
	f := newFixture(t)
	run := f.run(nil)
	first := f.capture(run, "a", "/", hoverPage())
	const query = "select count(*) as nodes, 'hits' from resources -- and no events"
	f.want(f.open(Options{}), query, "2,hits")
	before := f.cached()
	if len(before) != 1 || before["resources"] == nil {
		t.Fatalf("cached %v", before)
	}
	f.want(f.open(Options{}), query, "2,hits")
	if !os.SameFile(before["resources"], f.cached()["resources"]) {
		t.Error("an unchanged store was loaded again")
	}

	// The first capture's rows can now come only from the cache.
	f.must(os.Remove(filepath.Join(first, "resources.arrow")))
	f.capture(run, "b", "/", hoverPage())
	f.want(f.open(Options{}), query, "4,hits")
	f.must(os.RemoveAll(first))
	f.want(f.open(Options{}), query, "2,hits")
}

func TestDamagedCaptureIsSkippedUntilRepaired(t *testing.T) {
	f := newFixture(t)
	run := f.run(nil)
	f.capture(run, "a", "/", hoverPage())
	file := filepath.Join(f.capture(run, "b", "/", hoverPage()), "resources.arrow")
	whole, err := os.ReadFile(file)
	f.must(err)
	f.must(os.WriteFile(file, whole[:100], 0o644))
	for range 2 {
		db := f.open(Options{})
		f.want(db, "select distinct capture_id from resources", "a")
		if skipped := db.Skipped(); len(skipped) != 1 || !strings.Contains(skipped[0], file) {
			t.Errorf("skipped %q", skipped)
		}
	}
	f.must(os.WriteFile(file, whole, 0o644))
	f.want(f.open(Options{}), "select count(distinct capture_id) from resources", "2")
}

func TestDamagedCacheIsRebuilt(t *testing.T) {
	f := newFixture(t)
	run := f.run(nil)
	f.capture(run, "a", "/", nil)
	var findings []store.FindingRow
	for i := range 30000 {
		findings = append(findings, finding("a", "/", "k", fmt.Sprintf("#%x", uint64(i)*0x9e3779b97f4a7c15)))
	}
	f.analysis(run, true, statuses("k", "findings", "a"), findings...)
	const query = "select count(distinct selector), count(distinct finding_id), count(distinct elements) from findings"
	for name, harm := range map[string]func([]byte) []byte{
		"emptied":     func([]byte) []byte { return nil },
		"other data":  func([]byte) []byte { return []byte("not a database") },
		"truncated":   func(b []byte) []byte { return b[:len(b)/2] },
		"overwritten": func(b []byte) []byte { copy(b[len(b)/2:], bytes.Repeat([]byte{7}, 64)); return b },
	} {
		t.Log(name)
		f.want(f.open(Options{}), query, "30000,30000,30000")
		path := filepath.Join(f.Dir, "cache", "sql", f.cached()[shownFindings].Name())
		content, err := os.ReadFile(path)
		f.must(err)
		f.must(os.WriteFile(path, harm(content), 0o644))
		f.want(f.open(Options{}), query, "30000,30000,30000")
	}
}

func TestStoreThatCannotHoldACache(t *testing.T) {
	f := newFixture(t)
	f.capture(f.run(nil), "a", "/", hoverPage())
	f.must(os.WriteFile(filepath.Join(f.Dir, "cache"), nil, 0o644))
	f.want(f.open(Options{}), "select count(*) from nodes", "3")
}

func TestReadersShareAStoreWhileItGrows(t *testing.T) {
	f := newFixture(t)
	run := f.run(nil)
	f.capture(run, "a", "/", hoverPage())
	early := f.open(Options{})
	f.want(early, "select count(*) from nodes", "3")
	f.capture(run, "b", "/", hoverPage())
	var readers errgroup.Group
	for range 4 {
		db := f.open(Options{})
		readers.Go(func() error {
			result, err := db.Query(t.Context(), "select count(*) from nodes", nil)
			if err == nil && result.Rows[0][0] != int64(6) {
				err = fmt.Errorf("got %v nodes", result.Rows[0][0])
			}
			return err
		})
	}
	f.must(readers.Wait())
	f.want(early, "select count(*) from nodes", "3")
}

func TestSeveralStoresAndChosenRuns(t *testing.T) {
	f, other := newFixture(t), newFixture(t)
	shared := f.run(nil)
	f.capture(shared, "a", "/", nil)
	f.capture(f.run(nil), "b", "/", nil)
	other.capture(other.run(nil), "c", "/", nil)
	f.must(os.CopyFS(filepath.Join(other.Dir, "runs", shared.ID), os.DirFS(shared.Dir)))
	const query = "select capture_id from captures order by 1"
	f.want(other.open(Options{}), query, "a", "c")
	both := []string{f.Dir, other.Dir}
	f.want(f.open(Options{Stores: both}), query, "a", "b", "c")
	f.want(f.open(Options{Stores: both, Runs: []string{"latest"}}), query, "b", "c")
	f.want(f.open(Options{Runs: []string{shared.ID}}), query, "a")
	if _, err := Open(t.Context(), Options{Stores: []string{filepath.Join(f.Dir, "nowhere")}}); err == nil {
		t.Error("a missing store opened")
	}
}

// BenchmarkFindings reports how many times slower a warm query is on the
// findings view of 10,000 captures than on a native table with the same rows.
func BenchmarkFindings(b *testing.B) {
	f := newFixture(b)
	for r := range 100 {
		run := f.run(nil)
		var rows []store.FindingRow
		var ids []string
		for c := range 100 {
			id, path := fmt.Sprintf("%d-%d", r, c), fmt.Sprint("/", c)
			f.capture(run, id, path, nil)
			ids = append(ids, id)
			for k := range 5 {
				rows = append(rows, finding(id, path, fmt.Sprint("kind-", (c+k)%26), "#x"))
			}
		}
		f.analysis(run, true, statuses("k", "findings", ids...), rows...)
	}
	db := f.open(Options{})
	_, err := db.Query(b.Context(), "create table native as from findings", nil)
	f.must(err)
	var spent [2]float64
	for b.Loop() {
		for i, table := range []string{"findings", "native"} {
			start := b.Elapsed()
			_, err := db.Query(b.Context(), "select kind, count(*) from "+table+" group by 1", nil)
			f.must(err)
			spent[i] += (b.Elapsed() - start).Seconds()
		}
	}
	b.ReportMetric(1000*spent[0]/float64(b.N), "view-ms")
	b.ReportMetric(spent[0]/spent[1], "x-native")
}
