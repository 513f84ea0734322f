package pointereventsleak

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "inline"), Check, "#whole", "hold", 1000, 60000)
}

func TestEvidence(t *testing.T) {
	for _, want := range []struct {
		fixture, element, field string
		value                   any
	}{
		{"inline", "#whole", "source", "inline"},
		{"class", "#whole", "source", "stylesheet"},
	} {
		result := analyzetest.Analyze(t, analyzetest.Open(t, want.fixture), Check, analyze.Config{})
		if got := analyzetest.Find(t, result, want.element).Measured[want.field]; got != want.value {
			t.Errorf("%s: %s of %s is %v, want %v", want.fixture, want.field, want.element, got, want.value)
		}
	}
}
