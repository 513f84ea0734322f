package focusobscured

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "focus"), Check, "#under-tall", "cover-height", 0.56, 0.54)
	analyzetest.Flips(t, analyzetest.Open(t, "focus"), Check, "#through", "alpha", 0.39, 0.41)
	analyzetest.Flips(t, analyzetest.Open(t, "anchors"), Check, "#fares", "line-share", 1, 1.01)
	analyzetest.Flips(t, analyzetest.Open(t, "anchors"), Check, "#fares", "hold", 400, 500)
}

func TestEvidence(t *testing.T) {
	for _, want := range []struct {
		fixture, element, field string
		value                   any
	}{
		{"anchors", "#fares", "trigger", "anchor"},
		{"focus", "#terms", "trigger", "focus"},
	} {
		result := analyzetest.Analyze(t, analyzetest.Open(t, want.fixture), Check, analyze.Config{})
		if got := analyzetest.Find(t, result, want.element).Measured[want.field]; got != want.value {
			t.Errorf("%s: %s of %s is %v, want %v", want.fixture, want.field, want.element, got, want.value)
		}
	}
}
