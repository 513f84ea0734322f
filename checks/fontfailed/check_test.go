package fontfailed

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestAbstentions(t *testing.T) {
	status := analyzetest.Analyze(t, analyzetest.Open(t, "fonts"), Check, analyze.Config{}).Statuses[0]
	for _, reason := range []string{"tool-blocked", "local-font"} {
		if status.Reasons[reason] == 0 {
			t.Errorf("no %s among %v", reason, status.Reasons)
		}
	}
}

func TestCauses(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "fonts"), Check, analyze.Config{})
	for element, want := range map[string]string{
		"#heading": "HTTP 404", "#corrupt": "not a usable font",
	} {
		if got := analyzetest.Find(t, result, element).Measured["cause"]; got != want {
			t.Errorf("%s: cause is %v, want %s", element, got, want)
		}
	}
}
