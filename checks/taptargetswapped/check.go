// Package taptargetswapped finds controls that appear under the pointer right after a click.
package taptargetswapped

import (
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/aim"
	"github.com/pagereel/pagereel/replay"
)

var window = analyze.Setting{Name: "window", Default: 500, Unit: "ms", Doc: "How soon after a click the second tap of a double tap can land."}

// Check reports swapped targets.
var Check = &analyze.Check{
	Name:    "tap-target-swapped",
	Summary: "A click puts a different control under the pointer, where a double tap would hit it",
	Doc: `Looks at each click of a steps file, and reports a control with another name that was not there before and then lies under the
same point. Severity is medium.

Left alone: a menu opened over a trigger that announces it, and a control that only changes its own label.

Abstains when the page was next read after the window. It is opt-in because a stepper or a confirmation in place does this on purpose.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits, replay.Actions},
	AbstainsWhen: analyze.Borrowed,
	Settings:     []analyze.Setting{window},
	OptIn:        true,
	Run:          run,
}

func run(p *analyze.Pass) {
	for _, click := range p.Visit.Actions() {
		before, after := p.Capture.Snapshot(click.Before), p.Capture.Snapshot(click.After)
		if click.Kind != "click" || click.Skipped != "" || !slices.Contains(p.Snapshots, before) || !slices.Contains(p.Snapshots, after) {
			continue
		}
		first := before.Node(click.Node).Closest(analyze.Interactive)
		if !first.Exists() || first.HasAttr("aria-haspopup") || first.HasAttr("aria-expanded") || first.HasAttr("aria-controls") {
			continue
		}
		controls := aim.Controls(p, after)
		i := slices.IndexFunc(controls, func(n replay.Node) bool {
			return n.ViewportRect().Contains(float64(click.X), float64(click.Y)) && aim.Reachable(n) && !p.Seen(before.Node(n.ID())) && analyze.Name(n) != analyze.Name(first)
		})
		switch {
		case i < 0:
			p.Judged(first)
		case after.PageMS-click.PageMS > p.Value(window):
			p.Abstain(first, "read-too-late")
		default:
			p.Report(analyze.Fault{
				Node: controls[i], Severity: analyze.Medium, Threshold: p.Threshold(window),
				Message:    fmt.Sprintf("A second tap on %s would land on %s", analyze.Describe(first), analyze.Describe(controls[i])),
				Measured:   map[string]any{"first": analyze.Label(first)},
				Suggestion: analyze.Suggestion{Note: "Put the new control elsewhere, or have it ignore input for its first half second."},
			})
		}
	}
}
