package walk

import (
	"strconv"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/format"
)

// clicks records an entry page and one click for each answer, which is "PATH STATUS" for a request,
// or "wall" for a click that ends on a sign-in form.
func clicks(session string, answers ...string) *Recording {
	const app = "http://app.test"
	r := &Recording{Settings: Settings{BaseURL: app + "/", StorageState: session}}
	view := r.AddView(View{URL: app + "/"}, []Control{{Role: "button", Name: "Sync", Declared: None}})
	wall := r.AddView(View{URL: app + "/", Headings: []string{"Sign in"}}, []Control{{Tag: "input", Role: "textbox", Type: "password", Declared: None}})
	for i, answer := range append([]string{"/api/a 200", ""}, answers...) {
		step := NewStep([]string{StepLoad, StepIdle, StepClick}[min(i, 2)])
		step.Before, step.After, step.FirstAction, step.LastAction, step.State, step.Place = view, view, int32(i), int32(i), 1, 1
		if step.Kind == StepClick {
			step.Control = 0
		}
		if path, text, found := strings.Cut(answer, " "); found {
			status, _ := strconv.Atoi(text)
			r.Resources = append(r.Resources, format.Resource{
				ID: int32(len(r.Resources)), Action: int32(i), Method: "GET", URL: app + path, Type: "fetch", Status: int32(status), RedirectedTo: None,
			})
		} else if answer == "wall" {
			step.After = wall
		}
		r.AddStep(step)
	}
	return r
}

func TestSeen(t *testing.T) {
	for name, c := range map[string]struct {
		rec  *Recording
		why  string
		done int
	}{
		"all is well":                     {clicks("", "/api/b 200"), "", 3},
		"one control gets 503":            {clicks("", "/api/b 503", "/api/b 503", "/api/c 200"), "", 5},
		"one control gets 401":            {clicks("", "/api/b 401"), "", 3},
		"the server goes down":            {clicks("", "/api/b 200", "/api/c 503", "/api/a 503"), "server stopped", 3},
		"the API turns the walk away":     {clicks("", "/api/b 200", "/api/a 401"), "session ended", 3},
		"a visitor meets a members' area": {clicks("", "wall"), "", 3},
		"a member meets the form":         {clicks("state.json", "/api/b 200", "wall"), "session ended", 3},
	} {
		seen, why := c.rec.Seen()
		done := 0
		for _, step := range seen.Steps {
			if step.Done() {
				done++
			}
		}
		if !strings.Contains(why, c.why) || (why == "") != (c.why == "") || done != c.done {
			t.Errorf("%s: %d steps stand, since %q; want %d and %q", name, done, why, c.done, c.why)
		}
	}
}

func TestAWayBackThatEndsOnTheFormEndsTheSession(t *testing.T) {
	const page, wall = 0, 1
	for name, c := range map[string]struct {
		strayedTo int32
		detail    string
		ended     bool
	}{
		"the form":                      {wall, "", true},
		"another screen":                {page, "", false},
		"the form, in an older walk":    {None, `the way back to this state led to / ["Sign in"] instead`, true},
		"another one, in an older walk": {None, `the way back to this state led to / [] instead`, false},
	} {
		r := clicks("", "wall")
		lost := NewStep(StepClick)
		lost.State, lost.Place, lost.Control = 1, 1, 0
		lost.Skipped, lost.Detail, lost.StrayedTo = SkipNotReached, c.detail, c.strayedTo
		r.AddStep(lost)
		r.recoverStrays()
		if _, why := r.Seen(); strings.Contains(why, "session ended") != c.ended {
			t.Errorf("%s: got %q", name, why)
		}
	}
}
