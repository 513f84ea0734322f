package fieldinvisible

import (
	"testing"

	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	page := analyzetest.Open(t, "page")
	analyzetest.Flips(t, page, Check, "#pale", "ratio", 1.1, 1.04)
	analyzetest.Flips(t, page, Check, "#unticked", "tick-ratio", 1.5, 1.01)
}
