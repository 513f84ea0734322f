package textwarped

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "faults"), Check, "#skewed", "skew", 20.9, 21)
	analyzetest.Flips(t, analyzetest.Open(t, "lookalikes"), Check, "#slant", "skew", 18.9, 19)
	analyzetest.Flips(t, analyzetest.Open(t, "faults"), Check, "#stretched", "stretch", 2, 2.01)
	analyzetest.Flips(t, analyzetest.Open(t, "lookalikes"), Check, "#tall", "stretch", 1.9, 1.91)
	analyzetest.Flips(t, analyzetest.Open(t, "faults"), Check, "#wide", "wide-spacing", 0.5, 0.51)
	analyzetest.Flips(t, analyzetest.Open(t, "lookalikes"), Check, "#tracked", "wide-spacing", 0.45, 0.46)
	analyzetest.Flips(t, analyzetest.Open(t, "faults"), Check, "#tight", "tight-spacing", 0.2, 0.21)
	analyzetest.Flips(t, analyzetest.Open(t, "lookalikes"), Check, "#snug", "tight-spacing", 0.15, 0.16)
	analyzetest.Flips(t, analyzetest.Open(t, "faults"), Check, "#tiny", "min-size", 7.1, 7)
	analyzetest.Flips(t, analyzetest.Open(t, "lookalikes"), Check, "#eight", "min-size", 8.1, 8)
	analyzetest.Flips(t, analyzetest.Open(t, "faults"), Check, "#lines", "overlap", 0.55, 0.7)
	analyzetest.Flips(t, analyzetest.Open(t, "faults"), Check, "#upper", "overlap", 0.8, 0.9)
	analyzetest.Flips(t, analyzetest.Open(t, "faults"), Check, "#cut", "cut", 50, 70)
	analyzetest.Flips(t, analyzetest.Open(t, "faults"), Check, "#halved", "cut-share", 0.3, 0.5)
	analyzetest.Flips(t, analyzetest.Open(t, "faults"), Check, "#cut", "hold", 1000, 600_000)
}

func TestAbstentions(t *testing.T) {
	status := analyzetest.Analyze(t, analyzetest.Open(t, "lookalikes"), Check, analyze.Config{}).Statuses[0]
	for _, reason := range []string{"animating"} {
		if status.Reasons[reason] == 0 {
			t.Errorf("no %s among %v", reason, status.Reasons)
		}
	}
}

func TestReasons(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "faults"), Check, analyze.Config{})
	for element, want := range map[string]string{
		"#surrogate": "tofu", "#turned": "mirrored", "#stretched": "skewed", "#joined": "spacing",
		"#shrunk": "tiny", "#flat": "overlap", "#upper": "overlap", "#halved": "clipped",
	} {
		if got := analyzetest.Find(t, result, element).Measured["reason"]; got != want {
			t.Errorf("%s: reason is %v, want %s", element, got, want)
		}
	}
}
