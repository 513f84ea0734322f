package walk

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/web/signin"
)

// firstTry is the first step after the entry page's load and its idle window.
const firstTry = 2

// Seen returns the part of the recording in which the walk still had its app,
// and why the rest is void: the session ended, or the server went down. What
// was tried after that counts as not reached. With no such loss it returns r and "".
func (r *Recording) Seen() (*Recording, string) {
	at, why := len(r.Steps)+1, ""
	if step, request := r.outage(); request != nil {
		at, why = step, "the server stopped answering ("+answerTo(request)+"); bring it back and walk again"
	}
	if step, sign := r.sessionEnd(); sign != "" && step < at {
		at, why = step, "the session ended ("+sign+"); "+signin.Advice+", and keep the walk off any control that signs out with --dangerous"
	}
	if why == "" {
		return r, ""
	}
	return r.until(min(max(at, firstTry), len(r.Steps))), why
}

// until keeps the first steps, and of the others the controls that they would have tried in places known by then.
func (r *Recording) until(count int) *Recording {
	cut := *r
	cut.Steps = slices.Clone(r.Steps[:count])
	for _, step := range r.Steps[count:] {
		if step.Control == None || int(step.Place) >= count {
			continue
		}
		if step.Skipped == "" || RanOut(step.Skipped) {
			step.Skipped, step.Detail = SkipNotReached, "the walk had lost the app by then"
		}
		step.ID, step.InferredFrom, step.Neighbour, step.Limit = int32(len(cut.Steps)), None, None, ""
		cut.Steps = append(cut.Steps, step)
	}
	return &cut
}

func answerTo(request *format.Resource) string {
	answer := request.Failure
	if request.Status != None {
		answer = fmt.Sprint("HTTP ", request.Status)
	}
	return fmt.Sprintf("%s for %s %s", answer, request.Method, Route(request.URL))
}

// stepOf returns the step during or before which a request was made.
func (r *Recording) stepOf(request *format.Resource) int {
	if i := slices.IndexFunc(r.Steps, func(step Step) bool { return step.LastAction >= request.Action }); i >= 0 {
		return i
	}
	return len(r.Steps)
}

// ownRequests returns the pages and data that the app's own site was asked for, and that had an outcome.
func (r *Recording) ownRequests() (requests []*format.Resource) {
	own := siteOf(r.Settings.BaseURL)
	for i := range r.Resources {
		request := &r.Resources[i]
		wanted := request.Type == "fetch" || request.Type == "xhr" || (request.Type == "document" && request.TopFrame)
		ended := request.Status != None || isRefused(request)
		if wanted && ended && request.Tool == "" && strings.HasPrefix(request.URL, "http") && siteOf(request.URL) == own {
			requests = append(requests, request)
		}
	}
	return requests
}

// spell is a run of requests that all failed in one way.
type spell struct {
	first *format.Resource
	// addresses counts the different ones that failed.
	addresses int
	// relapse is true when one of them had worked before, and entry when that is the entry page.
	relapse, entry bool
	// last is true when no request worked after it.
	last bool
}

// spells finds the runs of failed requests that follow one that worked. It looks at all requests, and
// again at those for data alone, since a front end's server goes on serving pages without its back end.
func (r *Recording) spells(requests []*format.Resource, failed func(*format.Resource) bool) (found []spell) {
	data := filter(requests, func(request *format.Resource) bool { return request.Type != "document" })
	for _, list := range [][]*format.Resource{requests, data} {
		worked, failing := map[string]bool{}, map[string]bool{}
		for _, request := range list {
			key := request.Method + " " + Origin(request.URL) + Route(request.URL)
			if !failed(request) {
				if len(failing) > 0 {
					found[len(found)-1].last, failing = false, map[string]bool{}
				}
				worked[key] = worked[key] || request.Status < http.StatusBadRequest
				continue
			}
			if len(worked) == 0 {
				continue
			}
			if len(failing) == 0 {
				found = append(found, spell{first: request, last: true})
			}
			failing[key] = true
			s := &found[len(found)-1]
			s.addresses, s.relapse = len(failing), s.relapse || worked[key]
			s.entry = s.entry || (worked[key] && request.Type == "document" && SameAddress(request.URL, r.Settings.BaseURL))
		}
	}
	slices.SortStableFunc(found, func(a, b spell) int { return int(a.first.ID - b.first.ID) })
	return found
}

// widespread tells the loss of the app from a control whose own request fails.
func (s spell) widespread() bool {
	const manyAddresses = 3
	return s.entry || (s.relapse && s.addresses > 1) || (s.last && s.addresses >= manyAddresses)
}

