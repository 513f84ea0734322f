package contentspill

import (
	"testing"

	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	page := analyzetest.Open(t, "page")
	analyzetest.Flips(t, page, Check, "#form", "spill", 25, 35)
}
