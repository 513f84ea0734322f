package controlunreachable

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "covers"), Check, "#under-tall", "cover-height", 0.46, 0.44)
	analyzetest.Flips(t, analyzetest.Open(t, "covers"), Check, "#send", "covered", 1, 1.01)
	analyzetest.Flips(t, analyzetest.Open(t, "covers"), Check, "#send", "hold", 1000, 60000)
}

func TestEvidence(t *testing.T) {
	for _, want := range []struct {
		fixture, element, field string
		value                   any
	}{
		{"covers", "#send", "cover", "#notice"},
		{"covers", "#send", "pointsCovered", 5},
	} {
		result := analyzetest.Analyze(t, analyzetest.Open(t, want.fixture), Check, analyze.Config{})
		if got := analyzetest.Find(t, result, want.element).Measured[want.field]; got != want.value {
			t.Errorf("%s: %s of %s is %v, want %v", want.fixture, want.field, want.element, got, want.value)
		}
	}
}

func TestSuggestionPadsTheScroller(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "shell"), Check, analyze.Config{})
	if fix := analyzetest.Find(t, result, "#last").Suggestion; fix.Selector == "body" || fix.CSS != "padding-bottom: 76px;" {
		t.Errorf("got %+v, want the bubble's 60 px and a margin on the inner scroller", fix)
	}
}
