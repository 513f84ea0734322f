package pipeline_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pagereel/pagereel/internal/extrachecks/widths"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

func TestWidthsAreFoundAndReplayed(t *testing.T) {
	needs.Browser(t)
	judge, batch := isolatedBatch(t, "testdata/widths/menu.html", "desktop-light")
	run, recorded, err := pipeline.Capture(t.Context(), judge.AcrossWidths(batch, widths.Range{Min: 690, Max: 708}))
	if err != nil {
		t.Fatal(err)
	}
	scanned, err := judge.Replay(t.Context(), []pipeline.Selection{pipeline.WholeRun(run, recorded)}, true)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range scanned.Findings() {
		got = append(got, fmt.Sprint(f.Kind, " ", f.Selector, " ", f.Measured["widthFrom"], f.Measured["widthTo"]))
	}
	// An excess of one pixel is rounding, so the overflow ends at 704.
	if diff := cmp.Diff([]string{"content-cut-off #prices 690 699", "page-overflow-x #menu 700 704"}, got); diff != "" {
		t.Error(diff)
	}
	latest, err := pipeline.Select(batch.Store, nil)
	if err != nil {
		t.Fatal(err)
	}
	replayed, err := judge.Replay(t.Context(), latest, false)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(scanned.Findings(), replayed.Findings()); diff != "" {
		t.Errorf("the replay differs from the scan:\n%s", diff)
	}
}
