// Package stylesheetfailed finds the site's own stylesheets that did not load.
package stylesheetfailed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/replay"
)

// Check reports stylesheets that failed.
var Check = &analyze.Check{
	Name:    "stylesheet-failed",
	Summary: "One of the site's own stylesheets failed to load",
	Doc: `Reports a stylesheet link that applies to the page, or an ` + "`@import`" + ` of such a sheet, whose request failed, was blocked by
the browser, or was answered with something other than CSS, such as the HTML of a catch-all route. Severity is high.

Left alone: alternate, disabled and preloaded sheets, sheets whose media query does not match, and a page that merely looks plain.

Abstains on other sites' sheets, and on those that isolation blocked.`,
	Needs: []replay.Evidence{replay.Nodes, replay.Assets, replay.Resources, replay.Events},
	Run:   run,
}

func run(p *analyze.Pass) {
	p.Judged(replay.Node{})
	p.Watch(0, func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, link := range s.Links() {
			n := s.Node(link.Node)
			if link.Disabled || !link.MediaMatches || link.URL == "" || slices.Contains(strings.Fields(strings.ToLower(n.Attr("rel"))), "alternate") {
				continue
			}
			for _, address := range withImports(p, link.URL) {
				request := p.Response(address)
				cause := failure(request, s)
				if cause == "" && request != nil && request.Status == replay.None && (raisedError(p, link, address) || droppedEarlier(p, request)) {
					cause = "refused by the browser: missing, or not served as text/css"
				}
				switch {
				case fetched.ByTool(request):
					p.Abstain(n, fetched.ToolBlocked)
				case cause == "":
				case !analyze.SameSite(address, s.URL):
					p.Abstain(n, fetched.ThirdParty)
				default:
					faults = append(faults, describe(n, address, cause))
				}
			}
		}
		return faults
	})
}

// raisedError reports whether the link heard that its sheet failed. When an
// answer says nosniff, Chromium may drop it and log only an aborted request.
func raisedError(p *analyze.Pass, link replay.Link, address string) bool {
	return slices.ContainsFunc(p.Visit.Events(), func(e replay.Event) bool {
		return e.Type == "load-error" && e.Node == link.Node && e.URL == address
	})
}

// droppedEarlier stands in for raisedError on a borrowed page, whose links were heard by nobody.
func droppedEarlier(p *analyze.Pass, request *replay.Resource) bool {
	return p.Capture.Manifest.Options.Borrowed && request.Canceled
}

// withImports returns a sheet's address, and those of the sheets that it asked for.
func withImports(p *analyze.Pass, address string) []string {
	sheets := []string{address}
	for _, r := range p.Requests() {
		if r.Type == "stylesheet" && slices.Contains(sheets, r.InitiatorURL) && !slices.Contains(sheets, r.URL) {
			sheets = append(sheets, r.URL)
		}
	}
	return sheets
}

func failure(r *replay.Resource, s *replay.Snapshot) string {
	if cause := fetched.Failure(r); cause != "" || r == nil {
		return cause
	}
	// Quirks mode takes CSS of any type. An answer with no type is taken too, and is recorded as plain text.
	if r.Status == 200 && !s.Quirks && r.MIME != "text/css" && r.MIME != "" && (r.MIME != "text/plain" || r.Canceled) {
		return "served as " + r.MIME
	}
	return ""
}

func describe(link replay.Node, address, cause string) analyze.Fault {
	body := link.Snapshot().Body()
	return analyze.Fault{
		Node: link, URL: address, Key: fetched.Path(address), PerPage: true, Severity: analyze.High,
		Message: fmt.Sprintf("The stylesheet %s did not load (%s)", fetched.Path(address), cause),
		Measured: map[string]any{
			"href": address, "cause": cause, "media": link.Attr("media"),
			"looksUnstyled": body.Style("margin-left") == "8px" && strings.Contains(body.Style("font-family"), "Times"),
		},
		Suggestion: analyze.Suggestion{Note: "Use an href that starts at the root, since a relative one breaks on nested routes, and look at the bundler's base path. " +
			"Have the server answer 404, not index.html, for a missing file."},
	}
}
