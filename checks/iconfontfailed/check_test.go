package iconfontfailed

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "icons"), Check, "#narrow", "word-width", 0.5, 1.6)
	analyzetest.Flips(t, analyzetest.Open(t, "icons"), Check, "#ligature", "word-width", 1.6, 8)
	analyzetest.Flips(t, analyzetest.Open(t, "icons"), Check, "#glyph", "hold", 1000, 600_000)
}

func TestSeverity(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "icons"), Check, analyze.Config{})
	for element, want := range map[string]analyze.Severity{"#ligature": analyze.High, "#pseudo": analyze.Medium} {
		if got := analyzetest.Find(t, result, element).Severity; got != want {
			t.Errorf("%s is %s, want %s", element, got, want)
		}
	}
}

func TestAbstentions(t *testing.T) {
	status := analyzetest.Analyze(t, analyzetest.Open(t, "icons"), Check, analyze.Config{}).Statuses[0]
	for _, reason := range []string{"tool-blocked"} {
		if status.Reasons[reason] == 0 {
			t.Errorf("no %s among %v", reason, status.Reasons)
		}
	}
}
