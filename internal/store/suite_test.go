package store

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/pagereel/pagereel/internal/format"
)

func TestWorkersThatStartAtOnceShareOneRun(t *testing.T) {
	s, shared := Store{Dir: t.TempDir()}, Shared{Kind: format.KindScan, StartedAt: time.Now(), Suffix: "aaaaa"}
	var workers sync.WaitGroup
	for range 8 {
		workers.Go(func() {
			if _, err := shared.Join(s); err != nil {
				t.Error(err)
			}
		})
	}
	workers.Wait()
	if ids, _ := s.RunIDs(); len(ids) != 1 {
		t.Errorf("runs: %v", ids)
	}
}

func TestShardsJoinOnceAllOfOneSuiteAreThere(t *testing.T) {
	s, start := Store{Dir: t.TempDir()}, time.Now()
	record := func(shard, commit, capture string, complete bool) {
		t.Helper()
		start = start.Add(time.Second)
		run, err := Shared{StartedAt: start, Suffix: "aaaaa", Tags: map[string]string{ShardTag: shard, "commit": commit}}.Join(s)
		if err != nil {
			t.Fatal(err)
		}
		_, dir := run.NamedSlot(capture)
		_ = os.MkdirAll(dir, 0o700)
		if complete {
			run.EndedAt = start.Add(time.Millisecond)
			_ = run.Finish()
		}
		run.Release()
	}
	record("2/2", "a", "left-from-before", true)
	record("1/2", "a", "stale", true)
	record("1/2", "a", "one", true)
	record("2/2", "b", "of-another-commit", true)
	record("2/2", "a", "interrupted", false)
	if joined, err := s.JoinShards(t.Context(), false); len(joined) > 0 || err != nil {
		t.Fatalf("joined %d runs too early: %v", len(joined), err)
	}
	record("2/2", "a", "two", true)
	if _, err := s.JoinShards(t.Context(), false); err != nil {
		t.Fatal(err)
	}
	whole, _ := s.Latest()
	dirs, _ := whole.Captures()
	if len(dirs) != 2 || filepath.Base(dirs[0]) != "one" || filepath.Base(dirs[1]) != "two" || !whole.Complete || whole.Tags[ShardTag] != "" {
		t.Errorf("the latest run is %+v, with %v", whole, dirs)
	}
	if ids, _ := s.RunIDs(); len(ids) != 5 {
		t.Errorf("runs: %v", ids)
	}
}
