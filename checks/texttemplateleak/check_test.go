package texttemplateleak

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "leaks"), Check, "#object", "hold", 5000, 600_000)
}

func TestAbstentions(t *testing.T) {
	status := analyzetest.Analyze(t, analyzetest.Open(t, "leaks"), Check, analyze.Config{}).Statuses[0]
	for _, reason := range []string{"bare-value"} {
		if status.Reasons[reason] == 0 {
			t.Errorf("no %s among %v", reason, status.Reasons)
		}
	}
}

func TestPatterns(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "leaks"), Check, analyze.Config{})
	for element, want := range map[string]string{
		"#object": "object-object", "#filter": "mustache", "#erb": "template-tag", "#styled": "currency-nan", "#time": "time-nan",
	} {
		if got := analyzetest.Find(t, result, element).Measured["pattern"]; got != want {
			t.Errorf("%s: pattern is %v, want %s", element, got, want)
		}
	}
}
