package store

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func withRuns(t *testing.T, count int) (Store, []string) {
	t.Helper()
	s := Store{Dir: t.TempDir()}
	for range count {
		run, err := s.Create("scan", nil)
		must(t, err)
		run.Release()
	}
	ids, err := s.RunIDs()
	if err != nil || len(ids) != count {
		t.Fatal(ids, err)
	}
	return s, ids
}

func TestFind(t *testing.T) {
	s, ids := withRuns(t, 2)
	if err := os.Mkdir(filepath.Join(s.runsDir(), ".tmp-unfinished"), 0o755); err != nil {
		t.Fatal(err)
	}
	for ref, want := range map[string]string{"latest": ids[1], ids[0][len(ids[0])-5:]: ids[0], filepath.Join(s.runsDir(), ids[0]): ids[0]} {
		if run, err := s.Find(ref); err != nil || run.ID != want {
			t.Errorf("%s: got %v, %v", ref, run, err)
		}
	}
	for ref, want := range map[string]string{"2": "fits 2 runs", "no-such": "is not a run"} {
		if _, err := s.Find(ref); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", ref, err)
		}
	}
}

func TestPruneNeedsBothCountAndAge(t *testing.T) {
	s, ids := withRuns(t, 3)
	later := time.Now().Add(time.Hour)
	if removed, _ := s.Prune(t.Context(), 0, time.Now().Add(-time.Hour), false); len(removed.Removed) != 0 {
		t.Errorf("young runs went: %v", removed)
	}
	if removed, _ := s.Prune(t.Context(), 0, later, true); len(removed.Removed) != 3 {
		t.Errorf("a dry run named %v", removed)
	}
	removed, err := s.Prune(t.Context(), 1, later, false)
	left, _ := os.ReadDir(s.runsDir())
	if err != nil || !slices.Equal(removed.Removed, ids[:2]) || len(left) != 1 || left[0].Name() != ids[2] {
		t.Errorf("removed %v, left %v, %v", removed, left, err)
	}
}

func TestParseAge(t *testing.T) {
	for text, want := range map[string]time.Duration{"30d": 720 * time.Hour, "2W": 336 * time.Hour, "30": 0, "-1d": 0, "d": 0} {
		if got, err := ParseAge(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}

func TestATagNamesItsLatestCompleteRun(t *testing.T) {
	s := Store{Dir: t.TempDir()}
	create := func(commit string, complete bool) string {
		// Ids sort by the millisecond.
		time.Sleep(2 * time.Millisecond)
		run, err := s.Create("scan", map[string]string{"commit": commit})
		must(t, err)
		if complete {
			must(t, run.Finish())
		}
		return run.ID
	}
	create("a=1", true)
	want := create("a=1", true)
	create("a=1", false)
	partial := create("b", false)
	if run, err := s.Find("commit=a=1"); err != nil || run.ID != want {
		t.Errorf("found %+v, %v; want %s", run, err, want)
	}
	for ref, reason := range map[string]string{"commit=b": "finish " + partial, "commit=a": "is tagged commit=a;", "branch=": "is tagged branch=;"} {
		if _, err := s.Find(ref); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: %v; want %q", ref, err, reason)
		}
	}
}
