package dialogcovered

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "covers"), Check, "#edge", "covered", 0.33, 0.34)
	analyzetest.Flips(t, analyzetest.Open(t, "covers"), Check, "#toasted", "toast", 0.05, 0.06)
	analyzetest.Flips(t, analyzetest.Open(t, "tall"), Check, "#rigid", "hold", 500, 60000)
}

func TestEvidence(t *testing.T) {
	for _, want := range []struct {
		fixture, element, field string
		value                   any
	}{
		{"covers", "#trapped", "stackingContext", "#shell"},
		{"covers", "#trapped", "cover", "#bar"},
		{"tall", "#rigid", "reason", "off-screen"},
	} {
		result := analyzetest.Analyze(t, analyzetest.Open(t, want.fixture), Check, analyze.Config{})
		if got := analyzetest.Find(t, result, want.element).Measured[want.field]; got != want.value {
			t.Errorf("%s: %s of %s is %v, want %v", want.fixture, want.field, want.element, got, want.value)
		}
	}
}
