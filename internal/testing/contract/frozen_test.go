package contract

import (
	"archive/zip"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/walk/graph"
	"github.com/pagereel/pagereel/queries"
)

// thaw unpacks a store of the demo shop, in format 1: a scan, a walk and its baseline. The
// archive stands for what users keep, so it must never be recorded again.
func thaw(t *testing.T) (s store.Store, runs map[string]*store.Run) {
	t.Helper()
	archive, err := zip.OpenReader(filepath.Join("testdata", "format-1.zip"))
	succeeds(t, err)
	defer func() { _ = archive.Close() }()
	s, runs = store.Store{Dir: t.TempDir()}, map[string]*store.Run{}
	succeeds(t, os.CopyFS(s.Dir, archive))
	all, err := s.Runs()
	succeeds(t, err)
	for _, run := range all {
		runs[run.Kind] = run
	}
	return s, runs
}

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFrozenCapturesReplay(t *testing.T) {
	s, runs := thaw(t)
	judge, err := pipeline.NewJudge(pipeline.Judging{})
	succeeds(t, err)
	selections, err := pipeline.Select(s, []string{runs[format.KindScan].ID})
	succeeds(t, err)
	replayed, err := judge.Replay(t.Context(), selections, false)
	succeeds(t, err)
	d := document.ScanOf(replayed.Run())
	if len(d.Coverage.NotMeasured)+len(d.Coverage.Failed) > 0 {
		t.Errorf("coverage: %+v", d.Coverage)
	}
	var kinds []string
	for _, f := range d.Findings {
		kinds = append(kinds, f.Kind)
	}
	for _, kind := range []string{"image-broken", "text-invisible"} {
		if !slices.Contains(kinds, kind) {
			t.Errorf("no %s among %v", kind, kinds)
		}
	}

	walked, err := judge.OpenWalk(t.Context(), s, runs[format.KindWalk].ID)
	succeeds(t, err)
	baseline, err := graph.Load(filepath.Join(s.Dir, "graph.json"))
	succeeds(t, err)
	for _, g := range []*graph.Graph{walked.Walks[0].Graph, baseline} {
		if len(g.Nodes) != 6 || len(g.Edges) != 22 {
			t.Errorf("%d states and %d edges", len(g.Nodes), len(g.Edges))
		}
	}
}

func TestFrozenStoreAnswersSQL(t *testing.T) {
	s, _ := thaw(t)
	for _, view := range []string{"runs", "captures", "analyses", "findings", "check_status", "nodes", "resources", "screenshots", "edges"} {
		result, err := queries.ReadOnly(t.Context(), queries.Options{Stores: []string{s.Dir}}, "SELECT 1 FROM "+view, 1)
		succeeds(t, err)
		if len(result.Rows) == 0 || len(result.Skipped) > 0 {
			t.Errorf("%s has %d rows; skipped: %v", view, len(result.Rows), result.Skipped)
		}
	}
}
