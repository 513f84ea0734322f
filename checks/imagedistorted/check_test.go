package imagedistorted

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "shapes"), Check, "#six", "distortion", 0.059, 0.061)
	analyzetest.Flips(t, analyzetest.Open(t, "shapes"), Check, "#four", "distortion", 0.039, 0.041)
	analyzetest.Flips(t, analyzetest.Open(t, "shapes"), Check, "#least", "min-error", 2.9, 3)
	analyzetest.Flips(t, analyzetest.Open(t, "shapes"), Check, "#least", "min-size", 48, 49)
	analyzetest.Flips(t, analyzetest.Open(t, "shapes"), Check, "#small", "min-size", 47, 48)
	analyzetest.Flips(t, analyzetest.Open(t, "shapes"), Check, "#slim", "small-distortion", 0.49, 0.51)
	analyzetest.Flips(t, analyzetest.Open(t, "shapes"), Check, "#six", "hold", 1000, 600_000)
}

func TestAbstentions(t *testing.T) {
	status := analyzetest.Analyze(t, analyzetest.Open(t, "shapes"), Check, analyze.Config{}).Statuses[0]
	for _, reason := range []string{"animating"} {
		if status.Reasons[reason] == 0 {
			t.Errorf("no %s among %v", reason, status.Reasons)
		}
	}
}
