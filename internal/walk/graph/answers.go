package graph

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/web/address"
)

// Answers says how some requests fared.
type Answers struct {
	// Succeeded holds "METHOD ROUTE", and Failed "STATUS METHOD URL", as httpErrors does.
	Succeeded []string `json:"succeeded,omitempty"`
	Failed    []string `json:"failed,omitempty"`
}

// The visual checks answer for pictures, fonts and styles.
var neededTypes = []string{"document", "script", "fetch", "xhr", "eventsource"}

// answersOf lists the requests for code and data from the step that led to a state until its idle step ended.
func (b *builder) answersOf(idle *walk.Step) *Answers {
	arrival := &b.rec.Steps[0]
	if len(idle.Via) > 0 {
		arrival = &b.rec.Steps[idle.Via[len(idle.Via)-1]]
	}
	a := &Answers{}
	for i := range b.rec.Resources {
		r := &b.rec.Resources[i]
		switch {
		case !arrival.Covers(r.Action) && !idle.Covers(r.Action):
		case r.Tool != "", !slices.Contains(neededTypes, r.Type), !strings.HasPrefix(r.URL, "http"), address.IsBystander(r.URL):
		case r.Status >= http.StatusBadRequest:
			a.Failed = append(a.Failed, strconv.Itoa(int(r.Status))+" "+r.Method+" "+r.URL)
		case r.Status != walk.None:
			a.Succeeded = append(a.Succeeded, endpoint(r.Method, r.URL))
		case r.Failure != "" && !r.Canceled:
			a.Failed = append(a.Failed, r.Failure+" "+r.Method+" "+r.URL)
		}
	}
	slices.Sort(a.Succeeded)
	slices.Sort(a.Failed)
	a.Succeeded, a.Failed = slices.Compact(a.Succeeded), slices.Compact(a.Failed)
	return a
}

// endpoint is equal for one request on another host, or for another record.
func endpoint(method, url string) string { return method + " " + walk.Route(url) }

func endpointOfFailure(line string) string {
	words := strings.Fields(line)
	if len(words) < 2 {
		return line
	}
	return endpoint(words[len(words)-2], words[len(words)-1])
}

func answersTo(o *walk.Outcome) *Answers {
	a := &Answers{Failed: slices.DeleteFunc(slices.Clone(o.HTTPErrors), func(line string) bool {
		return address.IsBystander(line[strings.LastIndex(line, " ")+1:])
	})}
	for _, request := range o.Network {
		if request.Status != nil && *request.Status < http.StatusBadRequest && !o.Held {
			a.Succeeded = append(a.Succeeded, endpoint(request.Method, request.URL))
		}
	}
	return a
}

// wentUnanswered reports whether a request got no answer, or one of the walk's making.
func wentUnanswered(o *walk.Outcome) bool {
	return len(o.InjectedFailures) > 0 || slices.ContainsFunc(o.Network, func(r walk.Request) bool { return r.Status == nil })
}

// nowFailing returns the failures of requests that had only ever succeeded.
func nowFailing(was, now *Answers) []string {
	if was == nil || now == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(now.Failed), func(line string) bool {
		key := endpointOfFailure(line)
		return !slices.Contains(was.Succeeded, key) || slices.ContainsFunc(was.Failed, func(old string) bool { return endpointOfFailure(old) == key })
	})
}

// failedRequest returns the failure of a request that a control made with success in the baseline,
// or of one that it makes in that request's place, or "".
func failedRequest(before, after *walk.Outcome) string {
	was, now := answersTo(before), answersTo(after)
	if failure := cmp.Or(nowFailing(was, now)...); failure != "" || len(was.Failed) > 0 {
		return failure
	}
	for _, line := range now.Failed {
		method, _, _ := strings.Cut(endpointOfFailure(line), " ")
		sameMethod := func(key string) bool { return strings.HasPrefix(key, method+" ") }
		if slices.ContainsFunc(was.Succeeded, sameMethod) && !slices.ContainsFunc(now.Succeeded, sameMethod) {
			return line
		}
	}
	return ""
}
