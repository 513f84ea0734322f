package stylesheetfailed

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestAbstentions(t *testing.T) {
	status := analyzetest.Analyze(t, analyzetest.Open(t, "sheets"), Check, analyze.Config{}).Statuses[0]
	for _, reason := range []string{"tool-blocked", "third-party"} {
		if status.Reasons[reason] == 0 {
			t.Errorf("no %s among %v", reason, status.Reasons)
		}
	}
}

func TestCauses(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "sheets"), Check, analyze.Config{})
	for element, want := range map[string]string{
		"#missing": "HTTP 404", "#catch-all": "HTTP 200 with an HTML page", "#wrong-type": "served as application/json",
	} {
		if got := analyzetest.Find(t, result, element).Measured["cause"]; got != want {
			t.Errorf("%s: cause is %v, want %s", element, got, want)
		}
	}
}
