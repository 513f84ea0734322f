package scrolllockstuck

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "short"), Check, "#whole", "excess", 149, 150)
	analyzetest.Flips(t, analyzetest.Open(t, "drawer"), Check, "#whole", "drawer", 0.61, 0.59)
	analyzetest.Flips(t, analyzetest.Open(t, "short"), Check, "#whole", "hold", 1000, 60000)
}

func TestEvidence(t *testing.T) {
	for _, want := range []struct {
		fixture, element, field string
		value                   any
	}{
		{"live", "#whole", "source", "stylesheet"},
		{"fixed-body", "#whole", "property", "position"},
		{"short", "#whole", "attempts", 2},
	} {
		result := analyzetest.Analyze(t, analyzetest.Open(t, want.fixture), Check, analyze.Config{})
		if got := analyzetest.Find(t, result, want.element).Measured[want.field]; got != want.value {
			t.Errorf("%s: %s of %s is %v, want %v", want.fixture, want.field, want.element, got, want.value)
		}
	}
}
