// Package popoverclipped finds open menus that an ancestor cuts off.
package popoverclipped

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/sift"
	"github.com/pagereel/pagereel/replay"
)

var (
	cutShare = analyze.Setting{Name: "cut-share", Default: 0.25, Unit: "of its area", Doc: "A popover that loses at least this much is reported."}
	hold     = analyze.Hold(1000)
)

// Check reports clipped popovers.
var Check = &analyze.Check{
	Name:    "popover-clipped",
	Summary: "An open menu or popover is cut off by an ancestor's overflow",
	Doc: `Reports a positioned menu, list box, tooltip or popover, known by its role or class, of which a part shows and a part is hidden
by an ancestor that does not scroll. Severity is high. A scan opens no menu by itself, so use steps or a walk.

Abstains while it is animating. It is opt-in because class names only suggest what an element is.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{cutShare, hold},
	OptIn:        true,
	Run:          run,
}

var popoverName = regexp.MustCompile(`(?i)\b(?:menu|listbox|tooltip|popover|popup|dropdown|flyout)\b`)

func run(p *analyze.Pass) {
	popovers := sift.Elements(func(n replay.Node) bool {
		return n.Style("position") == "absolute" && popoverName.MatchString(n.Attr("role")+" "+n.Attr("class"))
	})
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, n := range popovers(s) {
			if !p.Visible(n) || analyze.Name(n) == "" {
				continue
			}
			switch box, cut := clipper(p, n); {
			case !box.Exists() || cut < p.Value(cutShare):
				p.Judged(n)
			case p.Animating(n):
				p.Abstain(n, "animating")
			default:
				faults = append(faults, analyze.Fault{
					Node: n, Severity: analyze.High, Threshold: p.Threshold(cutShare), Rule: p.LikelyRule(box, "", "overflow", "overflow-x", "overflow-y"),
					Message:    fmt.Sprintf("%s cuts off %.0f%% of the popover", analyze.Label(box), 100*cut),
					Measured:   map[string]any{"cut": cut, "box": analyze.Label(box)},
					Suggestion: analyze.Suggestion{Selector: p.Selector(box), CSS: "overflow: visible;", Note: "Or render the popover in the top layer, with the popover attribute."},
				})
			}
		}
		return faults
	})
}

// clipper returns the nearest box that hides a part of n for good, and that part's share.
func clipper(p *analyze.Pass, n replay.Node) (replay.Node, float64) {
	for box := p.ContainingBlock(n); box.IsElement(); box = p.ContainingBlock(box) {
		x, y := p.Clips(box)
		if !x && !y {
			continue
		}
		if overflow := box.Style("overflow-x") + box.Style("overflow-y"); strings.Contains(overflow, "auto") || strings.Contains(overflow, "scroll") {
			break
		}
		window := box.Rect()
		if !x {
			window.X, window.Width = n.Rect().X, n.Rect().Width
		}
		if !y {
			window.Y, window.Height = n.Rect().Y, n.Rect().Height
		}
		if cut := 1 - n.Rect().Intersect(window).Area()/n.Rect().Area(); cut > 0.01 {
			return box, cut
		}
	}
	return replay.Node{}, 0
}
