package requeststalled

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "hanging"), Check, "#save", "stall", 15000, 60000)
	analyzetest.Flips(t, analyzetest.Open(t, "hanging"), Check, "#save", "busy-lead", 1000, 200)
}

func TestEvidence(t *testing.T) {
	for _, want := range []struct {
		fixture, element, field string
		value                   any
	}{
		{"hanging", "#save", "control", "disabled"},
		{"hanging", "html", "path", "/_hang/report/:id"},
	} {
		result := analyzetest.Analyze(t, analyzetest.Open(t, want.fixture), Check, analyze.Config{})
		if got := analyzetest.Find(t, result, want.element).Measured[want.field]; got != want.value {
			t.Errorf("%s: %s of %s is %v, want %v", want.fixture, want.field, want.element, got, want.value)
		}
	}
}

func TestThresholdBeyondTheRecordingAbstains(t *testing.T) {
	status := analyzetest.Analyze(t, analyzetest.Open(t, "hanging"), Check, analyze.Config{Settings: map[string]float64{"request-stalled.stall": 60000}}).Statuses[0]
	if status.Outcome != analyze.Abstained || status.Reasons["not-observed-long-enough"] == 0 {
		t.Errorf("got %+v, want an abstention for not-observed-long-enough", status)
	}
}
