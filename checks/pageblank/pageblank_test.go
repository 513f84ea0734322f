package pageblank

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "crashed"), Check, "#whole", "media-size", 13, 12)
	analyzetest.Flips(t, analyzetest.Open(t, "faded"), Check, "#content", "hold", 5000, 60000)
}

func TestEvidence(t *testing.T) {
	for _, want := range []struct {
		fixture, element, field string
		value                   any
	}{
		{"faded", "#content", "hiddenBy", "opacity"},
		{"crashed", "#whole", "exceptions", 1},
	} {
		result := analyzetest.Analyze(t, analyzetest.Open(t, want.fixture), Check, analyze.Config{})
		if got := analyzetest.Find(t, result, want.element).Measured[want.field]; got != want.value {
			t.Errorf("%s: %s of %s is %v, want %v", want.fixture, want.field, want.element, got, want.value)
		}
	}
}

func TestBlockedBundleIsUndecided(t *testing.T) {
	status := analyzetest.Analyze(t, analyzetest.Open(t, "blocked"), Check, analyze.Config{}).Statuses[0]
	if status.Outcome != analyze.Abstained || status.Reasons["blocked-by-recorder"] == 0 {
		t.Errorf("got %+v, want an abstention for blocked-by-recorder", status)
	}
}
