package adheavy

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "density"), Check, "#named", "density", 0.3, 0.45)
	analyzetest.Flips(t, analyzetest.Open(t, "first-screen"), Check, "#billboard", "first-screen", 0.55, 0.56)
	analyzetest.Flips(t, analyzetest.Open(t, "density"), Check, "#named", "hold", 2000, 600_000)
}

func TestReasonsInOrder(t *testing.T) {
	for _, test := range []struct {
		page     string
		settings map[string]float64
		want     string
	}{
		{"interstitial", map[string]float64{"ad-heavy.interstitial": 0.63}, "interstitial high"},
		{"interstitial", map[string]float64{"ad-heavy.interstitial": 0.65}, "sticky medium"},
		{"sticky", map[string]float64{"ad-heavy.sticky": 0.35}, "sticky medium"},
		{"sticky", map[string]float64{"ad-heavy.sticky": 0.36}, "density medium"},
		{"first-screen", nil, "first-screen medium"},
	} {
		f := analyzetest.Analyze(t, analyzetest.Open(t, test.page), Check, analyze.Config{Settings: test.settings}).Findings[0]
		if got := f.Measured["reason"].(string) + " " + string(f.Severity); got != test.want {
			t.Errorf("%s with %v: got %s, want %s", test.page, test.settings, got, test.want)
		}
	}
}

func TestAdWords(t *testing.T) {
	for names, want := range map[string]bool{
		"div-gpt-ad-1234-0": true, "google_ads_iframe": true, "sidebarAd": true, "AdSlot": true, "ad300x250": true, "box ad2": true, "Sponsored": true,
		"header": false, "add-to-cart": false, "adaptive": false, "loadMore": false, "css-1ad3f": false, "item-ad41f9": false, "sponsors": false,
	} {
		if got := hasAdWord(names); got != want {
			t.Errorf("%q: got %t", names, got)
		}
	}
}
