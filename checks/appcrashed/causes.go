package appcrashed

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/internal/web/address"
	"github.com/pagereel/pagereel/internal/web/screen"
	"github.com/pagereel/pagereel/replay"
)

// causes holds the first failure of each kind, in words; "" for none.
type causes struct {
	script, data, threw, logged string
	// early is true when one of the first three came before any input.
	early bool
}

func (c causes) failed() bool      { return c.script != "" || c.data != "" || c.threw != "" }
func (c causes) brokeOnLoad() bool { return c.early }
func (c causes) first() string     { return cmp.Or(c.script, c.data, c.threw, c.logged) }

func causesOf(p *analyze.Pass) (c causes) {
	note := func(cause *string, text string, wallMS float64) {
		if *cause == "" {
			*cause, c.early = text, c.early || screen.Untouched(p, wallMS)
		}
	}
	for _, r := range screen.LostScripts(p) {
		note(&c.script, failure(r), r.StartWallMS)
	}
	for _, r := range screen.Needs(p, func(r replay.Resource) bool { return lostData(p, r) }) {
		note(&c.data, failure(r), r.StartWallMS)
	}
	// A walk's state may have been loaded before its visit began.
	last, requests := p.Visit.Last(), p.Requests()
	for _, e := range p.Capture.Events() {
		ours := e.Visit == p.Visit.ID || (len(requests) > 0 && e.WallMS >= requests[0].StartWallMS)
		if !ours || e.WallMS > last.WallMS || slices.Contains(e.Flags, "tool") || address.IsBystander(e.Source) {
			continue
		}
		line, _, _ := strings.Cut(e.Text, "\n")
		if e.Type == "exception" {
			note(&c.threw, "the page threw "+excerpt(line), e.WallMS)
		} else if e.Type == "console" && e.Name == "error" {
			c.logged = cmp.Or(c.logged, "the page logged "+excerpt(line))
		}
	}
	return c
}

func lostData(p *analyze.Pass, r replay.Resource) bool {
	unanswered := r.Failure != "" && !r.Canceled && analyze.SameSite(r.URL, p.Visit.Last().URL)
	return (r.Type == "fetch" || r.Type == "xhr") && r.Tool == "" && (r.Status >= http.StatusInternalServerError || unanswered)
}

func failure(r replay.Resource) string {
	return fmt.Sprintf("%s for %s", fetched.Failure(&r), fetched.Path(r.URL))
}

// doubt returns why a symptom may not be the app's own fault, or "".
func doubt(p *analyze.Pass, found symptom, why causes) string {
	first, last := p.Snapshots[0], p.Snapshots[len(p.Snapshots)-1]
	has := func(match func(replay.Resource) bool) bool { return len(screen.Needs(p, match)) > 0 }
	switch {
	case has(func(r replay.Resource) bool { return r.Tool != "" }) && why.script == "" && (found.form != debugPage || why.logged != "" || has(screen.IsData)):
		return fetched.ToolBlocked
	case !found.waits():
		return ""
	case len(p.Pending(last)) > 0 && !why.failed():
		return "network-busy"
	case len(screen.OutOfReach(p)) > 0 && why.script == "" && why.data == "":
		return fetched.ThirdParty
	case why.failed():
		return ""
	case polls(p):
		return "network-busy"
	case last.WallMS-first.WallMS < p.Value(hold):
		// Workers, databases and sockets answer in real time.
		return "not-observed-long-enough"
	}
	return ""
}

// polls reports whether the page keeps asking how something is getting on, as one that waits for a job does.
func polls(p *analyze.Pass) bool {
	const often = 3
	asked := map[string]int{}
	for _, r := range screen.Needs(p, func(r replay.Resource) bool {
		return screen.IsData(r) && r.Status > 0 && r.Status < http.StatusBadRequest
	}) {
		path := fetched.Path(r.URL)
		if asked[path]++; asked[path] == often {
			return true
		}
	}
	return false
}
