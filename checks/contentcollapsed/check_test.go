package contentcollapsed

import (
	"testing"

	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	page := analyzetest.Open(t, "page")
	analyzetest.Flips(t, page, Check, "#oval", "squeeze", 0.75, 0.2)
	analyzetest.Flips(t, page, Check, "#starved", "per-line", 3.5, 0.5)
}
