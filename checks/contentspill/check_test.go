package contentspill

import (
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	page := analyzetest.Open(t, "page")
	analyzetest.Flips(t, page, Check, "#form", "spill", 25, 35)
}

func TestNumberedRowsAreOneFinding(t *testing.T) {
	var counts []int
	for _, f := range analyzetest.Analyze(t, analyzetest.Open(t, "page"), Check, analyze.Config{}).Findings {
		if strings.HasPrefix(f.Selector, "#bed-") {
			counts = append(counts, f.Count)
		}
	}
	if !slices.Equal(counts, []int{2}) {
		t.Errorf("the two beds gave findings of %v elements", counts)
	}
}
