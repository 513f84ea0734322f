package walker

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock/clocktest"
	"github.com/pagereel/pagereel/internal/walk"
)

// walked is a finished walk of an app.
type walked struct {
	*fake
	rec *walk.Recording
	err error
}

func walkApp(t *testing.T, a app, changes ...func(*walk.Settings)) (w walked) {
	t.Helper()
	settings := walk.Defaults()
	settings.BaseURL = origin + "/"
	for _, change := range changes {
		change(&settings)
	}
	synctest.Test(t, func(*testing.T) {
		w.fake = &fake{Page: clocktest.New(), app: a}
		d := &driver{browser: w.fake, clock: w.Clock, log: w.Log, entry: settings.BaseURL}
		w.rec, w.err = d.run(settings, func(int, int, int) {})
	})
	if w.rec == nil {
		t.Fatal(w.err)
	}
	return w
}

// outcomes maps each control's name to what it did, or to why it was skipped.
func (w walked) outcomes() map[string]string {
	tries := map[string][]int32{}
	for _, step := range w.rec.Steps {
		if step.Control != walk.None {
			name := w.rec.Controls[step.Control].Name
			tries[name] = append(tries[name], step.ID)
		}
	}
	found := map[string]string{}
	for name, ids := range tries {
		found[name] = w.rec.Steps[last(ids)].Skipped
		if step, outcome := w.rec.Conclude(ids); step != nil {
			found[name] = outcome.Kind
		}
	}
	return found
}

