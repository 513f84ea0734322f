// Package pointereventsleak finds pages that were left ignoring the pointer.
package pointereventsleak

import (
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/input"
	"github.com/pagereel/pagereel/checks/internal/points"
	"github.com/pagereel/pagereel/replay"
)

var hold = analyze.Hold(1000)

// Check reports pointer-events: none on html or body with nothing open.
var Check = &analyze.Check{
	Name:    "pointer-events-leak",
	Summary: "`pointer-events: none` was left on the body, so the page ignores clicks.",
	Doc: `Reported when html or body ignores the pointer and the hit tests confirm that controls are out of reach. A value from a style attribute
needs one such control; one from a stylesheet needs them all, or a click that fell through to the page.

Not reported: while a dialog, menu or popover is open, a request is in flight, or something is ` + "`aria-busy`" + `; a page that turns the pointer back on for its own controls.`,
	Needs:    []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits, replay.Resources, replay.Actions},
	Settings: []analyze.Setting{hold},
	Run:      run,
}

var inline = regexp.MustCompile(`(?i)(^|;)\s*pointer-events\s*:\s*none`)

func run(p *analyze.Pass) {
	p.Judged(replay.Node{})
	var faults []analyze.Fault
	p.Watch(p.Value(hold), func(s *replay.Snapshot) []analyze.Fault {
		root := lockedRoot(s)
		switch {
		case !root.Exists() || p.OpenLayer(s).Exists() || input.Shielded(p, s):
			faults = nil
		case points.WholeView(s):
			faults = judge(p, root)
		}
		return faults
	})
}

func lockedRoot(s *replay.Snapshot) replay.Node {
	if s.Body().Style("pointer-events") != "none" {
		return replay.Node{}
	}
	if s.HTML().Style("pointer-events") == "none" && !inline.MatchString(s.Body().Attr("style")) {
		return s.HTML()
	}
	return s.Body()
}

func judge(p *analyze.Pass, root replay.Node) []analyze.Fault {
	s := root.Snapshot()
	live, dead := 0, 0
	for _, control := range points.Sampled(s, replay.HitControl) {
		switch {
		case !analyze.Interactive(control) || analyze.Disabled(control) || !p.Visible(control):
		case control.Style("pointer-events") == "none" && !control.Contains(points.Top(s, control.Hits()[0])):
			dead++
		default:
			live++
		}
	}
	lostClicks := 0
	for _, a := range p.Visit.Actions() {
		if a.Kind == "click" && a.WallMS <= s.WallMS && points.IsRoot(s.Node(a.Receiver)) {
			lostClicks++
		}
	}
	source, fix := "stylesheet", "Remove the class or rule in every close path."
	if inline.MatchString(root.Attr("style")) {
		source, fix = "inline", "Release the lock in every close path. With Radix, do not unmount a modal menu or dialog during its exit animation, or set modal={false} on a menu that opens a dialog."
	}
	if (source == "inline" && dead == 0 && live > 0) || (source == "stylesheet" && (dead == 0 || (live > 0 && lostClicks == 0))) {
		return nil
	}
	measured := map[string]any{"source": source, "controlsOutOfReach": dead, "clicksLost": lostClicks}
	since := slices.IndexFunc(p.Snapshots, func(earlier *replay.Snapshot) bool { return lockedRoot(earlier).Exists() })
	measured["durationMs"] = math.Round(p.Snapshots[len(p.Snapshots)-1].PageMS - p.Snapshots[since].PageMS)
	for _, earlier := range p.Snapshots {
		if earlier.ID < s.ID && earlier.Read == replay.ReadFull && p.OpenLayer(earlier).Exists() {
			measured["lastOpen"], measured["sinceOpenMs"] = p.Selector(p.OpenLayer(earlier)), math.Round(s.PageMS-earlier.PageMS)
		}
	}
	return []analyze.Fault{{
		Node: root, Severity: analyze.High, Threshold: p.Threshold(hold), Measured: measured, Properties: []string{"pointer-events"},
		Message:    fmt.Sprintf("The page ignores clicks: %s has pointer-events: none (%s) while no dialog or menu is open.", root.Tag(), source),
		Suggestion: analyze.Suggestion{Selector: root.Tag(), CSS: "pointer-events: auto !important;", Note: fix},
	}}
}
