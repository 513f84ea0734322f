// Package fontfailed finds text whose web font did not load.
package fontfailed

import (
	"fmt"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/faces"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/replay"
)

// Check reports text fonts that failed.
var Check = &analyze.Check{
	Name:    "font-failed",
	Summary: "A web font in use failed to load",
	Doc: `Reports a font face in error whose family is the first choice of visible text. There is one finding for each family.
Severity is low, since a fallback font is drawn.

Left alone: faces that no visible text uses, later families of a list, and icon fonts, which are ` + "`icon-font-failed`" + `'s.

Abstains on a face that only names local fonts, on another site's font that got no answer, and on one that isolation blocked.`,
	Needs:  []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Assets, replay.Resources, replay.Rules},
	Styles: []string{"font-family", "font-weight", "font-style"},
	Run:    run,
}

func run(p *analyze.Pass) {
	p.Judged(replay.Node{})
	reported := map[int32]bool{}
	// A face in error stays so, and no waiting is needed.
	for _, s := range p.Snapshots {
		if s.Read != replay.ReadFull {
			continue
		}
		for _, use := range faces.Unloaded(p, s) {
			n := use.Element()
			if _, icon := use.Glyph(); icon || use.Ligature() || use.Face.Status != "error" || reported[n.ID()] || !p.Visible(use.Text) {
				continue
			}
			if use.Excuse != "" {
				p.Abstain(n, use.Excuse)
				continue
			}
			reported[n.ID()] = true
			p.Report(analyze.Fault{
				Node: n, URL: use.URL, Key: use.Face.Family, PerPage: true, Severity: analyze.Low, Rule: use.Rule,
				Message:  fmt.Sprintf("The font %q did not load (%s), so a fallback is drawn", use.Face.Family, use.Cause()),
				Measured: map[string]any{"family": use.Face.Family, "weight": use.Face.Weight, "style": use.Face.Style, "src": fetched.Brief(use.URL), "cause": use.Cause()},
				Suggestion: analyze.Suggestion{Note: "Correct the url(), which starts from the stylesheet's address. A font on another origin needs " +
					"Access-Control-Allow-Origin. Ship WOFF2 with font-display: swap."},
			})
		}
	}
}
