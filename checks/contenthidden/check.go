// Package contenthidden finds content that waits for a reveal which never comes.
package contenthidden

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/checks/internal/sift"
	"github.com/pagereel/pagereel/replay"
)

var (
	minLetters = analyze.Setting{Name: "min-letters", Default: 20, Unit: "letters", Doc: "Less hidden text is not judged."}
	hold       = analyze.Hold(1000)
)

// Check reports content stuck at opacity 0.
var Check = &analyze.Check{
	Name:    "content-hidden",
	Summary: "Content is stuck at opacity 0, and leaves a hole in the page",
	Doc: `Reports a transparent block of text that takes up room in the flow, was scrolled well into view, and never showed at any time in
the recording, as when a scroll-reveal script did not run. Severity is high.

Left alone: positioned layers, slides and tabs with other content in their place, content that a hover or focus rule reveals,
content under ` + "`aria-hidden`, and a whole hidden `main`, which is `page-blank`" + `'s.

Abstains while it is animating, and when isolation blocked a script that is not analytics or the like.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Rules, replay.Resources},
	AbstainsWhen: analyze.StylesBlocked,
	Settings:     []analyze.Setting{minLetters, hold},
	Run:          run,
}

func run(p *analyze.Pass) {
	p.Judged(replay.Node{})
	scriptBlocked := fetched.ScriptKeptOut(p)
	transparent := sift.Elements(func(n replay.Node) bool { return n.Style("opacity") == "0" })
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, n := range transparent(s) {
			if n.Style("opacity") != "0" || !leavesHole(p, n) || everShown(p, n) || (p.LikelyRule(n, "hover", "opacity") != p.LikelyRule(n, "", "opacity") && n.Attr("style") == "") {
				continue
			}
			switch {
			case scriptBlocked:
				p.Abstain(n, fetched.ToolBlocked)
			case p.Animating(n):
				p.Abstain(n, "animating")
			default:
				faults = append(faults, analyze.Fault{
					Node: n, Severity: analyze.High, Harm: n.Rect().Area(), Message: "The content stays at opacity 0 although it is in view",
					Measured: map[string]any{"width": n.Rect().Width, "height": n.Rect().Height}, Properties: []string{"opacity"},
					Suggestion: analyze.Suggestion{CSS: "opacity: 1;", Note: "Make the content visible by default, and let the script that reveals it hide it first."},
				})
			}
		}
		return faults
	})
}

func leavesHole(p *analyze.Pass, n replay.Node) bool {
	// Reveal scripts wait until an element is some way up the screen.
	const triggerShare = 0.6
	s, position := n.Snapshot(), n.Style("position")
	if (position != "static" && position != "relative") || n.Tag() == "main" || n.Tag() == "body" || n.Style("visibility") != "visible" ||
		n.Attr("aria-hidden") == "true" || n.HasAttr("inert") || !p.Visible(n.Parent().Closest(prose.HasBox)) ||
		p.Shown(n).Height < min(n.Rect().Height, float64(s.InnerHeight))/2 || p.Shown(n).Empty() || n.ViewportRect().Y > triggerShare*float64(s.InnerHeight) {
		return false
	}
	letters := 0
	for d := range s.Document().Descendants() {
		switch overlaps := !d.Rect().Intersect(p.Shown(n)).Empty(); {
		case !overlaps:
		case d.IsText() && n.Contains(d):
			letters += prose.Letters(d.Text())
		case ((d.IsText() && strings.TrimSpace(d.Text()) != "") || d.Tag() == "img") && p.Seen(d) && p.Pinned(d) == p.Pinned(n):
			return false
		}
	}
	return float64(letters) >= p.Value(minLetters)
}

func everShown(p *analyze.Pass, n replay.Node) bool {
	return slices.ContainsFunc(p.Snapshots, func(s *replay.Snapshot) bool { return p.Opacity(s.Node(n.ID())) > 0 && s.Node(n.ID()).Box() != nil })
}
