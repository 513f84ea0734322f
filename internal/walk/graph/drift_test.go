package graph

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/walk"
)

func teaShop() app {
	return app{
		"/": {heading: "Home", text: "Teas from all over.", loads: "200 GET /api/me", controls: []control{
			{name: "About", to: "/about"}, {name: "Orders (3)", to: "/orders"}, {name: "Save", says: "Saved", sends: "200 POST /api/notes/1"},
		}},
		"/about": {heading: "About us", text: "We have sold tea for years."},
		"/orders": {heading: "3 orders, updated now", text: "Oolong and Sencha", loads: "200 GET /api/orders", controls: []control{
			{name: "Export as CSV", says: "Queued"}, {name: "Star", says: "Starred", sends: "200 POST /star"},
			{name: "Sum up", says: "Total: 12"}, {name: "Beep"},
		}},
	}
}

func (a app) with(screen string, edit func(*page)) app {
	changed, p := maps.Clone(a), a[screen]
	p.controls = slices.Clone(p.controls)
	edit(&p)
	changed[screen] = p
	return changed
}

// asFirstRelease takes from a graph what the first release did not write.
func asFirstRelease(g *Graph) *Graph {
	for _, node := range g.Nodes {
		node.Screen, node.Requests, node.Fingerprint.Wording = nil, nil, ""
	}
	for _, edge := range g.Edges {
		edge.Screen, edge.Effect, edge.Action.Href = nil, walk.Effect{}, ""
	}
	return g
}

func summaries(changes []Change) (lines []string) {
	for _, change := range changes {
		lines = append(lines, change.Summary)
	}
	return lines
}

