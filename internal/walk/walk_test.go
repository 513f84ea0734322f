package walk

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/format"
)

const site = "http://app.test"

func TestAStatesNameIsClickgraphs(t *testing.T) {
	for want, view := range map[string]View{
		"/#b122a0882bfc":           {URL: site + "/?tab=1", Headings: []string{"Bike  hire"}},
		"/#0e7c7a7620e9":           {URL: site, Headings: []string{"Getting started", "Acme Dashboard"}},
		"/orders/:id#9ded9fd20f80": {URL: site + "/orders/7", Headings: []string{"Order #7"}},
	} {
		var r Recording
		if got := r.Name(r.AddView(view, nil)); got != want {
			t.Errorf("%v is %s, want %s", view, got, want)
		}
	}
}

func TestRoute(t *testing.T) {
	for address, want := range map[string]string{
		"/orders/1042/?page=2#top": "/orders/:id", "/#/users/7?x=1": "/#/users/:id", "/#!/a": "/#/a", "/#/": "/", "/v2/caf%C3%A9": "/v2/café",
		"/u/123e4567-e89b-12d3-a456-426614174000": "/u/:id",
	} {
		if got := Route(site + address); got != want {
			t.Errorf("Route(%s) = %s, want %s", address, got, want)
		}
	}
}

func TestRoutesAsPeopleSaveThem(t *testing.T) {
	path := filepath.Join(t.TempDir(), "routes.txt")
	read := func(text string) ([]string, error) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return ReadRoutes(path)
	}
	got, err := read("\ufeff# routes\r\n/\r\n\r\n /orders/12?x=1  # one order\r\n#/settings\r\nhttp://localhost:3000/about/\r\n")
	if want := []string{"/", "/orders/:id", "/#/settings", "/about"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := read("/\nMy routes\n"); err == nil || !strings.Contains(err.Error(), "routes.txt:2") {
		t.Errorf("a title row gave %v", err)
	}
}

func TestParseField(t *testing.T) {
	got, err := ParseField(`input[name="a=b"]=x=y`)
	if want := (Field{Selector: `input[name="a=b"]`, Value: "x=y"}); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := ParseField("hunter2"); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a bare value gave %v", err)
	}
}

func TestFaults(t *testing.T) {
	faults, err := ParseFaults([]string{"post, PUT /api/*@503", "/feed@offline"})
	if err != nil || faults[0].Status != 503 || faults[1].Status != 0 {
		t.Fatalf("got %+v, %v", faults, err)
	}
	if !faults[0].Matches("PUT", site+"/api/a/b?c") || faults[0].Matches("GET", site+"/api/a") || !faults[1].Matches("GET", site+"/feed?x") || !faults[1].Matches("GET", site+"/api/feeds") || faults[1].Matches("GET", site+"/food") {
		t.Error("a rule matches the wrong requests")
	}
	if _, err := ParseFaults([]string{"/api/*@200"}); err == nil {
		t.Error("status 200 was taken for a failure")
	}
}

func TestRefusal(t *testing.T) {
	safety, err := NewSafety(&Settings{Dangerous: []string{"launch"}})
	if err != nil {
		t.Fatal(err)
	}
	for want, controls := range map[string][]Control{
		SkipDangerous: {
			{Name: "DELETE ROUTE"}, {Name: "Tidy", Names: []string{"removeAll"}}, {Name: "×", Hints: "destroy"}, {Hints: "icon-trash"},
			{Name: "Bye", Href: site + "/log-out"}, {Name: "OK", Dialog: "Delete this file?"}, {Name: "Launch"},
		},
		SkipExternal: {{Name: "Docs", Href: "http://app.test:81/"}, {Name: "Mail", Href: "mailto:a@example.invalid"}},
		"": {
			{Name: "Payments", Href: site + "/payments"}, {Name: "Deleted items"}, {Name: "Cancel", Dialog: "Delete this file?"},
			{Name: "Menu", Href: "javascript:void(0)"}, {Name: "Archive", Hints: "btn-delete-like"},
		},
	} {
		for _, control := range controls {
			if got, _ := safety.Refusal(nil, &control, site); got != want {
				t.Errorf("%+v is %q, want %q", control, got, want)
			}
		}
	}
}

