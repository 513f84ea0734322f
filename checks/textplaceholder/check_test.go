package textplaceholder

import (
	"slices"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "filler"), Check, "#lorem", "hold", 5000, 600_000)
}

func TestImagesFromPlaceholderServices(t *testing.T) {
	for address, want := range map[string]bool{
		"https://via.placeholder.com/150": true, "https://picsum.photos/200": true, "https://notpicsum.photos/200": false,
	} {
		capture := analyzetest.Open(t, "filler")
		for _, s := range capture.Visits()[0].Snapshots {
			s.Images()[0].URL = address
		}
		if got := slices.Contains(analyzetest.Elements(analyzetest.Analyze(t, capture, Check, analyze.Config{})), "#photo"); got != want {
			t.Errorf("%s: reported is %t", address, got)
		}
	}
}
