package textencoding

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "garbled"), Check, "#accent", "hold", 5000, 600_000)
}

func TestPatterns(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "garbled"), Check, analyze.Config{})
	for element, want := range map[string]string{
		"#russian": "mojibake", "#replaced": "replacement-character", "#entity": "double-escape",
	} {
		if got := analyzetest.Find(t, result, element).Measured["pattern"]; got != want {
			t.Errorf("%s: pattern is %v, want %s", element, got, want)
		}
	}
}

func TestMojibake(t *testing.T) {
	for text, want := range map[string]string{
		"CafÃ©": "Ã©", "CAFÃ‰": "Ã‰", "voilÃ\u00a0 tout": "Ã\u00a0", "Â£5": "Â£", "saidâ€ he": "â€", "ðŸŽ‰": "ðŸŽ‰", "æ—¥æœ¬": "æ—¥æœ¬", "Ã\u0081frica": "Ã\u0081",
		"„Fuß“": "", "«\u00a0café\u00a0»": "", "“MAÇÃ”": "", "AMANHÃ…": "", "NÃO": "", "Âge": "", "plain": "",
	} {
		if start, end := mojibake(text); text[start:end] != want {
			t.Errorf("in %q found %q, want %q", text, text[start:end], want)
		}
	}
}
