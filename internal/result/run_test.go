package result

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
)

func TestExitCodes(t *testing.T) {
	clean, lost := Capture{URL: "u"}, Capture{URL: "v", NotMeasured: "gone"}
	medium := Capture{URL: "w", Findings: []analyze.Finding{{Severity: analyze.Medium}}}
	panicked := Capture{URL: "x", Statuses: []analyze.Status{{Check: "c", Outcome: analyze.Failed}}}
	for name, c := range map[string]struct {
		analysis Analysis
		failOn   FailOn
		want     Code
	}{
		"clean":                    {Analysis{Captures: []Capture{clean}}, "low", Clean},
		"at the level":             {Analysis{Captures: []Capture{medium, lost}}, "medium", Findings},
		"below the level":          {Analysis{Captures: []Capture{medium}}, "high", Clean},
		"not measured, regardless": {Analysis{Captures: []Capture{medium, lost}}, "never", NotMeasured},
		"a check failed":           {Analysis{Captures: []Capture{panicked}}, "low", NotMeasured},
		"interrupted":              {Analysis{Captures: []Capture{clean}, Partial: []string{"r"}}, "low", NotMeasured},
	} {
		run := Collect(&c.analysis, analyze.Config{})
		if run.FailOn = c.failOn; run.Code() != c.want || run.Code().OK() != (c.want == Clean) {
			t.Errorf("%s: exit %d", name, run.Code())
		}
	}
}
