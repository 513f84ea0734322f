package screen

import (
	"net/http"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/address"
	"github.com/pagereel/pagereel/replay"
)

// IsData reports whether a request is one by which a script gets its data.
func IsData(r replay.Resource) bool {
	return slices.Contains([]string{"fetch", "xhr", "websocket", "eventsource"}, r.Type)
}

// Needs returns the visit's requests for code and data, other than a bystander's, that match.
func Needs(p *analyze.Pass, match func(replay.Resource) bool) (needs []replay.Resource) {
	for _, r := range p.Requests() {
		if (r.Type == "script" || IsData(r)) && match(r) && !address.IsBystander(r.URL) {
			needs = append(needs, r)
		}
	}
	return needs
}

// LostScripts returns the scripts that the page asked for and did not get, through no doing of the recorder.
// Another site that does not answer may only be out of this machine's reach.
func LostScripts(p *analyze.Pass) []replay.Resource {
	return Needs(p, func(r replay.Resource) bool {
		unanswered := r.Failure != "" && !r.Canceled && analyze.SameSite(r.URL, p.Visit.Last().URL)
		// A catch-all route answers for a missing file with the app's page.
		mistaken := r.Status == http.StatusOK && r.MIME == "text/html"
		return r.Type == "script" && r.Tool == "" && (r.Status >= http.StatusBadRequest || unanswered || mistaken)
	})
}

// OutOfReach returns the requests to other sites that had no answer, which may be so only from this machine.
func OutOfReach(p *analyze.Pass) []replay.Resource {
	return Needs(p, func(r replay.Resource) bool {
		return r.Tool == "" && r.Status == replay.None && r.Failure != "" && !r.Canceled && r.BlockedReason == "" && !analyze.SameSite(r.URL, p.Visit.Last().URL)
	})
}

// Refusals returns the page's requests for data that were turned down for want of a sign-in.
func Refusals(p *analyze.Pass) []replay.Resource {
	return Needs(p, func(r replay.Resource) bool {
		return IsData(r) && r.Tool == "" && (r.Status == http.StatusUnauthorized || r.Status == http.StatusForbidden)
	})
}

// Untouched reports whether nothing had been clicked or typed in the visit's document by a moment of real time.
func Untouched(p *analyze.Pass, wallMS float64) bool {
	requests := p.Requests()
	return !slices.ContainsFunc(p.Capture.Actions(), func(a replay.Action) bool {
		input := slices.Contains([]string{"click", "press", "type", "select"}, a.Kind) && a.Skipped == ""
		return input && a.WallMS <= wallMS && (len(requests) == 0 || a.WallMS > requests[0].StartWallMS)
	})
}
