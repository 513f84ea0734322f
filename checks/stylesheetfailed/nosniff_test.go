package stylesheetfailed_test

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
	"github.com/pagereel/pagereel/checks/stylesheetfailed"
	"github.com/pagereel/pagereel/replay"
)

// In this recording a 404 with nosniff reached the log as an aborted request
// with no status. That is a race in the browser, so it cannot be recorded at will.
func TestSheetDroppedWithoutAStatus(t *testing.T) {
	capture, err := replay.Open("testdata/nosniff")
	if err != nil {
		t.Fatal(err)
	}
	if result := analyzetest.Analyze(t, capture, stylesheetfailed.Check, analyze.Config{}); len(result.Findings) != 1 {
		t.Errorf("got %+v", result)
	}
}
