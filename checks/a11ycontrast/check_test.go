package a11ycontrast

import (
	"testing"

	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	page := analyzetest.Open(t, "page")
	analyzetest.Flips(t, page, Check, "#grey", "ratio", 4.48, 4.47)
	analyzetest.Flips(t, page, Check, "#large", "large-ratio", 2.85, 2.84)
}
