package verdict

import (
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/result"
)

func TestExitCodes(t *testing.T) {
	clean, lost := Capture{URL: "u"}, Capture{URL: "v", NotMeasured: "gone"}
	medium := Capture{URL: "w", Findings: []analyze.Finding{{Severity: analyze.Medium}}}
	panicked := Capture{URL: "x", Statuses: []analyze.Status{{Check: "c", Outcome: analyze.Failed}}}
	for name, c := range map[string]struct {
		result Result
		failOn FailOn
		want   result.Code
	}{
		"clean":                    {Result{Captures: []Capture{clean}}, "low", result.Clean},
		"at the level":             {Result{Captures: []Capture{medium, lost}}, "medium", result.Findings},
		"below the level":          {Result{Captures: []Capture{medium}}, "high", result.Clean},
		"not measured, regardless": {Result{Captures: []Capture{medium, lost}}, "never", result.NotMeasured},
		"a check failed":           {Result{Captures: []Capture{panicked}}, "low", result.NotMeasured},
		"interrupted":              {Result{Captures: []Capture{clean}, Partial: []string{"r"}}, "low", result.NotMeasured},
	} {
		if d := c.result.Document("scan", c.failOn, nil); d.ExitCode != c.want || d.OK != (c.want == result.Clean) {
			t.Errorf("%s: exit %d, ok %v", name, d.ExitCode, d.OK)
		}
	}
}

func TestTextFoldsProfilesAndDisarmsPageText(t *testing.T) {
	view := func(profile string) Capture {
		return Capture{URL: "u\x1b]0;title\a", Profile: profile, Findings: []analyze.Finding{{
			Kind: "k", Severity: analyze.High, Profile: profile, Selector: "#a\x1b[2J", Message: "shows \x1b[31mred",
			Suggestion: &analyze.Suggestion{Selector: "#a", CSS: "color: #000;"},
		}}}
	}
	result := &Result{Captures: []Capture{view("desktop-light"), view("phone-light"), {URL: "v", NotMeasured: "no\x1b[A"}}}
	var out strings.Builder
	Text{Out: &out}.Print(result, result.Document("scan", "low", nil))
	for _, want := range []string{"high k  desktop-light, phone-light\n", "#a { color: #000; }", "not measured: v", "2 findings in 2 page views; 1 not measured."} {
		if strings.Count(out.String(), want) != 1 {
			t.Errorf("want %q once in:\n%s", want, &out)
		}
	}
	if strings.ContainsAny(out.String(), "\x1b\a") {
		t.Errorf("escape codes reach the terminal: %q", &out)
	}
}
