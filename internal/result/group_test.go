package result

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
)

func TestFindingsOfOneCauseAreOneGroup(t *testing.T) {
	shift := func(selector string, measured map[string]any) (e Entry) {
		e.Kind, e.Selector, e.Measured = "layout-shift", selector, measured
		return e
	}
	font := map[string]any{"sharedCause": "font-swap"}
	groups := Group([]Entry{shift("#list", font), shift("#form", font), shift("#footer", nil)})
	if len(groups) != 2 || len(groups[0]) != 2 {
		t.Errorf("got %+v, want the two font swaps together", groups)
	}
}

func TestAFaultHasOneStatusAndFailsIfAnyFindingDoes(t *testing.T) {
	finding := func(selector string, severity analyze.Severity, status Status) Entry {
		return Entry{Finding: analyze.Finding{Kind: "image-broken", Selector: selector, Severity: severity}, Status: status}
	}
	run := &Run{FailOn: "medium", Views: []*View{{}, {}}, Findings: []Entry{
		finding("#old", analyze.High, Known), finding("#logo", analyze.High, Known), finding("#logo", analyze.Medium, New),
	}}
	if faults := Group(run.Findings); len(faults) != 2 || len(faults[0]) != 2 || faults[0][0].Status != New {
		t.Errorf("got %+v, want #logo first, once, and new", faults)
	}
	if got, want := run.Verdict(), "2 faults (3 findings) in 2 page views, 1 fault failing"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
