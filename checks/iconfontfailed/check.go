// Package iconfontfailed finds icons drawn as boxes or words because their font did not load.
package iconfontfailed

import (
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/faces"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	wordWidth   = analyze.Setting{Name: "word-width", Default: 1.6, Unit: "em", Doc: "A ligature wider than this is drawn as its name."}
	hold        = analyze.Hold(1000)
	loadingHold = analyze.Setting{Name: "loading-hold", Default: 5000, Unit: "ms", Doc: "How long a face that is still loading is given, on the page's clock and in real time."}
)

// Check reports icon fonts that failed.
var Check = &analyze.Check{
	Name:    "icon-font-failed",
	Summary: "An icon font failed, so boxes or icon names are shown",
	Doc: `Reports private-use characters, and ligature names drawn as words, whose first font family is in error or never arrives.
Icons under ` + "`aria-hidden`" + ` count, since they are still seen. There is one finding for each family. Severity is high when an icon is all
that a control shows, and otherwise medium.

Left alone: SVG icons, and ordinary words in a failed text font, which are ` + "`font-failed`" + `'s.

Abstains on a font that was not given long enough to load, and on one that isolation blocked.`,
	Needs:    []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Assets, replay.Resources, replay.Rules},
	Styles:   []string{"font-family", "font-weight", "font-style", "font-size"},
	Settings: []analyze.Setting{wordWidth, hold, loadingHold},
	Run:      run,
}

func run(p *analyze.Pass) {
	p.Judged(replay.Node{})
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, use := range faces.Unloaded(p, s) {
			shown := shownAs(p, use)
			switch loading := use.Face.Status == "loading"; {
			case shown == "":
			case use.Excuse != "":
				p.Abstain(use.Element(), use.Excuse)
			case loading && !stalled(p, use.Request):
				p.Abstain(use.Element(), "still-loading")
			default:
				faults = append(faults, describe(use, shown))
			}
		}
		return faults
	})
}

// stalled uses real time, since the server does not skip ahead with the page's clock.
func stalled(p *analyze.Pass, r *replay.Resource) bool {
	last := p.Visit.Last()
	return r != nil && r.Status == replay.None && min(last.WallMS-r.StartWallMS, last.PageMS-r.StartPageMS) >= p.Value(loadingHold)
}

// shownAs returns the code point or word that stands where an icon should; "" for ordinary text.
func shownAs(p *analyze.Pass, use faces.Use) string {
	if glyph, found := use.Glyph(); found {
		return fmt.Sprintf("%U", glyph)
	}
	width := use.Text.Rect().Width
	for _, line := range use.Text.Lines() {
		width = max(width, line.Width)
	}
	if use.Ligature() && width > p.Value(wordWidth)*css.Px(use.Text.Style("font-size")) {
		return strings.TrimSpace(use.Text.Text())
	}
	return ""
}

func describe(use faces.Use, shown string) analyze.Fault {
	only, severity := onlyLabel(use), analyze.Medium
	if only {
		severity = analyze.High
	}
	return analyze.Fault{
		Node: use.Element(), URL: use.URL, Key: use.Face.Family, PerPage: true, Severity: severity, Rule: use.Rule,
		Message:    fmt.Sprintf("The icon font %q did not load (%s), so %s has no icon", use.Face.Family, use.Cause(), shown),
		Measured:   map[string]any{"family": use.Face.Family, "status": use.Face.Status, "shown": shown, "src": fetched.Brief(use.URL), "onlyLabel": only},
		Suggestion: analyze.Suggestion{Note: "Correct the font's URL or its CORS headers, serve it yourself, or draw the icons as inline SVG. Give a control that shows only an icon an aria-label."},
	}
}

func onlyLabel(use faces.Use) bool {
	control := use.Text.Closest(analyze.Interactive)
	for n := range control.Descendants() {
		if n.IsText() && n != use.Text && n.Rect().Width > 1 && prose.Letters(n.Text()) > 0 {
			return false
		}
	}
	return control.Exists()
}
