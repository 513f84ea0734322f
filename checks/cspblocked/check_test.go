package cspblocked

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestSeverity(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "policy"), Check, analyze.Config{})
	for element, want := range map[string]analyze.Severity{"#sheet": analyze.High, "#inlined": analyze.Medium} {
		if got := analyzetest.Find(t, result, element).Severity; got != want {
			t.Errorf("%s is %s, want %s", element, got, want)
		}
	}
}

func TestDirectives(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "policy"), Check, analyze.Config{})
	for element, want := range map[string]string{
		"#attribute": "style-src-attr", "#elsewhere": "img-src", "#sound": "media-src", "html": "font-src",
	} {
		if got := analyzetest.Find(t, result, element).Measured["directive"]; got != want {
			t.Errorf("%s: directive is %v, want %s", element, got, want)
		}
	}
}

func TestReportOnlyAndExtensionsAreLeftAlone(t *testing.T) {
	capture := analyzetest.Open(t, "policy")
	for i := range capture.Events() {
		if e := &capture.Events()[i]; e.Name == "img-src" {
			e.Flags = []string{"report"}
		} else {
			e.Source = "chrome-extension://abc/content.js"
		}
	}
	if result := analyzetest.Analyze(t, capture, Check, analyze.Config{}); len(result.Findings) > 0 {
		t.Errorf("reported %v", analyzetest.Elements(result))
	}
}