// outage returns the step in which the server went down, and the first request to show it; nil if it stayed up.
func (r *Recording) outage() (int, *format.Resource) {
	requests := r.ownRequests()
	refused := func(request *format.Resource) bool { return strings.Contains(request.Failure, "CONNECTION_REFUSED") }
	down := func(request *format.Resource) bool {
		unanswered := request.Status == None && request.BlockedReason == ""
		return unanswered || (request.Status >= http.StatusBadGateway && request.Status <= http.StatusGatewayTimeout)
	}
	for _, s := range r.spells(requests, down) {
		if s.widespread() || (s.last && refused(s.first) && Origin(s.first.URL) == Origin(r.Settings.BaseURL)) {
			return r.stepOf(s.first), s.first
		}
	}
	for _, s := range r.spells(requests, func(request *format.Resource) bool { return request.Status >= http.StatusInternalServerError }) {
		if s.entry {
			return r.stepOf(s.first), s.first
		}
	}
	return 0, nil
}

// sessionEnd returns the step in which the app began to turn the walk away, and what showed it; "" if it never did.
func (r *Recording) sessionEnd() (at int, sign string) {
	walls := map[int32]bool{}
	for id := range r.Views {
		if r.isSignIn(int32(id)) {
			walls[int32(id)] = true
		}
	}
	if walls[r.Steps[0].After] {
		// A walk that signs in by itself meets the form on every load.
		return 0, ""
	}
	at, sign = r.firstWall(walls)
	if request := r.firstRejection(); request != nil && (sign == "" || r.stepOf(request) < at) {
		at, sign = r.stepOf(request), answerTo(request)
		if request.RedirectedTo != None {
			sign = Route(request.URL) + " now leads to a sign-in page"
		}
	}
	return at, sign
}

// firstRejection returns the request from which on the server asked for a sign-in, or nil.
func (r *Recording) firstRejection() *format.Resource {
	rejected := func(request *format.Resource) bool {
		next := request.RedirectedTo
		return request.Status == http.StatusUnauthorized || (next > request.ID && int(next) < len(r.Resources) && signin.At(r.Resources[next].URL))
	}
	requests := filter(r.ownRequests(), func(request *format.Resource) bool { return !signin.At(request.URL) })
	for _, s := range r.spells(requests, rejected) {
		if s.entry || (s.last && s.relapse) || (s.last && s.addresses > 1 && r.Settings.StorageState != "") {
			return s.first
		}
	}
	return nil
}

// firstWall is sessionEnd by what the screen showed. One control may rightly
// lead to a sign-in page, so it takes a page that the walk had seen to turn into one.
func (r *Recording) firstWall(walls map[int32]bool) (at int, sign string) {
	// suspect is the first step that met a sign-in page unasked, since the app was last seen after a load.
	suspect, shown := -1, map[string]bool{}
	since := func(i int) int {
		if suspect >= 0 {
			return suspect
		}
		return i
	}
	for i := range r.Steps {
		step := &r.Steps[i]
		switch {
		case r.ledToWall(step, walls):
			return since(i), "the way back to " + Route(r.Views[r.Steps[step.Place].Before].URL) + " led to a sign-in page"
		case !step.Done() || walls[step.Before]:
		case !walls[step.After]:
			shown[Route(r.Views[step.After].URL)] = true
			if step.Page == PageFresh {
				suspect = -1
			}
		case step.Control == None:
			return since(i), Route(r.Views[step.Before].URL) + " turned into a sign-in page"
		case !signin.Leads(r.Controls[step.Control].Name, r.Controls[step.Control].Href):
			if href := r.Controls[step.Control].Href; href != "" && shown[Route(href)] && Route(href) != Route(r.Views[step.Before].URL) {
				return since(i), Route(href) + " now leads to a sign-in page"
			}
			suspect = since(i)
		}
	}
	if suspect >= 0 && r.Settings.StorageState != "" {
		return suspect, r.Controls[r.Steps[suspect].Control].Label() + " led to a sign-in page"
	}
	return 0, ""
}

// ledToWall reports whether a step could not be tried because the way back to its place ended on a sign-in page.
func (r *Recording) ledToWall(step *Step, walls map[int32]bool) bool {
	neverArrived := step.Skipped == SkipNotReached && step.Before == None && step.Limit == ""
	if !neverArrived || walls[r.Steps[step.Place].Before] {
		return false
	}
	for id := range walls {
		// A view that no step began or ended on was seen on the way back.
		unused := !slices.ContainsFunc(r.Steps, func(other Step) bool { return other.Before == id || other.After == id })
		if unused || step.StrayedTo == id {
			return true
		}
	}
	return false
}

// recoverStrays fills in StrayedTo for a walk that lacks the column, and names the screen only in a step's detail.
func (r *Recording) recoverStrays() {
	for i := range r.Steps {
		step := &r.Steps[i]
		if step.StrayedTo != None || !strings.HasPrefix(step.Detail, "the way back to this state led to ") {
			continue
		}
		for id, view := range r.Views {
			named := strings.Contains(step.Detail, fmt.Sprintf("%s %q", Route(view.URL), view.Headings[:min(3, len(view.Headings))]))
			// Of several screens that go by one name, a sign-in page is the one that matters.
			if named && (step.StrayedTo == None || r.isSignIn(int32(id))) {
				step.StrayedTo = int32(id)
			}
		}
	}
}
