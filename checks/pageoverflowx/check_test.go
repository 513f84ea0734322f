package pageoverflowx

import (
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "viewport-width"), Check, "#band", "excess", 14, 15)
	analyzetest.Flips(t, analyzetest.Open(t, "viewport-width"), Check, "#band", "hold", 1000, 600_000)
}

func TestAbstentions(t *testing.T) {
	status := analyzetest.Analyze(t, analyzetest.Open(t, "blocked-styles"), Check, analyze.Config{}).Statuses[0]
	for _, reason := range []string{"tool-blocked"} {
		if status.Reasons[reason] == 0 {
			t.Errorf("no %s among %v", reason, status.Reasons)
		}
	}
}

func TestCausesAndSeverity(t *testing.T) {
	for page, want := range map[string]string{
		"viewport-width": "100vw medium #band", "token": "long-token high #token", "several": "fixed-width high #card",
		"grid": "media high #photo", "rtl": "table medium #rates", "centred": "fixed-width high #column",
	} {
		f := analyzetest.Analyze(t, analyzetest.Open(t, page), Check, analyze.Config{}).Findings[0]
		if got := f.Measured["cause"].(string) + " " + string(f.Severity) + " " + f.Suggestion.Selector; got != want {
			t.Errorf("%s: got %s, want %s", page, got, want)
		}
	}
}

func TestIgnoredCulpritsGiveWay(t *testing.T) {
	for ignore, want := range map[string]string{"#card": "off-canvas", "#card, #drawer": "negative-margin"} {
		result := analyzetest.Analyze(t, analyzetest.Open(t, "several"), Check, analyze.Config{Ignore: []string{ignore}})
		if got := result.Findings[0].Measured["cause"]; got != want {
			t.Errorf("without %s the cause is %v, want %s", ignore, got, want)
		}
	}
	if result := analyzetest.Analyze(t, analyzetest.Open(t, "several"), Check, analyze.Config{Ignore: []string{"div"}}); len(result.Findings) > 0 {
		t.Errorf("reported %v with every culprit ignored", analyzetest.Elements(result))
	}
}

func TestAnAutoMarginIsNotANegativeOne(t *testing.T) {
	f := analyzetest.Analyze(t, analyzetest.Open(t, "centred"), Check, analyze.Config{Ignore: []string{"#column"}}).Findings[0]
	if f.Measured["cause"] != "wide-content" || !strings.Contains(f.Suggestion.CSS, "max-width: 100%") {
		t.Errorf("the cause is %v, and the fix %s", f.Measured["cause"], f.Suggestion.CSS)
	}
}
