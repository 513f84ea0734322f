package result

import "testing"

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
