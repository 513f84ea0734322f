// Package pageoverflowx finds pages that scroll sideways, and what makes them.
package pageoverflowx

import (
	"fmt"
	"math"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/faces"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/replay"
)

var (
	excess     = analyze.Setting{Name: "excess", Default: 1, Unit: "px", Source: "rounding of scrollWidth", Doc: "A page wider than its viewport by more than this is reported."}
	phoneWidth = analyze.Setting{Name: "phone-width", Default: 640, Unit: "px", Doc: "Up to this viewport width the severity is high."}
	hold       = analyze.Hold(1000)
)

// Check reports sideways scrolling.
var Check = &analyze.Check{
	Name:    "page-overflow-x",
	Summary: "The page scrolls sideways",
	Doc: `Reports a page that is wider than its viewport, to the right or on a right-to-left page to the left. The finding names up to
three outermost elements that stick out, the farthest first, and a cause: ` + "`100vw`, `fixed-width`, `negative-margin`, `off-canvas`,\n`long-token`, `no-wrap`, `media`, `table`, `flex-row`" + ` or
` + "`wide-content`" + `. Severity is high on a narrow or touch screen, and otherwise medium.

Left alone: a viewport that hides its overflow, content inside its own scroller or clipped by an ancestor, and fixed elements.

Abstains while the culprit is animating, and when it is an image that isolation blocked, or is widened by the names of icons whose font it blocked.`,
	Needs:        []replay.Evidence{replay.Snapshots, replay.Nodes, replay.Styles, replay.Boxes},
	Styles:       []string{"direction"},
	AbstainsWhen: analyze.Translated | analyze.Zoomed | analyze.StylesBlocked | analyze.Component,
	Settings:     []analyze.Setting{excess, phoneWidth, hold},
	Run:          run,
}

const maxCulprits = 3

func run(p *analyze.Pass) {
	var found []culprit
	var searched *replay.Snapshot
	p.Watch(p.Value(hold), func(s *replay.Snapshot) []analyze.Fault {
		over := float64(s.ScrollWidth - s.ClientWidth)
		if !(over > p.Value(excess)) || hidesOverflow(s) {
			p.Judged(replay.Node{})
			return nil
		}
		if searched == nil || s.Read == replay.ReadFull || s.ScrollWidth != searched.ScrollWidth {
			found, searched = culprits(p, s), s
		}
		heeded := slices.DeleteFunc(slices.Clone(found), func(c culprit) bool { return p.Ignored(c.element) })
		if len(found) > 0 && len(heeded) == 0 {
			return nil
		}
		still := slices.DeleteFunc(slices.Clone(heeded), func(c culprit) bool { return excuse(p, s, c) != "" })
		switch {
		case len(heeded) > 0 && len(still) == 0:
			p.Abstain(s.Node(heeded[0].element.ID()), excuse(p, s, heeded[0]))
		case len(heeded) == 0 && len(s.Animations()) > 0:
			p.Abstain(replay.Node{}, "animating")
		default:
			return []analyze.Fault{describe(p, s, still[:min(len(still), maxCulprits)])}
		}
		return nil
	})
}

// hidesOverflow reads the viewport's overflow, which comes from body when html leaves it visible.
func hidesOverflow(s *replay.Snapshot) bool {
	used := s.HTML().Style("overflow-x")
	if used == "visible" && s.HTML().Style("overflow-y") == "visible" {
		used = s.Body().Style("overflow-x")
	}
	return used == "hidden" || used == "clip"
}

func excuse(p *analyze.Pass, s *replay.Snapshot, c culprit) string {
	if p.Animating(s.Node(c.element.ID())) {
		return "animating"
	}
	if slices.ContainsFunc(s.Images(), func(image replay.Image) bool {
		return image.Node == c.driver.ID() && fetched.ByTool(p.Response(image.URL))
	}) {
		return fetched.ToolBlocked
	}
	if faces.KeptOut(p) {
		page := scene.Of(p, c.element.Snapshot())
		if it := page.Find(c.element.ID()); it != nil && faces.Crowded(page, it, c.beyond) {
			return fetched.ToolBlocked
		}
	}
	return ""
}

func describe(p *analyze.Pass, s *replay.Snapshot, culprits []culprit) analyze.Fault {
	over := s.ScrollWidth - s.ClientWidth
	fault := analyze.Fault{
		Snapshot: s, Severity: analyze.Medium, Harm: float64(over), Threshold: p.Threshold(excess),
		Message:    fmt.Sprintf("The page scrolls sideways by %.0f px in a %.0f px viewport", over, s.ClientWidth),
		Measured:   map[string]any{"excess": over, "scrollWidth": s.ScrollWidth, "clientWidth": s.ClientWidth, "cause": "unknown"},
		Suggestion: analyze.Suggestion{Note: "No box sticks out, so look for a margin or padding that does."},
	}
	if float64(s.ClientWidth) <= p.Value(phoneWidth) || p.Capture.Manifest.Profile.Mobile {
		fault.Severity = analyze.High
	}
	if len(culprits) == 0 {
		return fault
	}
	var edges []map[string]any
	for i, c := range culprits {
		edges = append(edges, map[string]any{"selector": analyze.Label(c.element), "beyond": math.Round(c.beyond)})
		if i > 0 {
			fault.Others = append(fault.Others, s.Node(c.element.ID()))
		}
	}
	first := culprits[0]
	remedy := remedies[first.cause]
	fault.Node, fault.Properties = s.Node(first.element.ID()), remedy.properties
	fault.Message += ": " + remedy.because
	fault.Measured["cause"], fault.Measured["culprits"] = first.cause, edges
	fault.Suggestion = analyze.Suggestion{Selector: p.Selector(remedy.target(first)), CSS: remedy.css, Note: remedy.note}
	if first.driver != first.element {
		fault.Measured["widenedBy"] = analyze.Label(first.driver)
		if len(culprits) < maxCulprits {
			fault.Others = append(fault.Others, s.Node(first.driver.ID()))
		}
	}
	return fault
}
