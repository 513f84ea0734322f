// Package a11ytargetsize finds controls too small and too close together to hit.
package a11ytargetsize

import (
	"fmt"
	"math"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/aim"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/replay"
)

var size = analyze.Setting{Name: "size", Default: 24, Unit: "px", Source: "WCAG 2.2 success criterion 2.5.8", Doc: "The least width and height of a target, or else the circle around it that must be clear."}

// Check reports crowded small targets.
var Check = &analyze.Check{
	Name:    "a11y-target-size",
	Summary: "A small control is too close to another",
	Doc: `Reports a control that came into view and is narrower or shorter than the size, when a circle of that diameter on its centre
touches another control, or the circle of another small one. Severity is low.

Left alone: links in a line of text, and check boxes and radio buttons as the browser draws them.
Abstains on an empty control when isolation blocked a request, which may have been for its icon. It is opt-in because such a page is
not broken. A clean result is no claim of compliance.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits, replay.Resources},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{size},
	OptIn:        true,
	Run:          run,
}

func run(p *analyze.Pass) {
	least := p.Value(size)
	small := func(n replay.Node) bool { return min(n.Rect().Width, n.Rect().Height) < least }
	blocked := slices.ContainsFunc(p.Requests(), func(r replay.Resource) bool { return r.Tool != "" })
	for _, s := range p.Snapshots {
		if s.HitsFrom != s.ID {
			continue
		}
		targets := slices.DeleteFunc(aim.Controls(p, s), func(n replay.Node) bool { return n.Tag() == "label" || !aim.Reachable(n) })
		for _, n := range targets {
			if small(n) && blocked && drawsNothing(p, n) {
				p.Abstain(n, fetched.ToolBlocked)
				continue
			}
			if p.Judged(n); !small(n) || exempt(n) {
				continue
			}
			i := slices.IndexFunc(targets, func(other replay.Node) bool {
				return !other.Contains(n) && !n.Contains(other) && p.Pinned(other) == p.Pinned(n) &&
					(distance(centre(n), other.Rect()) < least/2 || (small(other) && distance(centre(n), centre(other)) < least))
			})
			if i >= 0 {
				p.Report(analyze.Fault{
					Node: n, Severity: analyze.Low, Harm: -min(n.Rect().Width, n.Rect().Height), Threshold: p.Threshold(size),
					Message:    fmt.Sprintf("The control is %.0f × %.0f px, and close to %s", n.Rect().Width, n.Rect().Height, analyze.Describe(targets[i])),
					Measured:   map[string]any{"width": n.Rect().Width, "height": n.Rect().Height, "neighbour": analyze.Label(targets[i])},
					Suggestion: analyze.Suggestion{Note: "Give it padding, or more room around it."},
				})
			}
		}
	}
}

// drawsNothing is true of a control that has collapsed for want of its icon.
func drawsNothing(p *analyze.Pass, control replay.Node) bool {
	return !p.Paints(control) && !slices.ContainsFunc(slices.Collect(control.Descendants()), func(n replay.Node) bool {
		return !n.Rect().Empty() && (n.Text() != "" || p.Paints(n))
	})
}

func exempt(n replay.Node) bool {
	if kind := n.Attr("type"); (kind == "checkbox" || kind == "radio") && n.Style("appearance") != "none" {
		return true
	}
	for at := n; at.Style("display") == "inline"; at = at.Parent() {
		if analyze.OwnText(at.Parent()).Exists() {
			return true
		}
	}
	return false
}

func centre(n replay.Node) replay.Rect {
	r := n.Rect()
	return replay.Rect{X: r.X + r.Width/2, Y: r.Y + r.Height/2}
}

func distance(point, to replay.Rect) float64 {
	dx, dy := max(to.X-point.X, point.X-to.Right(), 0), max(to.Y-point.Y, point.Y-to.Bottom(), 0)
	return math.Sqrt(float64(dx*dx) + float64(dy*dy))
}
