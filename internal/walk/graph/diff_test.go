package graph

import (
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/walk"
)

// sketch builds a graph from lines of "STATE [MENU>]NAME RESULT [TO]". A result
// is an outcome, or else the reason for a skip. A state is "ROUTE#HEADINGS".
func sketch(lines ...string) *Graph {
	g := &Graph{PagereelVersion: "1", Nodes: map[string]*Node{}, Load: walk.Load{InteractiveFound: 1}}
	button := func(name string) Action {
		return Action{Kind: walk.StepClick, Role: "button", Name: name, Selector: Selector{Value: "." + name, Label: `button "` + name + `"`}}
	}
	state := func(id string, path []Action) {
		if route, identity, _ := strings.Cut(id, "#"); g.Nodes[id] == nil {
			g.Nodes[id] = &Node{ID: id, Path: path, Fingerprint: walk.Fingerprint{Route: route, Identity: identity}}
		}
	}
	for _, line := range lines {
		words := strings.Fields(line)
		state(words[0], nil)
		action, menu := button(words[1]), []Action(nil)
		if opener, name, found := strings.Cut(words[1], ">"); found {
			action, menu = button(name), []Action{button(opener)}
		}
		edge := &Edge{From: words[0], Action: action, Menu: menu, Outcome: walk.Outcome{Kind: words[2]}}
		switch words[2] {
		case walk.SkipBudget, walk.SkipDisabled, walk.SkipDangerous:
			g.Coverage.Skipped = append(g.Coverage.Skipped, Skip{NodeID: words[0], Reason: words[2], Action: &action, Menu: menu})
			continue
		case "held":
			edge.Outcome.Kind, edge.Outcome.Held, edge.Held = walk.NetworkOnly, true, true
		case "inferred":
			edge.Outcome.Kind, edge.InferredFrom = walk.StateChanged, "elsewhere"
		}
		if len(words) > 3 {
			edge.To = &words[3]
			state(words[3], append(slices.Clone(g.Nodes[words[0]].Path), action))
		}
		g.Edges = append(g.Edges, edge)
		g.Coverage.EdgesWalked++
	}
	return g
}

func TestRegressions(t *testing.T) {
	shop := []string{"/#a Orders navigated /orders#b", "/orders#b Export network-only"}
	menu := []string{"/#a Actions state-changed", "/#a Actions>Pin network-only"}
	for name, c := range map[string]struct{ was, now, want []string }{
		"unchanged":         {shop, shop, nil},
		"a heading changed": {shop, []string{"/#x Orders navigated /orders#y", "/orders#y Export network-only"}, nil},
		"a heading changed and a control broke": {
			shop, []string{"/#a Orders navigated /orders#y", "/orders#y Export error"},
			[]string{`error: button "Export" on /orders was network-only, now error`},
		},
		"a door broke": {shop, []string{"/#a Orders no-effect"}, []string{
			`no-effect: button "Orders" on / was navigated, now no-effect`, `no-effect: state no longer reachable: /orders, behind button "Orders"`,
		}},
		"a budget kept the door shut":      {shop, []string{"/#a Orders budget"}, nil},
		"the baseline's budget did":        {[]string{"/#a Orders budget"}, []string{shop[0], "/orders#b Export no-effect"}, nil},
		"disabled":                         {shop, []string{shop[0], "/orders#b Export disabled"}, []string{`gone: no longer walked: button "Export" on /orders`}},
		"already dead":                     {[]string{"/#a Beep no-effect"}, []string{"/#a Beep no-effect"}, nil},
		"dead on arrival":                  {shop, append([]string{"/#a Beep no-effect"}, shop...), []string{`no-effect: new control does not work: button "Beep" on / → no-effect`}},
		"a menu item went":                 {menu, menu[:1], []string{`gone: control gone: button "Pin" on /`}},
		"a menu broke":                     {menu, []string{"/#a Actions no-effect"}, []string{`no-effect: button "Actions" on / was state-changed, now no-effect`}},
		"a menu was tried somewhere else":  {menu, []string{"/#a Actions inferred"}, nil},
		"a door is now dangerous":          {shop, []string{"/#a Orders dangerous"}, nil},
		"a menu's write is now held":       {menu, []string{"/#a Actions held"}, nil},
		"a door's write is now sent":       {[]string{"/#a Orders held"}, []string{shop[0], "/orders#b Export no-effect"}, nil},
		"held, and now dead":               {[]string{"/#a Save held"}, []string{"/#a Save no-effect"}, []string{`no-effect: button "Save" on / was network-only, now no-effect`}},
		"a count in a control's name rose": {[]string{"/#a Inbox(3) network-only"}, []string{"/#a Inbox(12) network-only"}, nil},
	} {
		var got []string
		for _, change := range Compare(sketch(c.was...), sketch(c.now...)).Regressions {
			got = append(got, change.Outcome+": "+change.Summary)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestNoTwoRegressionsReadAlike(t *testing.T) {
	// saves has two states of one route, whose buttons share their name and not their selector.
	saves := func(outcome string) *Graph {
		g := sketch("/#a One navigated /tabs#b", "/#a Two navigated /tabs#c", "/tabs#b Save "+outcome, "/tabs#c Save "+outcome)
		g.Edges[3].Action.Selector.Value = "#other"
		return g
	}
	for name, c := range map[string]struct {
		was, now *Graph
		want     []string
	}{
		"states behind one door": {sketch("/#a Open navigated /tabs#b", "/tabs#b Two state-changed /tabs#c"), sketch("/#a Open no-effect"), []string{
			`button "Open" on / was navigated, now no-effect`,
			`state no longer reachable: /tabs (via button "Open"), behind button "Open"`,
			`state no longer reachable: /tabs (via button "Open" → button "Two"), behind button "Open"`,
		}},
		"controls of one name": {saves("network-only"), saves("no-effect"), []string{
			`button "Save" on /tabs was network-only, now no-effect, in /tabs (via button "One")`,
			`button "Save" on /tabs was network-only, now no-effect, in /tabs (via button "Two")`,
		}},
	} {
		var got []string
		for _, change := range Compare(c.was, c.now).Regressions {
			got = append(got, change.Summary)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAPlainElementThatWorkedIsOwedAnEffect(t *testing.T) {
	now := sketch("/#a Row no-effect")
	now.Edges[0].Outcome.Benign, now.Edges[0].Outcome.Reason = true, walk.ReasonLooksInert
	if got := Compare(sketch("/#a Row state-changed"), now).Regressions; len(got) != 1 {
		t.Errorf("after it worked: %+v", got)
	}
	if got := Compare(now, now).Regressions; len(got) != 0 {
		t.Errorf("unchanged: %+v", got)
	}
}
