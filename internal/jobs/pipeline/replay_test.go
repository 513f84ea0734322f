package pipeline

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/report/render"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/store"
)

// imagined judges the capture whose folder is a number. A few have something to report.
func imagined(_ context.Context, dir string, checks []string, _ analyze.Config) (result.Capture, error) {
	n, err := strconv.Atoi(dir)
	c := result.Capture{ID: dir, URL: "http://shop.test/" + dir, Durations: make([]time.Duration, len(checks))}
	for _, check := range checks {
		c.Statuses = append(c.Statuses, analyze.Status{Check: check, Outcome: analyze.Clean, Judged: n})
	}
	c.Statuses[0].Outcome, c.Statuses[0].Abstained, c.Statuses[0].Reasons = analyze.Abstained, 2, map[string]int{"moving": 2}
	switch n {
	case 3:
		c.Findings = []analyze.Finding{{Kind: checks[1], Severity: analyze.High}}
	case 5:
		c.NotMeasured = "gone"
	case 7:
		c.Gaps = []string{"events truncated"}
	case 8, 9:
		c.Statuses[2].Outcome, c.Statuses[2].Error = analyze.Failed, "panic in "+dir
		c.Statuses[3].Outcome, c.Statuses[3].Error = analyze.NoEvidence, "no hits"
	}
	return c, err
}

func replayImagined(t *testing.T, count int, judging Judging) (*store.Run, *Replayed, error) {
	t.Helper()
	run, err := store.Store{Dir: t.TempDir()}.Create(format.KindScan, nil)
	if judging.Jobs = 2; judging.Remote == nil {
		judging.Remote = imagined
	}
	judge, judgeErr := NewJudge(judging)
	if err = errors.Join(err, judgeErr); err != nil {
		t.Fatal(err)
	}
	selection := Selection{Run: run}
	for n := range count {
		selection.Dirs = append(selection.Dirs, strconv.Itoa(n))
	}
	replayed, err := judge.Replay(t.Context(), []Selection{selection}, true)
	return run, replayed, err
}

func TestABriefReplayHoldsNoMoreForMoreCaptures(t *testing.T) {
	const early, count = 1000, 6000
	heap := map[int]int64{}
	_, replayed, err := replayImagined(t, count, Judging{Brief: true, Progress: func(done, _ int) {
		if done == early || done == count {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heap[done] = int64(stats.HeapAlloc)
		}
	}})
	if err != nil || replayed.SaveErr != nil {
		t.Fatal(err, replayed)
	}
	// A capture's statuses alone are some 3,000 bytes.
	if each := (heap[count] - heap[early]) / (count - early); each > 200 {
		t.Errorf("the heap grew by %d bytes for each capture", each)
	}
	rows, err := replayed.Analyses[0].Statuses()
	checks := len(replayed.Analyses[0].Checks)
	if err != nil || len(rows) != count*checks {
		t.Fatalf("%d status rows were stored: %v", len(rows), err)
	}
	for i, row := range rows {
		if int(row.Judged) != i/checks {
			t.Fatalf("row %d is out of order: %+v", i, row)
		}
	}
}

func TestABriefReplayPrintsTheSame(t *testing.T) {
	var printed []string
	var coverage []document.Coverage
	for _, brief := range []bool{false, true} {
		_, replayed, err := replayImagined(t, 20, Judging{Brief: brief})
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := render.Text(&out, replayed.Run()); err != nil {
			t.Fatal(err)
		}
		printed, coverage = append(printed, out.String()), append(coverage, document.ScanOf(replayed.Run()).Coverage)
	}
	if diff := cmp.Diff(printed[0], printed[1]) + cmp.Diff(coverage[0], coverage[1]); diff != "" {
		t.Error(diff)
	}
	for _, want := range []string{"1 fault in 19 page views", "left 38 undecided: moving", "failed on 2 page views: panic in 8"} {
		if !strings.Contains(printed[1], want) {
			t.Errorf("no %q in:\n%s", want, printed[1])
		}
	}
}

func TestAReplayThatFailsMidwayStoresNothing(t *testing.T) {
	lost := errors.New("the fleet is gone")
	run, _, err := replayImagined(t, 1000, Judging{Remote: func(ctx context.Context, dir string, checks []string, config analyze.Config) (result.Capture, error) {
		if dir == "700" {
			return result.Capture{}, lost
		}
		return imagined(ctx, dir, checks, config)
	}})
	if left, _ := os.ReadDir(filepath.Join(run.Dir, "analyses")); !errors.Is(err, lost) || len(left) > 0 {
		t.Errorf("error %v, with %v left behind", err, left)
	}
}
