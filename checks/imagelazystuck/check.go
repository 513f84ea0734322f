// Package imagelazystuck finds lazy images that are never asked for.
package imagelazystuck

import (
	"cmp"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/replay"
)

var hold = analyze.Hold(1000)

// Check reports lazy images that never load.
var Check = &analyze.Check{
	Name:    "image-lazy-stuck",
	Summary: "A lazy image is in view, but its file is never requested",
	Doc: "Reports an `img` of 16 px or more, wholly in view, that has no source or a tiny stand-in while the address in its `data-src`,\n" +
		"`data-lazy-src` or `data-original`" + ` is not requested at any time in the recording. Severity is medium.

Abstains when isolation blocked a script that is not analytics or the like.`,
	Needs:    []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Assets, replay.Resources},
	Settings: []analyze.Setting{hold},
	Run:      run,
}

const minSizePx, maxStandInPx = 16, 5

func run(p *analyze.Pass) {
	scriptBlocked := fetched.ScriptKeptOut(p)
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, image := range s.Images() {
			n := s.Node(image.Node)
			source := cmp.Or(n.Attr("data-src"), n.Attr("data-lazy-src"), n.Attr("data-original"))
			if source == "" || !p.Visible(n) || (p.Shown(n) != n.Rect() && p.Shown(n).Area() < 0.99*n.Rect().Area()) || min(n.Rect().Width, n.Rect().Height) < minSizePx {
				continue
			}
			address := fetched.Resolve(n.Closest(replay.Node.IsDocument).Text(), source)
			switch waiting := image.State == "empty" || (image.State == "loaded" && image.NaturalWidth > 0 && image.NaturalWidth <= maxStandInPx); {
			case !waiting || p.Response(address) != nil:
				p.Judged(n)
			case scriptBlocked:
				p.Abstain(n, fetched.ToolBlocked)
			default:
				faults = append(faults, analyze.Fault{
					Node: n, URL: address, Severity: analyze.Medium, Message: "The lazy image " + fetched.Path(address) + " is in view but was never requested",
					Measured:   map[string]any{"src": fetched.Brief(address)},
					Suggestion: analyze.Suggestion{Note: `Use src with loading="lazy", or make sure that the loader runs for images that are added later.`},
				})
			}
		}
		return faults
	})
}
