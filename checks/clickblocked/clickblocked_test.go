package clickblocked

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "live"), Check, "#layer", "coverage", 0.39, 0.41)
	analyzetest.Flips(t, analyzetest.Open(t, "tinted"), Check, "#layer", "alpha", 0.05, 0.03)
	analyzetest.Flips(t, analyzetest.Open(t, "live"), Check, "#layer", "within", 3000, 100)
}

func TestEvidence(t *testing.T) {
	for _, want := range []struct {
		fixture, element, field string
		value                   any
	}{
		{"live", "#layer", "control", "#book"},
	} {
		result := analyzetest.Analyze(t, analyzetest.Open(t, want.fixture), Check, analyze.Config{})
		if got := analyzetest.Find(t, result, want.element).Measured[want.field]; got != want.value {
			t.Errorf("%s: %s of %s is %v, want %v", want.fixture, want.field, want.element, got, want.value)
		}
	}
}
