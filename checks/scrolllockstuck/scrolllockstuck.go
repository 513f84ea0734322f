// Package scrolllockstuck finds pages that can no longer be scrolled.
package scrolllockstuck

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
	excess = analyze.Setting{Name: "excess", Default: 100, Unit: "px", Doc: "The content must be more than this much taller than the viewport."}
	drawer = analyze.Setting{Name: "drawer", Default: 0.5, Unit: "of the viewport", Doc: "A fixed element that covers this much may rightly lock the page."}
	hold   = analyze.Hold(1000)
)

// A layer this share of the viewport tall, if transformed, is a page that scrolls by sliding.
const slideShare = 0.9

// Check reports a scroll lock that holds with nothing open.
var Check = &analyze.Check{
	Name:    "scroll-lock-stuck",
	Summary: "The page cannot scroll although no dialog is open.",
	Doc: `Reported when html or body hides its overflow, or the body is fixed, text lies beyond the screen, and turning the wheel did nothing.
What the page does unprompted, such as a clock or a live log, does not count as an answer to the wheel. A borrowed page gets no
wheel: there the lock is reported when nothing listens for one.

Not reported: while a dialog, menu or large fixed layer is open; apps that scroll an inner container; full-page sliders; a wheel that
the page consumed, as a map does.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits, replay.Actions, replay.Events},
	AbstainsWhen: analyze.StylesBlocked | analyze.Component,
	Settings:     []analyze.Setting{excess, drawer, hold},
	Run:          run,
}

// lock is the declaration that holds the page still.
type lock struct {
	on              replay.Node
	property, value string
	contentHeight   float64
}

func run(p *analyze.Pass) {
	var attempts []replay.Action
	tried := false
	for _, a := range p.Visit.Actions() {
		s := p.Capture.Snapshot(a.After)
		if tried = tried || a.Kind == "wheel"; a.Kind != "wheel" || !slices.Contains(p.Snapshots, s) || s.Reason != replay.ReasonWheel {
			continue
		}
		answers := input.Answers(p, a)
		if a.Prevented || (answers != nil && !slices.Contains(answers, "scroll")) {
			p.Judged(replay.Node{})
			return
		}
		// Something under the pointer may scroll, and be answered, for one turn before the page gets the next.
		if answers == nil || ranOut(p, a, s) {
			attempts = append(attempts, a)
		}
	}
	s := p.Snapshots[len(p.Snapshots)-1]
	if len(attempts) > 0 {
		s = p.Capture.Snapshot(attempts[len(attempts)-1].After)
	}
	held := stuckLock(p, s)
	switch {
	case !held.on.Exists() || (tried && len(attempts) == 0):
		p.Judged(replay.Node{})
	case p.Capture.Manifest.Options.Borrowed && !hearsWheel(s):
		p.Judged(replay.Node{})
		p.Report(describe(p, held, 0))
	case !tried:
		p.Abstain(replay.Node{}, "no-scroll-attempt")
	case !lasted(p, s):
		p.Abstain(replay.Node{}, "not-observed-long-enough")
	default:
		p.Judged(replay.Node{})
		p.Report(describe(p, held, len(attempts)))
	}
}

func hearsWheel(s *replay.Snapshot) bool {
	// The listeners of the document and its window are those of the root's parent.
	if input.Hears(s.HTML().Parent(), "wheel") {
		return true
	}
	for n := range s.Elements() {
		// A framework that listens for everything at its root says nothing by that.
		if input.Hears(n, "wheel") && !input.Hears(n, "auxclick") {
			return true
		}
	}
	return false
}

// ranOut reports whether a turn of the wheel moved only inner containers, and left each at its end.
func ranOut(p *analyze.Pass, wheel replay.Action, s *replay.Snapshot) bool {
	return !slices.ContainsFunc(p.Visit.Events(), func(e replay.Event) bool {
		n := s.Node(e.Node)
		return e.Action == wheel.ID && e.Type == "scroll" &&
			(!n.IsElement() || points.IsRoot(n) || n.Box() == nil || n.Box().ScrollY == 0 || n.Box().ScrollY+n.Box().ClientHeight < n.Box().ScrollHeight-2)
	})
}

func lasted(p *analyze.Pass, s *replay.Snapshot) bool {
	for earlier := s; earlier != nil && lockOf(earlier).on.Exists(); earlier = earlier.Previous() {
		if s.PageMS-earlier.PageMS >= p.Value(hold) {
			return true
		}
	}
	return false
}

func lockOf(s *replay.Snapshot) lock {
	body := s.Body()
	if body.Box() == nil {
		return lock{}
	}
	height := max(float64(s.ScrollHeight), float64(body.Box().ScrollHeight))
	if body.Style("position") == "fixed" {
		return lock{body, "position", "fixed", height}
	}
	for _, root := range []replay.Node{s.HTML(), body} {
		if overflow := root.Style("overflow-y"); overflow == "hidden" || overflow == "clip" {
			return lock{root, "overflow-y", overflow, height}
		}
	}
	return lock{}
}

// stuckLock returns the lock if nothing accounts for it and it keeps something from the visitor.
func stuckLock(p *analyze.Pass, s *replay.Snapshot) lock {
	held := lockOf(s)
	if !held.on.Exists() || held.contentHeight <= float64(s.InnerHeight)+p.Value(excess) || !hidesText(p, s) ||
		p.OpenLayer(s).Exists() || input.Shielded(p, s) || drawerOrSlider(p, s) {
		return lock{}
	}
	return held
}

// hidesText reports whether text of the page's own flow lies off the screen. A
// closed panel parked below the fold also makes a page taller, and hides nothing.
func hidesText(p *analyze.Pass, s *replay.Snapshot) bool {
	for n := range s.Body().Descendants() {
		box := n.ViewportRect()
		if !n.IsText() || box.Empty() || (box.Bottom() <= float64(s.InnerHeight) && box.Y >= 0) ||
			strings.TrimSpace(n.Text()) == "" || n.Style("visibility") != "visible" {
			continue
		}
		apart := n.Parent().Closest(func(above replay.Node) bool {
			_, clips := p.Clips(above)
			position := above.Style("position")
			parked := position == "fixed" || (position == "absolute" && above.ViewportRect().Y >= float64(s.InnerHeight)-1)
			return !points.IsRoot(above) && ((clips && above.Rect().Intersect(n.Rect()).Empty()) || parked || (above.Attr("aria-hidden") == "true" && above.Style("transform") != "none"))
		})
		if !apart.Exists() {
			return true
		}
	}
	return false
}

func drawerOrSlider(p *analyze.Pass, s *replay.Snapshot) bool {
	view := s.Viewport()
	for _, hit := range s.Hits() {
		if hit.Purpose != replay.HitGrid {
			break
		}
		central := math.Abs(float64(hit.X)-view.Width/2) < 2 && math.Abs(float64(hit.Y)-view.Height/2) < 2
		for n := range points.Top(s, hit).Lineage() {
			if !n.IsElement() || points.IsRoot(n) {
				continue
			}
			if n.Style("position") == "fixed" && p.Seen(n) && p.Shown(n).Area() >= p.Value(drawer)*view.Area() {
				return true
			}
			slides := n.Style("transform") != "none" || n.Style("translate") != "none" || p.Animating(n)
			if central && slides && n.Rect().Height >= slideShare*view.Height {
				return true
			}
		}
	}
	return false
}

func describe(p *analyze.Pass, held lock, attempts int) analyze.Fault {
	s, shorthand := held.on.Snapshot(), strings.TrimSuffix(held.property, "-y")
	source, fix := "stylesheet", "Remove the locking class in every close path, route changes included."
	if strings.Contains(held.on.Attr("style"), shorthand) {
		source, fix = "inline", "Release the lock in every close path, route changes included, and count nested locks instead of restoring a saved value."
	}
	css := "overflow-y: auto !important;"
	if held.property == "position" {
		css = "position: static !important; overflow: visible !important;"
	}
	return analyze.Fault{
		Node: held.on, Severity: analyze.High, Threshold: p.Threshold(excess), Properties: []string{held.property, shorthand},
		Message: fmt.Sprintf("The page cannot scroll: %s has %s: %s (%s) while nothing is open, with %.0f px of content in a %.0f px viewport.",
			held.on.Tag(), held.property, held.value, source, held.contentHeight, s.InnerHeight),
		Measured: map[string]any{
			"property": held.property, "value": held.value, "source": source,
			"scrollHeight": held.contentHeight, "innerHeight": float64(s.InnerHeight), "attempts": attempts,
		},
		Suggestion: analyze.Suggestion{Selector: held.on.Tag(), CSS: css, Note: fix},
	}
}
