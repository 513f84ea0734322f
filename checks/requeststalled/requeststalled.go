// Package requeststalled finds requests that get no answer and no timeout.
package requeststalled

import (
	"fmt"
	"math"
	"net/url"
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/input"
	"github.com/pagereel/pagereel/replay"
)

var (
	stall    = analyze.Setting{Name: "stall", Default: 15_000, Unit: "ms", Doc: "A request has stalled after this long, in real time, without an answer.", Source: "past the usual 10 s gateway timeout"}
	busyLead = analyze.Setting{Name: "busy-lead", Default: 1000, Unit: "ms", Doc: "A control that turned busy within this long of the request's start is waiting for it."}
)

// A request younger than this when the recording ended was merely under way.
const underWayMS = 1000

// Check reports a fetch or XHR that stays unanswered, with the control that waits for it.
var Check = &analyze.Check{
	Name:    "request-stalled",
	Summary: "A request gets no answer and has no timeout, often leaving its button disabled.",
	Doc: `The recorder stays on a page until an unanswered fetch or XHR is 16 s old (` + "`--request-wait`" + `). It is high when a control turned
disabled or busy for the request and still is, and medium otherwise.

Not reported: EventSource and WebSocket; a stream whose headers have arrived; a long poll, known by its name or because it is sent again as
soon as it ends; an endpoint that earlier took as long and answered.`,
	Needs:        []replay.Evidence{replay.Resources, replay.Events, replay.Actions, replay.Nodes},
	AbstainsWhen: analyze.Borrowed | analyze.Component,
	Settings:     []analyze.Setting{stall, busyLead},
	Run:          run,
}

func run(p *analyze.Pass) {
	p.Judged(replay.Node{})
	last := p.Snapshots[len(p.Snapshots)-1]
	for _, r := range p.Requests() {
		age := waited(r, last)
		if (r.Type != "fetch" && r.Type != "xhr") || r.Tool != "" || age < underWayMS {
			continue
		}
		pending := math.IsNaN(r.ResponseWallMS) && !(r.EndWallMS <= last.WallMS)
		control, since := waitingControl(p, r, last)
		switch {
		case !control.Exists() && (isLongPoll(p, r, last) || p.Capture.Manifest.Kind == "walk"):
		case age >= p.Value(stall):
			p.Report(describe(p, r, age, control, since, last))
		case pending:
			p.Abstain(last.HTML(), "not-observed-long-enough")
		}
	}
}

// waited is how long a request was seen to go without an answer.
func waited(r replay.Resource, last *replay.Snapshot) float64 {
	until := last.WallMS
	for _, end := range []float64{r.ResponseWallMS, r.EndWallMS} {
		if end < until {
			until = end
		}
	}
	return until - r.StartWallMS
}

var pollingName = regexp.MustCompile(`(?i)poll|subscri|stream|socket\.io|sockjs|signalr|comet|/(listen|watch|events?|changes|updates)\b|[?&](wait|timeout)=`)

func isLongPoll(p *analyze.Pass, r replay.Resource, last *replay.Snapshot) bool {
	const resentMS = 1000
	if input.Prompted(p, r) {
		return false
	}
	return pollingName.MatchString(r.URL) || slices.ContainsFunc(p.Requests(), func(other replay.Resource) bool {
		if other.ID == r.ID || input.Endpoint(other) != input.Endpoint(r) {
			return false
		}
		earlier, later := other, r
		if r.ID < other.ID {
			earlier, later = r, other
		}
		held, pause := waited(earlier, last), later.StartPageMS-earlier.EndPageMS
		return earlier.Status != replay.None && (held >= p.Value(stall) || (held >= underWayMS && pause <= resentMS))
	})
}

// waitingControl returns the element that turned busy first around the request's start and still is.
func waitingControl(p *analyze.Pass, r replay.Resource, last *replay.Snapshot) (control replay.Node, sinceMS float64) {
	for _, e := range p.Visit.Events() {
		if e.Type != "mutation" || math.Abs(e.PageMS-r.StartPageMS) > p.Value(busyLead) {
			continue
		}
		// A framework may render a new, disabled control in place of the old one.
		candidates := []replay.Node{last.Node(e.Node)}
		if !slices.Contains([]string{"disabled", "aria-busy", "aria-disabled"}, e.Text) {
			candidates = nil
		}
		for _, id := range e.Nodes {
			if input.Prompted(p, r) {
				candidates = slices.AppendSeq(append(candidates, last.Node(id)), last.Node(id).Descendants())
			}
		}
		for _, n := range candidates {
			if busyState(n) != "" && !p.Ignored(n) {
				return n, e.PageMS - r.StartPageMS
			}
		}
	}
	return replay.Node{}, 0
}

func busyState(n replay.Node) string {
	for _, name := range []string{"aria-busy", "aria-disabled"} {
		if n.Attr(name) == "true" {
			return name
		}
	}
	if n.HasAttr("disabled") {
		return "disabled"
	}
	return ""
}

var numbers = regexp.MustCompile(`/(\d+|[0-9a-fA-F-]{16,})\b`)

func describe(p *analyze.Pass, r replay.Resource, age float64, control replay.Node, since float64, last *replay.Snapshot) analyze.Fault {
	address, err := url.Parse(r.URL)
	if err != nil {
		address = &url.URL{}
	}
	path := numbers.ReplaceAllString(address.Path, "/:id")
	fault := analyze.Fault{
		Node: control, Snapshot: last, Key: r.Method + " " + path, PerPage: true, URL: r.URL, Severity: analyze.Medium, Threshold: p.Threshold(stall),
		Message:    fmt.Sprintf("%s %s had no answer after %.0f s.", r.Method, path, math.Floor(age/1000)),
		Measured:   map[string]any{"method": r.Method, "host": address.Hostname(), "path": path, "pendingMs": math.Round(age), "control": "none"},
		Suggestion: analyze.Suggestion{Note: "Give the request a timeout (signal: AbortSignal.timeout(10000), or xhr.timeout), so that the page's catch and finally run."},
	}
	if control.Exists() {
		fault.Severity = analyze.High
		fault.Message += fmt.Sprintf(" %s is still %s.", analyze.Describe(control), busyState(control))
		fault.Measured["control"], fault.Measured["busyAfterMs"] = busyState(control), math.Round(since)
	}
	return fault
}