// states lists the headings of the states that were opened, in order.
func (w walked) states() (headings []string) {
	for _, step := range w.rec.Steps {
		if step.Kind == walk.StepIdle {
			headings = append(headings, w.rec.Views[step.After].Headings...)
		}
	}
	return headings
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (w walked) expectComplete(t *testing.T, outcomes map[string]string) {
	t.Helper()
	if w.err != nil {
		t.Errorf("the walk ended early: %v", w.err)
	}
	expect(t, "outcomes", w.outcomes(), outcomes)
}

var shop = app{
	"Home":     {{name: "Browse orders", href: "/Orders"}, {name: "Start tour", click: show("Welcome")}},
	"Orders":   {{name: "Refresh", click: say("Three orders are waiting")}, {name: "Export"}},
	"Welcome":  {{name: "Continue", click: show("Finished")}},
	"Finished": {{name: "Celebrate", click: say("Well done, all of you")}},
}

func TestAWalkOpensEveryStateAndFindsTheDeadControl(t *testing.T) {
	w := walkApp(t, shop)
	w.expectComplete(t, map[string]string{
		"Browse orders": walk.Navigated, "Start tour": walk.StateChanged, "Refresh": walk.StateChanged,
		"Export": walk.NoEffect, "Continue": walk.StateChanged, "Celebrate": walk.StateChanged,
	})
	expect(t, "states", w.states(), []string{"Home", "Orders", "Welcome", "Finished"})
}

func TestAControlHasThreeSecondsToAnswer(t *testing.T) {
	after := func(ms float64) func(*fake) {
		return func(f *fake) { f.After(ms, func() { say("Here is your report")(f) }) }
	}
	for ms, want := range map[float64]string{2900: walk.StateChanged, 60_000: walk.NoEffect} {
		walkApp(t, app{"Home": {{name: "Report", click: after(ms)}}}).expectComplete(t, map[string]string{"Report": want})
	}
}

func TestASilentControlIsTriedAgainAfterItsNeighbour(t *testing.T) {
	previous := func(f *fake) { say("")(f) }
	w := walkApp(t, app{"Home": {{name: "Earlier", click: previous}, {name: "Later", click: say("The following week")}}})
	w.expectComplete(t, map[string]string{"Earlier": walk.StateChanged, "Later": walk.StateChanged})
	expect(t, "the last clicks", w.clicks[len(w.clicks)-2:], []string{"Later", "Earlier"})
}

// twoRooms leaves the first room before its control's turn comes.
func twoRooms(enter func(heading string) func(*fake)) app {
	return app{
		"Home":    {{name: "To the kitchen", click: enter("Kitchen")}, {name: "To the garden", click: enter("Garden")}},
		"Kitchen": {{name: "Cook", click: say("The soup is ready")}},
		"Garden":  {{name: "Dig", click: say("The bed is ready")}},
	}
}

func TestAWalkReturnsToAState(t *testing.T) {
	slowly := func(s *walk.Settings) { s.FastReentry = false }
	clicks := []string{"To the kitchen", "To the garden", "To the kitchen", "Cook", "To the garden", "Dig"}
	for name, c := range map[string]struct {
		w             walked
		loads, clicks []string
	}{
		"by its path, where no address leads there": {walkApp(t, twoRooms(show)), []string{"/", "/", "/", "/"}, clicks},
		"by its path, without fast re-entry":        {walkApp(t, twoRooms(route), slowly), []string{"/", "/", "/", "/"}, clicks},
		"by Back, and then by its address": {
			walkApp(t, twoRooms(route)), []string{"/", "/Kitchen", "/Garden"}, []string{"To the kitchen", "To the garden", "Cook", "Dig"},
		},
	} {
		expect(t, name+": loads", c.w.loads, c.loads)
		expect(t, name+": clicks", c.w.clicks, c.clicks)
	}
}

func TestAStateThatCannotBeReachedAgainIsGivenUp(t *testing.T) {
	opened := false
	onlyOnce := func(f *fake) {
		if !opened {
			show("Offer")(f)
		}
		opened = true
	}
	w := walkApp(t, app{
		"Home":  {{name: "See offer", click: onlyOnce}, {name: "Help", click: show("Manual")}},
		"Offer": {{name: "Details"}, {name: "Terms"}},
	})
	w.expectComplete(t, map[string]string{
		"See offer": walk.StateChanged, "Help": walk.StateChanged, "Details": walk.SkipNotReached, "Terms": walk.SkipNotReached,
	})
	// One load to start and one for Help; then two for Details, and none for Terms.
	expect(t, "loads", len(w.loads), 4)
	for _, step := range w.rec.Steps {
		if step.Skipped == walk.SkipNotReached {
			expect(t, "the screen that it led to instead", step.StrayedTo, w.rec.Steps[0].After)
		}
	}
}

func TestAWalkSurvivesACrash(t *testing.T) {
	crashed := false
	crashOnce := func(f *fake) {
		if crashed {
			say("It worked this time")(f)
			return
		}
		crashed = true
		crash(f)
	}
	w := walkApp(t, app{"Home": {{name: "Flaky", click: crashOnce}, {name: "Fatal", click: crash}, {name: "Sound", click: say("All is well here")}}})
	w.expectComplete(t, map[string]string{"Flaky": walk.StateChanged, "Fatal": walk.SkipPageDied, "Sound": walk.StateChanged})
}

func TestAWalkEndsOnceItsPageHasDiedTooOften(t *testing.T) {
	var fatal []widget
	for _, name := range []string{"Ash", "Birch", "Cedar", "Elm", "Fir", "Oak"} {
		fatal = append(fatal, widget{name: name, click: crash})
	}
	w := walkApp(t, app{"Home": fatal})
	if !errors.Is(w.err, chrome.ErrCrashed) || len(w.clicks) != maxDeaths+1 {
		t.Errorf("the walk ended after %d crashes with %v", len(w.clicks), w.err)
	}
	expect(t, "the last control", w.outcomes()["Oak"], walk.SkipNotReached)
}

func TestAnInterruptedWalkKeepsItsWork(t *testing.T) {
	interrupt := func(f *fake) { f.After(100, func() { f.End(context.Canceled) }) }
	w := walkApp(t, app{"Home": {{name: "First", click: say("That went well")}, {name: "Second", click: interrupt}, {name: "Third"}}})
	if !errors.Is(w.err, context.Canceled) {
		t.Errorf("the walk ended with %v", w.err)
	}
	expect(t, "outcomes", w.outcomes(), map[string]string{"First": walk.StateChanged, "Second": walk.SkipNotReached, "Third": walk.SkipNotReached})
}

func TestAWalkStopsAtEachBudget(t *testing.T) {
	for limit, c := range map[string]struct {
		set             func(*walk.Settings)
		states, untried []string
	}{
		"maxActions (3)": {func(s *walk.Settings) { s.MaxActions = 3 }, []string{"Home", "Orders", "Welcome"}, []string{"Continue", "Export"}},
		"maxDepth (2)":   {func(s *walk.Settings) { s.MaxDepth = 2 }, []string{"Home", "Orders", "Welcome", "Finished"}, []string{"Celebrate"}},
		"maxStates (2)":  {func(s *walk.Settings) { s.MaxStates = 2 }, []string{"Home", "Orders"}, nil},
	} {
		w := walkApp(t, shop, c.set)
		var untried []string
		for name, outcome := range w.outcomes() {
			if outcome == walk.SkipBudget && !slices.Contains(w.clicks, name) {
				untried = append(untried, name)
			}
		}
		slices.Sort(untried)
		expect(t, limit+": states", w.states(), c.states)
		expect(t, limit+": controls left untried", untried, c.untried)
		if !slices.ContainsFunc(w.rec.Steps, func(s walk.Step) bool { return s.Limit == limit }) {
			t.Errorf("no step names the limit %s", limit)
		}
	}
}

func TestAnotherLinkToOneAddressWaitsForWhatIsNew(t *testing.T) {
	admin := app{
		"Home":   {{name: "Orders", href: "/Orders"}, {name: "View all", href: "/Orders"}},
		"Orders": {{name: "Save", click: say("The order was saved")}},
	}
	w := walkApp(t, admin, func(s *walk.Settings) { s.MaxActions = 2 })
	w.expectComplete(t, map[string]string{"Orders": walk.Navigated, "Save": walk.StateChanged, "View all": walk.SkipBudget})
	walkApp(t, admin).expectComplete(t, map[string]string{"Orders": walk.Navigated, "Save": walk.StateChanged, "View all": walk.Navigated})
}