func TestPasswordsAreNotStorable(t *testing.T) {
	r := Recording{
		Settings: Settings{Fields: []Field{{Selector: "#a", Value: "1"}, {Selector: "input", Value: "2"}, {Selector: "#c", Value: "3"}}},
		Controls: []Control{{Type: "text", Declared: 0}, {Type: "password", Declared: 1}, {Type: "text", Declared: 1}},
	}
	want := []Field{{Selector: "#a", Value: "1"}, {Selector: "input", Withheld: WithheldPassword}, {Selector: "#c", Withheld: WithheldUnused}}
	if got := r.Storable().Fields; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

// Actions 1, 2 and 3 of a clicked recording are the idle window, the input and the wait after it.
const idling, clicking, waiting = 1, 2, 3

func clicked(page string, idle, changes []Change) *Recording {
	r := &Recording{}
	view := r.AddView(View{URL: site}, []Control{{Role: "button", Name: "Sync", Path: "html/body/button", Declared: None}})
	for i, kind := range []string{StepLoad, StepIdle, StepClick} {
		step := NewStep(kind)
		step.Before, step.After, step.FirstAction, step.LastAction, step.State, step.Place = view, view, int32(i), int32(i), 1, 1
		if kind == StepClick {
			step.Control, step.WaitAction, step.LastAction, step.Page = 0, waiting, waiting, page
		}
		r.AddStep(step, [][]Change{nil, idle, changes}[i]...)
	}
	return r
}

func TestClassify(t *testing.T) {
	change := func(facet, after string, traits ...string) []Change {
		return []Change{{Phase: PhaseWatch, Path: "html/body/p", Facet: facet, After: after, Traits: traits, Times: 9, FirstMS: 600}}
	}
	class := func(phase, gained string) []Change {
		return []Change{{Phase: phase, Facet: FacetAttribute, Name: "class", After: gained, Relation: RelationSelf}}
	}
	request := func(action, status int32, tool string) format.Resource {
		return format.Resource{Action: action, Method: "GET", URL: site + "/api", Type: "fetch", Status: status, Tool: tool}
	}
	banner, clock := change(FacetText, "Failed"), change(FacetText, "12:01")
	thrown := []format.Event{{Action: waiting, Type: format.EventException, Text: "TypeError"}}
	for name, c := range map[string]struct {
		idle, changes []Change
		requests      []format.Resource
		events        []format.Event
		want          string
	}{
		"nothing":                     {want: NoEffect},
		"a clock":                     {idle: clock, changes: clock, want: NoEffect},
		"setting the clock":           {idle: clock, changes: change(FacetText, "0", TraitDirect), want: StateChanged},
		"a tooltip":                   {changes: change(FacetShown, "Sync it all now", TraitTooltip), want: NoEffect},
		"a class while pressed":       {changes: class(PhaseWatch, "is-focused"), want: NoEffect},
		"a class that stays":          {changes: class(PhaseRelease, "starred"), want: StateChanged},
		"a ripple's class that stays": {changes: class(PhaseRelease, "ripple-upgraded"), want: NoEffect},
		"polling":                     {requests: []format.Resource{request(idling, 200, ""), request(waiting, 500, "")}, want: NoEffect},
		"a refresh beside polling":    {requests: []format.Resource{request(idling, 200, ""), request(clicking, 200, "")}, want: NetworkOnly},
		"a silent 404":                {requests: []format.Resource{request(clicking, 404, "")}, want: Error},
		"a handled 404":               {requests: []format.Resource{request(clicking, 404, "")}, changes: banner, want: StateChanged},
		"a 500 behind a banner":       {requests: []format.Resource{request(clicking, 500, "")}, changes: banner, want: Error},
		"a swallowed failure":         {requests: []format.Resource{request(clicking, 500, format.ToolInjected)}, want: Error},
		"a failure that is shown":     {requests: []format.Resource{request(clicking, 500, format.ToolInjected)}, changes: banner, want: StateChanged},
		"an exception":                {events: thrown, changes: banner, want: Error},
		"an exception from isolation": {requests: []format.Resource{request(clicking, 403, format.ToolBlocked)}, events: thrown, want: StateChanged},
		"an exception whose report is blocked": {
			requests: []format.Resource{request(clicking, None, format.ToolBlocked)}, want: Error,
			events: []format.Event{{Action: clicking, Type: format.EventException, Text: "Uncaught TypeError"}},
		},
		"console.error": {events: []format.Event{{Action: clicking, Type: format.EventConsole, Name: "error"}}, want: NoEffect},
	} {
		r := clicked(PageFresh, c.idle, c.changes)
		r.Resources, r.Events = c.requests, c.events
		if got := r.Classify(&r.Steps[2]); got.Kind != c.want || got.Unsure || got.Benign {
			t.Errorf("%s: got %+v, want %s", name, got, c.want)
		}
	}
	for _, changes := range [][]Change{nil, banner} {
		if step, _ := clicked(PageUsed, nil, changes).Conclude([]int32{2}); step != nil {
			t.Errorf("%v on a used page decided the outcome", changes)
		}
	}
	if step, outcome := clicked(PageUsed, nil, change(FacetValue, "")).Conclude([]int32{2}); step == nil || !outcome.Works() {
		t.Errorf("refilling a field that was cleared gave %+v", outcome)
	}
}

func TestWhatFollowsEveryPointerIsNoEffect(t *testing.T) {
	for _, event := range []format.Event{{Type: format.EventCall, Name: "message"}, {Type: format.EventStorage, Name: "web-storage", Text: "lastActive"}} {
		r := clicked(PageFresh, nil, nil)
		const approaching = 4
		r.Steps[2].FirstAction, r.Steps[2].WaitAction, r.Steps[2].LastAction = approaching+1, approaching+2, approaching+2
		event.Action = approaching + 1
		r.Events = []format.Event{event}
		alone := r.Classify(&r.Steps[2]).Kind
		event.Action = approaching
		r.Events = append(r.Events, event)
		if also := r.Classify(&r.Steps[2]).Kind; alone != StateChanged || also != NoEffect {
			t.Errorf("%s: %s on the click alone, %s on the pointer's arrival too", event.Name, alone, also)
		}
	}
}

func TestAnIconOnAnEmptyFieldNeedsInput(t *testing.T) {
	for name, want := range map[string]bool{"↩": true, "Export": false} {
		r := clicked(PageFresh, nil, nil)
		r.Controls = []Control{
			{Role: "clickable", Name: name, Path: "html/body/div/span", Listeners: []string{"click"}},
			{ID: 1, Role: "textbox", Path: "html/body/div/input", Traits: []string{TraitEmpty}},
		}
		r.Views[0].Controls = []int32{1, 0}
		if got := r.Classify(&r.Steps[2]); (got.Skip == SkipNeedsInput) != want || got.Broken() == want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestLinksToTheTop(t *testing.T) {
	for name, want := range map[string]bool{
		"Back to top": true, "Up": true, "Nach oben": true, "Retour en haut": true, "Наверх": true, "بالا": true, "返回顶部": true, "ページトップへ": true,
		"Sign up": false, "Laptops": false, "Proben": false, "Support": false,
	} {
		if got := leadsToTop(&Control{Name: name}); got != want {
			t.Errorf("%q: got %v", name, got)
		}
	}
}

func TestAnotherSiteIsNotWalked(t *testing.T) {
	for base, away := range map[string]bool{"http://www.app.test": false, "http://localhost:3000": true} {
		r := clicked(PageFresh, nil, nil)
		r.Settings.BaseURL = base
		p, _ := NewPlanner(r)
		if skipped := p.plan(nil, &r.Controls[0]).Skipped == SkipExternal; skipped != away || r.Load().LikelyAuthWall != away {
			t.Errorf("from %s: skipped is %v, load is %+v", base, skipped, r.Load())
		}
	}
}

func TestAlteredRecordingIsRefused(t *testing.T) {
	if err := clicked(PageFresh, nil, nil).validate(); err != nil {
		t.Fatal(err)
	}
	for i, alter := range []func(*Step){
		func(s *Step) { s.Control = 9 }, func(s *Step) { s.After = None }, func(s *Step) { s.Via = []int32{2} }, func(s *Step) { s.Via = []int32{1} },
		func(s *Step) { s.State = 0 }, func(s *Step) { s.Option = 0 }, func(s *Step) { s.Fields = []int32{0} },
	} {
		r := clicked(PageFresh, nil, nil)
		if alter(&r.Steps[2]); r.validate() == nil {
			t.Errorf("alteration %d passed", i)
		}
	}
}

func TestSilenceThatProvesNothing(t *testing.T) {
	listens := []string{"click"}
	for name, c := range map[string]struct {
		control Control
		broken  bool
	}{
		"nothing to undo":        {Control{Name: "Undo", Listeners: listens}, false},
		"an undo with no wires":  {Control{Name: "Undo"}, true},
		"another verb":           {Control{Name: "Export", Listeners: listens}, true},
		"a chart's label":        {Control{Name: "June", Listeners: listens, Traits: []string{TraitPlain}}, false},
		"a styled span":          {Control{Name: "June", Hints: "month-btn", Listeners: listens, Traits: []string{TraitPlain}}, true},
		"a span with a tab stop": {Control{Name: "June", Listeners: listens, Traits: []string{TraitPlain, TraitOperable}}, true},
		"greyed out":             {Control{Name: "Export", Traits: []string{TraitGreyed}}, false},
	} {
		r := clicked(PageFresh, nil, nil)
		r.Controls[0] = c.control
		if got := r.Judge(&r.Steps[2], Hindsight{Tries: []int32{2}}); got.Broken() != c.broken || got.OwesEffect() == c.broken {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestASelectWaitsForItsDialogsConfirmation(t *testing.T) {
	for name, c := range map[string]struct {
		button  Control
		excused bool
	}{
		"OK above the fields":  {Control{Name: "OK", Dialog: "Preferences"}, true},
		"only Close":           {Control{Name: "Close", Dialog: "Preferences"}, false},
		"OK of another dialog": {Control{Name: "OK", Dialog: "Cookies"}, false},
	} {
		r := clicked(PageFresh, nil, nil)
		c.button.Role, c.button.Path = "button", "html/body/dialog/header/button"
		r.Controls, r.Views = nil, nil
		r.AddView(View{URL: site}, []Control{c.button, {Role: "combobox", Tag: "select", Path: "html/body/dialog/select", Dialog: "Preferences"}})
		r.Steps[2].Kind, r.Steps[2].Control = StepSelect, 1
		if got := r.Classify(&r.Steps[2]); got.Kind != NoEffect || got.Benign != c.excused {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
