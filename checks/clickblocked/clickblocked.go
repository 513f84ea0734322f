// Package clickblocked finds invisible layers that swallow clicks.
package clickblocked

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/input"
	"github.com/pagereel/pagereel/checks/internal/points"
	"github.com/pagereel/pagereel/replay"
)

var (
	coverage = analyze.Setting{Name: "coverage", Default: 0.3, Unit: "of the viewport", Doc: "The least share of the screen that the layer covers."}
	alpha    = analyze.Setting{Name: "alpha", Default: 0.05, Unit: "alpha", Doc: "A layer is invisible below this opacity, or background alpha."}
	within   = analyze.Setting{Name: "within", Default: 3000, Unit: "ms", Doc: "The longest time between the two clicks."}
)

// Check reports a see-through layer that took two clicks meant for a control and did nothing.
var Check = &analyze.Check{
	Name:    "click-blocked",
	Summary: "An invisible layer swallows the clicks meant for a control.",
	Doc: `The recorder clicks a transparent layer that lies over a control, twice. The layer is reported when it took both clicks and the page
answered neither. What the page also does unprompted, such as a clock or polling, is no answer. A borrowed page gets no click:
there a layer is reported when it has no listener for the pointer.

Not reported: a layer that is a control, has a pointer cursor, or shows text, a border, a shadow or a blur; a canvas; a layer that goes away
or does something when clicked; the backdrop of an open dialog or menu; a shield while the page is busy.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits, replay.Actions, replay.Events, replay.Resources},
	AbstainsWhen: analyze.StylesBlocked,
	Settings:     []analyze.Setting{coverage, alpha, within},
	Run:          run,
}

func run(p *analyze.Pass) {
	p.Judged(replay.Node{})
	clicks := slices.DeleteFunc(slices.Clone(p.Visit.Actions()), func(a replay.Action) bool { return a.Kind != "click" || a.After == replay.None })
	clicked := map[int32]bool{}
	for i, second := range clicks {
		clicked[second.Receiver] = true
		if i == 0 || clicks[i-1].Receiver != second.Receiver || second.PageMS-clicks[i-1].PageMS > p.Value(within) {
			continue
		}
		s := p.Capture.Snapshot(second.After)
		if !slices.Contains(p.Snapshots, s) {
			continue
		}
		layer := s.Node(second.Receiver)
		if blocked := blockedBy(p, layer); len(blocked) > 0 && input.Answers(p, clicks[i-1]) == nil && input.Answers(p, second) == nil && !goesByItself(p, layer) {
			p.Report(describe(p, layer, blocked, 2))
		}
	}
	// A walk sends no such clicks, and a scan may have spent them on another layer.
	s := p.Snapshots[0]
	for _, control := range points.Sampled(s, replay.HitControl) {
		if layer := points.Over(control, points.Of(control, replay.HitControl)[0]); layer.Exists() && !clicked[layer.ID()] {
			clicked[layer.ID()] = true
			switch blocked := blockedBy(p, layer); {
			case len(blocked) == 0 || goesByItself(p, layer):
			case p.Capture.Manifest.Options.Borrowed && isDeaf(p, layer, blocked[0]):
				p.Report(describe(p, layer, blocked, 0))
			default:
				p.Abstain(layer, "not-clicked")
			}
		}
	}
}

// isDeaf reports whether a layer is at rest, and neither it nor a wrapper of its own listens for the pointer.
func isDeaf(p *analyze.Pass, layer, control replay.Node) bool {
	return !layer.Closest(func(n replay.Node) bool {
		return !n.Contains(control) && (p.Animating(n) || input.Hears(n, "click", "mousedown", "mouseup", "pointerdown", "pointerup", "touchstart"))
	}).Exists()
}

// goesByItself reports whether a layer has gone by the end of the visit, as a slow fade's does.
func goesByItself(p *analyze.Pass, layer replay.Node) bool {
	for _, s := range slices.Backward(p.Snapshots) {
		if points.WholeView(s) {
			later := s.Node(layer.ID())
			return later.Box() == nil || later.Style("pointer-events") == "none" || later.Style("visibility") != "visible"
		}
	}
	return false
}

// blockedBy returns the controls that an invisible layer keeps the pointer from.
func blockedBy(p *analyze.Pass, layer replay.Node) (blocked []replay.Node) {
	s := layer.Snapshot()
	if !layer.Exists() || points.IsRoot(layer) || share(layer) < p.Value(coverage) || !invisible(p, layer) || layer.Style("cursor") == "pointer" {
		return nil
	}
	for _, control := range points.Sampled(s, replay.HitControl) {
		hit := points.Of(control, replay.HitControl)[0]
		if points.Over(control, hit) == layer && !layer.Contains(control) && analyze.Interactive(control) && p.Visible(control) && !hiddenBetween(p, hit, layer, control) {
			blocked = append(blocked, control)
		}
	}
	if len(blocked) == 0 || layer.Closest(func(n replay.Node) bool { return analyze.Interactive(n) && !n.Contains(blocked[0]) }).Exists() ||
		guardsSomething(p, layer) || input.Shielded(p, s) {
		return nil
	}
	return blocked
}

func share(layer replay.Node) float64 {
	view := layer.Snapshot().Viewport()
	return layer.Rect().Intersect(view).Area() / view.Area()
}

func invisible(p *analyze.Pass, layer replay.Node) bool {
	if layer.Tag() == "canvas" {
		return false
	}
	if p.Opacity(layer) < p.Value(alpha) {
		return true
	}
	if layer.Tag() == "iframe" || layer.Tag() == "svg" || layer.Style("backdrop-filter") != "none" || layer.Style("box-shadow") != "none" {
		return false
	}
	for _, side := range []string{"top", "right", "bottom", "left"} {
		if layer.Style("border-"+side+"-width") != "0px" && !strings.HasSuffix(layer.Style("border-"+side+"-color"), ", 0)") {
			return false
		}
	}
	if paints(p, layer) {
		return false
	}
	for n := range layer.Descendants() {
		if (strings.TrimSpace(n.Text()) != "" || (!n.IsText() && paints(p, n))) && p.Seen(n) && p.Opacity(n) >= p.Value(alpha) {
			return false
		}
	}
	return true
}

func paints(p *analyze.Pass, n replay.Node) bool {
	faint := p.BackgroundColour(n).A > 0 && p.BackgroundColour(n).A < p.Value(alpha) && n.Style("background-image") == "none"
	return p.Paints(n) && !faint
}

// hiddenBetween reports whether something that can be seen also lies over the control, so that nobody would aim at it.
func hiddenBetween(p *analyze.Pass, hit replay.Hit, layer, control replay.Node) bool {
	for _, id := range hit.Stack {
		n := layer.Snapshot().Node(id)
		if control.Contains(n) {
			break
		}
		if !n.Contains(control) && paints(p, n) && p.Opacity(n) >= p.Value(alpha) {
			return true
		}
	}
	return false
}

// guardsSomething reports whether the layer is the backdrop of something open:
// a dialog or menu, or, while a trigger is expanded, any control that stands above it.
func guardsSomething(p *analyze.Pass, layer replay.Node) bool {
	s := layer.Snapshot()
	expanded := false
	for n := range s.Elements() {
		expanded = expanded || (n.Attr("aria-expanded") == "true" && p.Seen(n))
	}
	if open := p.OpenLayer(s); open.Exists() && (analyze.IsDialog(open) || open.Attr("aria-expanded") == "true") {
		return true
	} else if !open.Exists() && !expanded {
		return false
	}
	return slices.ContainsFunc(s.Hits(), func(hit replay.Hit) bool {
		top := points.Top(s, hit)
		return hit.Purpose != replay.HitGrid && slices.Index(hit.Stack, layer.ID()) > 0 && p.Seen(top)
	})
}

func describe(p *analyze.Pass, layer replay.Node, blocked []replay.Node, clicks int) analyze.Fault {
	// A layer that fills a faded wrapper is only its part; the wrapper is what was left behind.
	named := layer
	for above := range layer.Lineage() {
		if above.IsElement() && !points.IsRoot(above) && !above.Contains(blocked[0]) && p.Opacity(above) < p.Value(alpha) {
			named = above
		}
	}
	percent, took := math.Round(100*share(layer)), "swallowed two clicks"
	if clicks == 0 {
		took = "has no listener, so it swallows the clicks"
	}
	fault := analyze.Fault{
		Node: named, Severity: analyze.High, Harm: percent, Threshold: p.Threshold(coverage), Properties: []string{"opacity", "position"},
		Message: fmt.Sprintf("The invisible %s covers %.0f%% of the screen and %s meant for %s.", p.Selector(named), percent, took, analyze.Describe(blocked[0])),
		Measured: map[string]any{
			"coveragePercent": percent, "opacity": p.Opacity(layer), "zIndex": named.Style("z-index"), "clicks": clicks,
			"control": p.Selector(blocked[0]), "controlName": analyze.Name(blocked[0]), "controlsBlocked": len(blocked),
		},
		Suggestion: analyze.Suggestion{CSS: "pointer-events: none;", Note: "Or remove the layer once it has closed."},
	}
	if named != layer {
		fault.Others = []replay.Node{layer}
	}
	return fault
}
