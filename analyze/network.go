package analyze

import (
	"math"
	"net"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/pagereel/pagereel/replay"
)

// requests indexes the requests that a visit's document made.
type requests struct {
	all           []replay.Resource
	byURL         map[string]*replay.Resource
	stylesBlocked bool
}

// fontService matches stylesheets that only declare fonts, whose loss leaves colour and layout as designed.
var fontService = regexp.MustCompile(`(?i)font|typekit|icon|rsms\.me`)

func (f *facts) network() *requests {
	if f.requests != nil {
		return f.requests
	}
	f.requests = &requests{all: f.visit.Resources(), byURL: map[string]*replay.Resource{}}
	// A document may take an asset from the memory of an earlier one, with no request of its own.
	all, last := f.capture.Resources(), f.visit.Last()
	for i := range all {
		r := &all[i]
		if r.StartWallMS > last.WallMS {
			continue
		}
		if earlier := f.requests.byURL[r.URL]; earlier == nil || !r.Canceled || r.Status != replay.None {
			f.requests.byURL[r.URL] = r
		}
		if r.DocumentID == last.DocumentID && r.Tool == replay.ToolBlocked && r.Type == "stylesheet" && !fontService.MatchString(r.URL) {
			f.requests.stylesBlocked = true
		}
	}
	return f.requests
}

// Requests returns the requests made since the visit's document began to load,
// which in a walk may have been in an earlier visit.
func (p *Pass) Requests() []replay.Resource { return p.network().all }

// Response returns the last hop of the latest request for an address, or nil.
func (p *Pass) Response(address string) *replay.Resource {
	address, _, _ = strings.Cut(address, "#")
	r, all := p.network().byURL[address], p.Capture.Resources()
	for r != nil && r.RedirectedTo > r.ID && int(r.RedirectedTo) < len(all) && all[r.RedirectedTo].ID > r.ID {
		r = &all[r.RedirectedTo]
	}
	return r
}

// Pending returns the fetch and XHR requests that had no answer yet at s.
func (p *Pass) Pending(s *replay.Snapshot) (pending []replay.Resource) {
	for _, r := range p.Requests() {
		if (r.Type == "fetch" || r.Type == "xhr") && r.StartWallMS <= s.WallMS && !before(r.ResponseWallMS, s.WallMS) && !before(r.EndWallMS, s.WallMS) {
			pending = append(pending, r)
		}
	}
	return pending
}

func before(ms, limit float64) bool { return !math.IsNaN(ms) && ms <= limit }

// patienceMS is how long a request that is never answered can explain a
// placeholder. After that it is a long poll, or has stalled.
const patienceMS = 5000

// loading reports whether an answer may still change the page. Asking a stalled address again starts no new wait.
func (p *Pass) loading(s *replay.Snapshot) bool {
	stalled := map[string]bool{}
	for _, r := range p.Pending(s) {
		address, _, _ := strings.Cut(r.URL, "?")
		answered := !math.IsNaN(r.ResponseWallMS) && s.WallMS-r.StartWallMS < 2*patienceMS
		if answered || (!stalled[address] && s.PageMS-r.StartPageMS < patienceMS) {
			return true
		}
		stalled[address] = true
	}
	return false
}

// SameSite reports whether two addresses share a registrable domain. A data:
// or blob: address belongs to any site.
func SameSite(a, b string) bool {
	siteA, siteB := site(a), site(b)
	return siteA == siteB || siteA == "" || siteB == ""
}

func site(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	host := strings.ToLower(u.Hostname())
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil && net.ParseIP(host) == nil {
		return domain
	}
	return host
}
