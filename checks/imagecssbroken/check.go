// Package imagecssbroken finds CSS background images that failed to load.
package imagecssbroken

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// Check reports broken background images.
var Check = &analyze.Check{
	Name:    "image-css-broken",
	Summary: "A CSS background image that failed to load",
	Doc: `Reports a ` + "`background-image`" + ` of a visible element or pseudo-element whose server answered with an error, or with an HTML
page. There is one finding for each URL. Severity is medium.

Left alone: a failed URL that nothing visible uses, and an ` + "`image-set()`" + ` of which another candidate loaded.

Abstains when no answer came, and when isolation blocked the request.`,
	Needs:  []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Resources},
	Styles: []string{"background-image"},
	Run:    run,
}

func run(p *analyze.Pass) {
	p.Judged(replay.Node{})
	if !slices.ContainsFunc(p.Requests(), func(r replay.Resource) bool { return r.Type == "image" && (fetched.Failure(&r) != "" || r.Tool != "") }) {
		return
	}
	failedByStyle := map[int32][]string{}
	var users []int32
	p.Watch(0, func(s *replay.Snapshot) (faults []analyze.Fault) {
		// A new background is a new request, and so a full read.
		if s.Read == replay.ReadFull {
			users = users[:0]
			for n := range s.Document().Descendants() {
				if n.IsText() || n.Box() == nil {
					continue
				}
				if _, cached := failedByStyle[n.StyleID()]; !cached {
					failedByStyle[n.StyleID()] = failedURLs(p, n.Style("background-image"))
				}
				if len(failedByStyle[n.StyleID()]) > 0 {
					users = append(users, n.ID())
				}
			}
		}
		for _, id := range users {
			if n := s.Node(id); p.Visible(n) {
				faults = append(faults, judge(p, n, failedByStyle[n.StyleID()])...)
			}
		}
		return faults
	})
}

func failedURLs(p *analyze.Pass, value string) (failed []string) {
	if !strings.Contains(value, "url(") {
		return nil
	}
	fails := func(address string) bool {
		return fetched.Failure(p.Response(address)) != "" || fetched.ByTool(p.Response(address))
	}
	// A layer has several addresses only as an image-set.
	for _, layer := range css.Split(value, ",") {
		requested := slices.DeleteFunc(css.URLs(layer), func(address string) bool { return p.Response(address) == nil })
		if len(requested) > 0 && !slices.ContainsFunc(requested, func(address string) bool { return !fails(address) }) {
			failed = append(failed, requested[0])
		}
	}
	return failed
}

func judge(p *analyze.Pass, box replay.Node, addresses []string) (faults []analyze.Fault) {
	n := box.Closest(replay.Node.IsElement)
	for _, address := range addresses {
		switch request := p.Response(address); {
		case fetched.ByTool(request):
			p.Abstain(n, fetched.ToolBlocked)
		case request.Status == replay.None:
			p.Abstain(n, "status-unknown")
		default:
			faults = append(faults, analyze.Fault{
				Node: n, URL: address, Key: fetched.Path(address), PerPage: true, Severity: analyze.Medium,
				Message:  fmt.Sprintf("The background image %s did not load (%s)", fetched.Path(address), fetched.Failure(request)),
				Measured: map[string]any{"url": address, "status": request.Status, "width": box.Rect().Width, "height": box.Rect().Height},
				Suggestion: analyze.Suggestion{Note: "Correct the url(). A relative one starts from the stylesheet's address, not the page's. " +
					"A background-color keeps text readable meanwhile."},
				Properties: []string{"background-image", "background"},
			})
		}
	}
	return faults
}
