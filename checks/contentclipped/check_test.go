package contentclipped

import (
	"testing"

	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	page := analyzetest.Open(t, "page")
	analyzetest.Flips(t, page, Check, "#sliced", "min-box", 50, 51)
}