func TestWhatAChangeToAnAppAmountsTo(t *testing.T) {
	const saveFails, aboutFails, aboutEmpty = `button "Save" on / makes a request that now fails`, "page is now an error screen: /about (About us)", "page is now empty: /about (About us)"
	save := func(sends string) func(*page) {
		return func(p *page) { p.controls[2].sends, p.controls[2].says = sends, "Not saved" }
	}
	for name, c := range map[string]struct {
		screen string
		edit   func(*page)
		want   string
		// newOnly marks what a baseline of the first release has no evidence of.
		newOnly bool
	}{
		"time passed":           {screen: "/orders", edit: func(p *page) { p.heading = "1 order, updated 9 minutes ago" }},
		"a heading grew":        {screen: "/orders", edit: func(p *page) { p.heading += " by Ann" }},
		"a counter went":        {screen: "/", edit: func(p *page) { p.controls[1].name = "Orders" }},
		"a link was reworded":   {screen: "/", edit: func(p *page) { p.controls[0].name = "Our story" }},
		"a button was reworded": {screen: "/orders", edit: func(p *page) { p.controls[0].name = "Download" }},
		"so was its message":    {screen: "/orders", edit: func(p *page) { p.controls[0] = control{name: "Download", says: "On its way"} }},
		"a dead one was":        {screen: "/orders", edit: func(p *page) { p.controls[3].name = "Ring" }},
		"a toggle flipped":      {screen: "/orders", edit: func(p *page) { p.controls[1] = control{name: "Unstar", says: "Done", sends: "200 POST /unstar"} }},
		"reworded and moved":    {screen: "/", edit: func(p *page) { p.controls[2].name = "Keep"; slices.Reverse(p.controls) }},
		"a page was rewritten":  {screen: "/about", edit: func(p *page) { *p = page{heading: "Error reports", text: "Write to us."} }},
		"a heading was dropped": {screen: "/about", edit: func(p *page) { p.heading = "" }},
		"another record":        {screen: "/", edit: save("200 POST /api/notes/2")},

		"a button went": {screen: "/orders", edit: func(p *page) { p.controls = p.controls[1:] }, want: `control gone: button "Export as CSV" on /orders`},
		"another took its place": {
			screen: "/orders", edit: func(p *page) { p.controls[0] = control{name: "Refresh", says: "Fresh", sends: "200 GET /api/orders"} },
			want: `control gone: button "Export as CSV" on /orders`,
		},
		"404":                  {screen: "/", edit: save("404 POST /api/notes/1"), want: saveFails},
		"no answer":            {screen: "/", edit: save("0 POST /api/notes/2"), want: saveFails},
		"a mistyped endpoint":  {screen: "/", edit: save("404 POST /api/nots/1"), want: saveFails},
		"a page's data":        {screen: "/orders", edit: func(p *page) { p.loads = "403 GET /api/orders" }, want: "GET /api/orders now fails on /orders", newOnly: true},
		"the entry's data":     {screen: "/", edit: func(p *page) { p.loads = "404 GET /api/me" }, want: "GET /api/me now fails on /", newOnly: true},
		"an error boundary":    {screen: "/about", edit: func(p *page) { *p = page{heading: "Something went wrong"} }, want: aboutFails},
		"one with no heading":  {screen: "/about", edit: func(p *page) { *p = page{text: "Ein Fehler ist aufgetreten."} }, want: aboutFails},
		"a route that is gone": {screen: "/about", edit: func(p *page) { *p = page{heading: "404 – Page not found"} }, want: aboutFails},
		"one below a heading":  {screen: "/about", edit: func(p *page) { p.text = "Failed to load." }, want: aboutFails, newOnly: true},
		"an empty page":        {screen: "/about", edit: func(p *page) { *p = page{} }, want: aboutEmpty},
		"a heading alone":      {screen: "/about", edit: func(p *page) { p.text = "" }, want: aboutEmpty, newOnly: true},
		"an error in a panel": {
			screen: "/orders", edit: func(p *page) { p.controls[2].says = "Something went wrong." }, want: `button "Sum up" on /orders now brings up an error`, newOnly: true,
		},
	} {
		changed := teaShop().with(c.screen, c.edit)
		check := func(baseline *Graph, want string) {
			if got := strings.Join(summaries(Compare(baseline, changed.walk(100)).Regressions), "; "); got != want {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
		check(teaShop().walk(100), c.want)
		check(changed.walk(100), "")
		if !c.newOnly {
			check(asFirstRelease(teaShop().walk(100)), c.want)
		}
	}
}

func TestAFilteredListIsNotEmpty(t *testing.T) {
	list := func(shown string) *Graph {
		all, reset := "Assam is strong. Sencha is green. Oolong lies between the two. Mint is no tea at all.", []control{{name: "Filter", to: "some"}}
		return app{"/": {heading: "Teas", text: all, controls: reset}, "some": {path: "/", heading: "Some teas", text: shown, controls: reset}}.walk(10)
	}
	was, now := list("Assam is strong. Oolong lies between the two. Mint is no tea at all."), list("Assam is strong. Mint is no tea at all.")
	if got := Compare(was, now).Regressions; len(got) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestTimeAndCountsAreNoChangeAtAll(t *testing.T) {
	later := teaShop().with("/orders", func(p *page) { p.heading = "12 orders, updated an hour ago" }).with("/", func(p *page) { p.controls[1].name = "Orders (12)" })
	if d := Compare(teaShop().walk(100), later.walk(100)); len(d.Regressions)+len(d.Other) > 0 {
		t.Errorf("got %+v", d)
	}
}

func TestAnyTwoBudgetsAgree(t *testing.T) {
	// The two lists are one state, and the order of the links decides which of them a walk sees.
	tracker := teaShop().with("/", func(p *page) {
		p.controls = append(p.controls, control{name: "Open", to: "/issues?open"}, control{name: "Closed", to: "/issues?closed"})
	})
	tracker["/issues?open"] = page{heading: "Issues", text: "Two are open.", controls: []control{{name: "Slow search", to: "/issues/1"}, {name: "Sort"}}}
	tracker["/issues?closed"] = page{heading: "Issues"}
	tracker["/issues/1"] = page{heading: "Slow search", controls: []control{{name: "Quote", says: "Quoted"}}}
	reordered := tracker.with("/", func(p *page) { slices.Reverse(p.controls) })
	for before := 1; before < 14; before++ {
		for after := 1; after < 14; after++ {
			a, b := tracker.walk(before), reordered.walk(after)
			if got := summaries(slices.Concat(Compare(a, b).Regressions, Compare(b, a).Regressions)); got != nil {
				t.Fatalf("%d and %d actions: %q", before, after, got)
			}
		}
	}
}

func TestAWizardsStepsAreStates(t *testing.T) {
	wizard := app{
		"/":   {heading: "Step 1", controls: []control{{name: "Next", to: "two"}}},
		"two": {path: "/", heading: "Step 2", controls: []control{{name: "Finish", says: "Done"}, {name: "Help"}}},
	}
	if g := wizard.walk(100); len(g.Nodes) != 2 || *g.Edges[0].To == g.Edges[0].From {
		t.Fatalf("%d states", len(g.Nodes))
	}
	// The first release saw one state, in which Next revealed the other controls.
	old := asFirstRelease(wizard.walk(100))
	next := old.Edges[0]
	delete(old.Nodes, *next.To)
	next.To = &next.From
	for _, edge := range old.Edges[1:] {
		edge.From, edge.To, edge.Menu = next.From, nil, []Action{next.Action}
	}
	if got := summaries(Compare(old, wizard.walk(100)).Regressions); got != nil {
		t.Errorf("unchanged: %q", got)
	}
	if got := Compare(old, wizard.with("two", func(p *page) { p.controls[0].says = "" }).walk(100)).Regressions; len(got) != 1 {
		t.Errorf("with a dead Finish: %+v", got)
	}
}

func TestStatesThatOnlyTimeKeptApartAreNotMissed(t *testing.T) {
	was := sketch("/#a One navigated /feed#b", "/#a Two navigated /feed#c", "/feed#b Like network-only", "/feed#c Like network-only")
	now := sketch("/#a One navigated /feed#d", "/#a Two navigated /feed#d", "/feed#d Like network-only")
	was.Nodes["/feed#b"].Fingerprint.Landmarks = []string{"Posted now"}
	now.Nodes["/feed#d"].Fingerprint.Landmarks = []string{"Posted yesterday"}
	for heading, want := range map[string]int{"Posted 1 minute ago": 0, "Drafts": 1} {
		was.Nodes["/feed#c"].Fingerprint.Landmarks = []string{heading}
		if got := Compare(was, now).Regressions; len(got) != want {
			t.Errorf("%s: %+v", heading, got)
		}
	}
}

func TestLostStatesOfOneRouteAreToldApart(t *testing.T) {
	was := sketch("/#a Go navigated /x#b", "/x#b One state-changed /x#c", "/x#b Two state-changed /x#d")
	was.Nodes["/x#c"].Fingerprint.Landmarks = []string{"Billing"}
	got := summaries(Compare(was, sketch("/#a Go no-effect")).Regressions[1:])
	if len(slices.Compact(slices.Sorted(slices.Values(got)))) != 3 || !strings.Contains(got[1], "(Billing)") {
		t.Errorf("got %q", got)
	}
}

func TestWhatWasHeldIsNotMeasured(t *testing.T) {
	held := sketch("/#a Send held")
	d := Compare(sketch("/#a Send navigated /sent#b", "/sent#b Undo network-only"), held)
	if len(d.Regressions) > 0 || len(d.Other) != 2 || d.Other[1].Kind != NotMeasured || !strings.Contains(d.Other[1].Detail, "--allow-writes") {
		t.Errorf("after it worked: %+v", d)
	}
	if d := Compare(sketch("/#a Send error"), held); len(d.Fixed) > 0 {
		t.Errorf("after it failed: %+v", d)
	}
}

func TestAFindingInAMenuThatTheBaselineNeverOpened(t *testing.T) {
	now := sketch("/#a More state-changed")
	now.Visual = []Visual{{Node: "/#a", Steps: now.Steps(now.Edges[0]), Finding: analyze.Finding{ID: "1", Kind: "text-invisible"}}}
	for result, want := range map[string]int{"budget": 1, "inferred": 1, "state-changed": 0} {
		if got := Compare(sketch("/#a More "+result), now).Unjudged; len(got) != want {
			t.Errorf("%s: %+v", result, got)
		}
	}
}

func TestAHoverThatABudgetCutOffIsNotGone(t *testing.T) {
	was := sketch("/#a Shop navigated", "/#a Shop state-changed")
	was.Edges[1].Action.Kind = walk.StepHover
	for result, want := range map[string]int{"budget": 0, "inferred": 0, "navigated": 1} {
		if got := Compare(was, sketch("/#a Shop "+result)).Regressions; len(got) != want {
			t.Errorf("%s: %+v", result, got)
		}
	}
}
