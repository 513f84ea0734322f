package appcrashed

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "boundary"), Check, "#fallback", "words", 5, 4)
	analyzetest.Flips(t, analyzetest.Open(t, "lost-bundle"), Check, "#root", "hold", 5000, 60000)
}

func TestNamesTheCause(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "empty-list"), Check, analyze.Config{})
	if got, want := analyzetest.Find(t, result, "#list").Measured["cause"], "HTTP 500 for /_status/500"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBlockedBundleIsUndecided(t *testing.T) {
	status := analyzetest.Analyze(t, analyzetest.Open(t, "clean-blocked"), Check, analyze.Config{}).Statuses[0]
	if status.Reasons["tool-blocked"] == 0 {
		t.Errorf("got %+v, want an abstention for tool-blocked", status)
	}
}
