package tab

import (
	"slices"
	"testing"

	"github.com/chromedp/cdproto/runtime"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/format"
)

func runInPage(t *testing.T, tab *Tab, script string) {
	t.Helper()
	must(t, chrome.Do(tab.Session, runtime.Evaluate, runtime.EvaluateParams{Expression: script}))
}

func TestTheProbeKnowsWhenThePageAsksForAFrame(t *testing.T) {
	tab := openServing(t, `<!doctype html><p>Still`, "")
	must(t, tab.Navigate(tab.Target()))
	for _, c := range []struct {
		script string
		want   bool
	}{{"", false}, {"requestAnimationFrame(() => {})", false}, {"requestAnimationFrame(function again() { requestAnimationFrame(again) })", true}} {
		runInPage(t, tab, c.script)
		_, err := tab.Tick(true)
		must(t, err)
		awaits, err := probe.Walker{World: tab.World()}.AwaitsFrame()
		if must(t, err); awaits != c.want {
			t.Errorf("a frame after %q, the page awaits another: %v", c.script, awaits)
		}
	}
}

func TestASheetIsStoredOnceAndAgainWhenItChanges(t *testing.T) {
	tab := openServing(t, `<!doctype html><style>p { color: red } @media print { p { color: blue } }</style><p>Red`, "")
	must(t, tab.Navigate(tab.Target()))
	for _, script := range []string{"", "", `document.styleSheets[0].cssRules[0].style.color = "green"`} {
		runInPage(t, tab, script)
		must(t, tab.RecordView(WholeView(format.ReasonSettled), true))
	}
	var page format.Page
	tab.Pages.Fill(&page)
	var matched, inactive []string
	for i, match := range page.RuleMatches {
		matched, inactive = append(matched, page.Rules[match.Rule].Declarations), append(inactive, page.Rules[page.SheetUses[i].Inactive[0]].Conditions)
	}
	if len(page.Sheets) != 2 || !slices.Equal(matched, []string{"color: red;", "color: red;", "color: green;"}) || !slices.Equal(inactive, slices.Repeat([]string{"@media print"}, 3)) {
		t.Errorf("%d sheets, matches %q, inactive %q", len(page.Sheets), matched, inactive)
	}
}
