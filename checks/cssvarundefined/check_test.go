package cssvarundefined

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "tokens"), Check, "#fill", "ratio", 2.1, 2)
	analyzetest.Flips(t, analyzetest.Open(t, "tokens"), Check, "#readable", "ratio", 21.1, 21)
	analyzetest.Flips(t, analyzetest.Open(t, "tokens"), Check, "#fill", "hold", 1000, 600_000)
}

func TestVariables(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "tokens"), Check, analyze.Config{})
	for element, want := range map[string]string{
		"#fill": "--primary", "#ink": "--text", "#inline": "--typo",
	} {
		if got := analyzetest.Find(t, result, element).Measured["variable"]; got != want {
			t.Errorf("%s: variable is %v, want %s", element, got, want)
		}
	}
}
