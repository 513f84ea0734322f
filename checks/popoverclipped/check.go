// Package popoverclipped finds open menus that an ancestor cuts off.
package popoverclipped

import (
	"fmt"
	"regexp"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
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
	Doc: `Reports a positioned menu, list box, tooltip or popover, known by its role or class, of which an ancestor hides a part for good. One that input
has opened is also reported when it is wholly hidden, or when it must be scrolled to in a box that had nothing else to scroll. Severity is high. A scan opens no
menu by itself, so use steps or a walk.

Abstains while it is animating.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{cutShare, hold},
	Run:          run,
}

var popoverName = regexp.MustCompile(`(?i)\b(?:menu|listbox|tooltip|popover|popup|dropdown|flyout)\b`)

func run(p *analyze.Pass) {
	scene.Watch(p, p.Value(hold), func(s *scene.Scene) (faults []analyze.Fault) {
		for _, it := range s.Items {
			n := it.Node
			if it.Position != "absolute" || it.Hidden || it.Unexposed || it.Clipper == nil || it.At.Empty() || analyze.Name(n) == "" {
				continue
			}
			opened := intent.Opened(s, it) && !intent.Opened(s, it.Parent)
			if named := popoverName.MatchString(n.Attr("role") + " " + n.Attr("class")); (!opened && !p.Seen(n)) || (!named && (!opened || it.Leaves < 2)) {
				continue
			}
			switch box, cut := clipper(s, it, opened); {
			case box == nil || cut < p.Value(cutShare) || !p.Seen(box.Node):
				p.Judged(n)
			case p.Animating(n):
				p.Abstain(n, "animating")
			default:
				faults = append(faults, analyze.Fault{
					Node: n, Severity: analyze.High, Harm: cut, Threshold: p.Threshold(cutShare), Rule: p.LikelyRule(box.Node, "", "overflow", "overflow-x", "overflow-y"),
					Message:    fmt.Sprintf("%s cuts off %.0f%% of the popover", analyze.Label(box.Node), 100*cut),
					Measured:   map[string]any{"cut": cut, "box": analyze.Label(box.Node)},
					Suggestion: analyze.Suggestion{Selector: p.Selector(box.Node), CSS: "overflow: visible;", Note: "Or render the popover in the top layer, with the popover attribute."},
				})
			}
		}
		return faults
	})
}

// clipper returns the nearest box that hides a part of a popover, and that part's share.
func clipper(s *scene.Scene, it *scene.Item, opened bool) (*scene.Item, float64) {
	for box := it.Clipper; box != nil; box = box.Clipper {
		x, y := s.Clips(box.Node)
		if intent.Scrolls(box.Node) {
			if !opened {
				break
			}
			// A box that scrolls only for the popover's sake was not meant to, unless it is the page's own scroller.
			was := s.Earlier().Node(box.Node.ID()).Box()
			if was == nil {
				break
			}
			x, y = was.ScrollWidth <= was.ClientWidth, was.ScrollHeight <= was.ClientHeight && box.At.Height < 0.7*float64(s.Snapshot.InnerHeight)
		}
		window := box.At
		if !x {
			window.X, window.Width = it.At.X, it.At.Width
		}
		if !y {
			window.Y, window.Height = it.At.Y, it.At.Height
		}
		if cut := 1 - it.At.Intersect(window).Area()/it.At.Area(); cut > 0.01 {
			return box, cut
		}
		if !x || !y {
			break
		}
	}
	return nil, 0
}
