// Package imagebroken finds img elements that failed to load.
package imagebroken

import (
	"cmp"
	"fmt"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/replay"
)

var (
	minSize   = analyze.Setting{Name: "min-size", Default: 16, Unit: "px", Doc: "A narrower or shorter image is not judged."}
	highShare = analyze.Setting{Name: "high-share", Default: 0.1, Unit: "of the viewport", Doc: "From this size the severity is high."}
	hold      = analyze.Hold(1000)
)

// Check reports broken images.
var Check = &analyze.Check{
	Name:    "image-broken",
	Summary: "An image that failed to load",
	Doc: `Reports a visible ` + "`img`" + ` that has finished loading and cannot be decoded, when it is from the page's own site or its
server answered with an error. Severity is high for a large image or one in the main region, and otherwise medium.

Left alone: images with no source yet, lazy images that have not loaded, images replaced by a fallback, and hidden or tiny ones.

Abstains on another site's image that got no answer, and on one that isolation blocked.`,
	Needs:    []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Assets, replay.Resources},
	Settings: []analyze.Setting{minSize, highShare, hold},
	Run:      run,
}

func run(p *analyze.Pass) {
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, image := range s.Images() {
			n := s.Node(image.Node)
			if image.State == "loaded" {
				p.Judged(n)
			}
			if image.State != "broken" || !p.Visible(n) || min(n.Rect().Width, n.Rect().Height) < p.Value(minSize) {
				continue
			}
			request := p.Response(image.URL)
			if excuse := fetched.Excuse(request, image.URL, s.URL); excuse != "" {
				p.Abstain(n, excuse)
				continue
			}
			faults = append(faults, describe(p, n, image.URL, request))
		}
		return faults
	})
}

func describe(p *analyze.Pass, n replay.Node, address string, request *replay.Resource) analyze.Fault {
	cause := cmp.Or(fetched.Failure(request), "not a readable image")
	if request == nil {
		cause = "blocked before the request, or not a readable image"
	}
	severity := analyze.Medium
	inMain := n.Closest(func(above replay.Node) bool { return above.Tag() == "main" || above.Attr("role") == "main" }).Exists()
	if inMain || n.Rect().Area() >= p.Value(highShare)*n.Snapshot().Viewport().Area() {
		severity = analyze.High
	}
	return analyze.Fault{
		Node: n, URL: address, Severity: severity,
		Message:  fmt.Sprintf("The image %s did not load (%s)", fetched.Path(address), cause),
		Measured: map[string]any{"src": fetched.Brief(address), "cause": cause, "alt": n.Attr("alt"), "width": n.Rect().Width, "height": n.Rect().Height},
		Suggestion: analyze.Suggestion{Note: "Correct the URL: look at its letter case, the bundler's base path, and a leftover public/ prefix. " +
			"Serve it with an image Content-Type, and with CORS headers if the img has crossorigin."},
	}
}
