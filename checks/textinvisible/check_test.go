package textinvisible

import (
	"maps"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	faults := analyzetest.Open(t, "faults")
	analyzetest.Flips(t, faults, Check, "#under", "ratio", 1.49, 1.48)
	analyzetest.Flips(t, faults, Check, "#over", "ratio", 1.55, 1.54)
	analyzetest.Flips(t, faults, Check, "#watermark", "display-ratio", 1.3, 1.25)
	analyzetest.Flips(t, faults, Check, "#watermark", "display-size", 73, 72)
	analyzetest.Flips(t, faults, Check, "#watermark", "ratio", 4.5, 1.5)
	analyzetest.Flips(t, faults, Check, "#small", "min-size", 6, 6.1)
	analyzetest.Flips(t, faults, Check, "#white", "hold", 5000, 600_000)
	analyzetest.Flips(t, analyzetest.Open(t, "states"), Check, "#fills", "state-hold", 250, 2000)
}

func TestEvidence(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "faults"), Check, analyze.Config{})
	f := analyzetest.Find(t, result, "#black")
	if f.Measured["background"] != "#111111" || f.Measured["backgroundFrom"] != "div.dark" || f.Measured["ratio"] != 1.04 {
		t.Errorf("measured %v", f.Measured)
	}
	if f.Rule == nil || f.Rule.Selector != ".dark" || f.Rule.Line != 10 {
		t.Errorf("likely rule %+v, want .dark on line 10", f.Rule)
	}
	if f.Suggestion.Selector != "#black" || !strings.HasPrefix(f.Suggestion.CSS, "color: #7") {
		t.Errorf("suggestion %+v, want a mid grey", f.Suggestion)
	}
}

func TestStates(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "states"), Check, analyze.Config{})
	for element, want := range map[string]string{
		"#fills": "hover #fills:hover", "#fades": "focus #fades:focus-visible", "#inner": "hover #first:hover #inner", "#always": "rest #always",
		"#tides > span.name": "hover #tides:hover span.name, #winds:hover span.name",
	} {
		if f := analyzetest.Find(t, result, element); f.State+" "+f.Suggestion.Selector != want {
			t.Errorf("%s: state %s and selector %s, want %s", element, f.State, f.Suggestion.Selector, want)
		}
	}
	if len(result.Findings) != 5 {
		t.Errorf("%d findings, want one for each kind of element", len(result.Findings))
	}
}

func TestDarkCanvasMustAgreeInEveryBrowser(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "dark"), Check, analyze.Config{})
	if scheme := analyzetest.Find(t, result, "#card").Scheme; scheme != "dark" || result.Statuses[0].Reasons["canvas-colour"] != 1 {
		t.Errorf("scheme %s, abstentions %v", scheme, result.Statuses[0].Reasons)
	}
}

func TestPixelsDecideWhatLayersCannot(t *testing.T) {
	pictures := analyzetest.Open(t, "pictures")
	result := analyzetest.Analyze(t, pictures, Check, analyze.Config{})
	want := map[string]int{"opacity": 1, "busy-background": 1, "missing-background": 2, "moving-background": 1}
	if status := result.Statuses[0]; status.Judged != 6 || !maps.Equal(status.Reasons, want) {
		t.Errorf("judged %d and abstained on %v, want 6 and %v", status.Judged, status.Reasons, want)
	}
	if basis := analyzetest.Find(t, result, "#pale-gradient").Basis; basis != "pixels" {
		t.Errorf("the basis is %q", basis)
	}
	analyzetest.Flips(t, pictures, Check, "#pale-gradient", "pixels", 1, 0)
}

func TestTheWorstOfAKindIsMeasuredAndPictured(t *testing.T) {
	capture := analyzetest.Open(t, "folded")
	f := analyzetest.Analyze(t, capture, Check, analyze.Config{}).Findings[0]
	if f.Count != 2 || f.Measured["ratio"] != 1.0 || f.Target != `p "Gone"` {
		t.Errorf("%d elements, led by %s at %v", f.Count, f.Target, f.Measured["ratio"])
	}
	if s := capture.Snapshot(f.Snapshot); !s.Pictured || s.ScrollY == 0 || f.Rect.Y < 0 || f.Rect.Bottom() > float64(s.InnerHeight) {
		t.Errorf("the box %v is not in a picture of the second screen", f.Rect)
	}
}
