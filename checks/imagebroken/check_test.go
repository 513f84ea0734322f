package imagebroken

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "images"), Check, "#sixteen", "min-size", 16, 17)
	analyzetest.Flips(t, analyzetest.Open(t, "images"), Check, "#fifteen", "min-size", 15, 16)
	analyzetest.Flips(t, analyzetest.Open(t, "images"), Check, "#missing", "hold", 1000, 600_000)
}

func TestSeverity(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "images"), Check, analyze.Config{})
	for element, want := range map[string]analyze.Severity{"#missing": analyze.High, "#large": analyze.High, "#aside": analyze.Medium} {
		if got := analyzetest.Find(t, result, element).Severity; got != want {
			t.Errorf("%s is %s, want %s", element, got, want)
		}
	}
}

func TestAbstentions(t *testing.T) {
	status := analyzetest.Analyze(t, analyzetest.Open(t, "images"), Check, analyze.Config{}).Statuses[0]
	for _, reason := range []string{"tool-blocked", "third-party"} {
		if status.Reasons[reason] == 0 {
			t.Errorf("no %s among %v", reason, status.Reasons)
		}
	}
}

func TestCauses(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "images"), Check, analyze.Config{})
	for element, want := range map[string]string{
		"#missing": "HTTP 404", "#html": "HTTP 200 with an HTML page",
	} {
		if got := analyzetest.Find(t, result, element).Measured["cause"]; got != want {
			t.Errorf("%s: cause is %v, want %s", element, got, want)
		}
	}
}
