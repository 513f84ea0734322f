// Package controlcovered finds controls under a small invisible layer.
package controlcovered

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/aim"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	maxShare = analyze.Setting{Name: "max-share", Default: 0.3, Unit: "of the viewport", Doc: "A layer of this size or more is `click-blocked`'s."}
	hold     = analyze.Hold(1000)
)

// Check reports controls that a small clear layer keeps clicks from.
var Check = &analyze.Check{
	Name:    "control-covered",
	Summary: "A small invisible layer lies over a control and takes its clicks",
	Doc: `Reports a control whose five sampled points all land on one element that shows nothing there and does nothing with a click.
Severity is high.

Left alone: a layer that is, or is inside, a control, has a pointer listener or a cursor of its own, or is busy; and any control
while a dialog or menu is open.

Abstains when the layer is fixed or sticky and the control can scroll clear of it.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{maxShare, hold},
	Run:          run,
}

func run(p *analyze.Pass) {
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, control := range aim.Controls(p, s) {
			layer := aim.Cover(control, func(top replay.Node) replay.Node { return top })
			switch {
			case !layer.Exists() || p.Shown(layer).Area() >= p.Value(maxShare)*s.Viewport().Area() || !unseen(p, layer, control) || reacts(layer, control) || p.OpenLayer(s).Exists():
				p.Judged(control)
			case p.Pinned(layer) != p.Pinned(control) && s.ScrollHeight > s.InnerHeight+1:
				p.Abstain(control, "may-scroll-clear")
			default:
				faults = append(faults, analyze.Fault{
					Node: control, Severity: analyze.High, Message: fmt.Sprintf("The invisible %s takes the control's clicks", analyze.Label(layer)),
					Measured:   map[string]any{"layer": analyze.Label(layer), "opacity": p.Opacity(layer)},
					Suggestion: analyze.Suggestion{Selector: p.Selector(layer), CSS: "pointer-events: none;"}, Rule: p.LikelyRule(layer, "", "position"),
				})
			}
		}
		return faults
	})
}

// unseen reports whether nothing above the control is drawn over it.
func unseen(p *analyze.Pass, layer, control replay.Node) bool {
	const faint = 0.05
	s, stack := control.Snapshot(), aim.Stacks(control)[0]
	for _, id := range stack[:slices.Index(stack, control.ID())] {
		if n := s.Node(id); !control.Contains(n) && p.Opacity(n) >= faint && (p.Paints(n) || css.IsSet(n.Style("backdrop-filter"))) {
			return false
		}
	}
	for n := range layer.Descendants() {
		if (n.IsText() || p.Paints(n)) && p.Seen(n) && !n.Rect().Intersect(control.Rect()).Empty() {
			return false
		}
	}
	return true
}

func reacts(layer, control replay.Node) bool {
	if cursor := layer.Style("cursor"); cursor != "auto" && cursor != "default" {
		return true
	}
	return layer.Closest(func(n replay.Node) bool {
		return n.Attr("aria-busy") == "true" || (!n.Contains(control) && (analyze.Interactive(n) || slices.ContainsFunc(n.Listeners(), func(event string) bool {
			return event == "click" || strings.HasSuffix(event, "down") || event == "touchstart"
		})))
	}).Exists()
}
