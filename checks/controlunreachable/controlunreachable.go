// Package controlunreachable finds controls that no scrolling brings out from under a fixed bar.
package controlunreachable

import (
	"fmt"
	"math"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/points"
	"github.com/pagereel/pagereel/internal/web/markup"
	"github.com/pagereel/pagereel/replay"
)

var (
	coverHeight = analyze.Setting{Name: "cover-height", Default: 0.4, Unit: "of the viewport", Doc: "A taller cover is a layer over the page, not a bar."}
	covered     = analyze.Setting{Name: "covered", Default: 1, Unit: "of the points", Doc: "The share of a control's five points that must be covered."}
	hold        = analyze.Hold(1000)
)

const endSlackPx = 2

// Check reports controls under a fixed or sticky element at the end of the page.
var Check = &analyze.Check{
	Name:    "control-unreachable",
	Summary: "A fixed element covers a control even at the end of the page.",
	Doc: `With the page scrolled to its end, tests the centre and four inner points of each control. It is reported when one fixed or sticky
element takes them all.

Not reported: covers with controls of their own, such as consent bars and navigation; dialogs; covers that ignore the pointer or have no
box; a control that scrolling back, or scrolling its own container, would free; the actions of a closed speed dial; disabled controls and skip links.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{covered, coverHeight, hold},
	Run:          run,
}

func run(p *analyze.Pass) {
	sawEnd := false
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		if !points.WholeView(s) || s.ScrollY+s.InnerHeight < s.ScrollHeight-endSlackPx {
			return nil
		}
		sawEnd = true
		for _, control := range points.Sampled(s, replay.HitControl) {
			if !markup.Is(control, markup.Operated) || !p.Visible(control) {
				continue
			}
			p.Judged(control)
			if cover, count, of := coverOf(p, control); cover.Exists() && traps(p, cover, control) {
				faults = append(faults, describe(p, control, cover, count, of))
			}
		}
		return faults
	})
	if !sawEnd {
		p.Abstain(replay.Node{}, "end-not-reached")
	}
}

// coverOf returns the pinned element that takes enough of a control's points.
func coverOf(p *analyze.Pass, control replay.Node) (cover replay.Node, count, of int) {
	hits := points.Of(control, replay.HitControl)
	cover = p.Pinned(points.Over(control, hits[0]))
	for _, hit := range hits {
		if cover.Contains(points.Over(control, hit)) {
			count++
		}
	}
	if float64(count) < p.Value(covered)*float64(len(hits)) {
		return replay.Node{}, 0, 0
	}
	return cover, count, len(hits)
}

func traps(p *analyze.Pass, cover, control replay.Node) bool {
	s, box := cover.Snapshot(), cover.ViewportRect()
	if cover.Contains(control) || box.Empty() || box.Height > p.Value(coverHeight)*float64(s.InnerHeight) || p.Ignored(cover) ||
		cover.Closest(analyze.IsDialog).Exists() || analyze.Disabled(control) || points.IsSkipLink(control) || canScrollFree(p, control, box) {
		return false
	}
	// A closed speed dial keeps its actions under the button that fans them out.
	if holder := cover.Parent(); analyze.Interactive(cover) && holder.Tag() != "body" && holder.Contains(control) && control.Style("position") == "fixed" {
		return false
	}
	for n := range cover.Descendants() {
		pressable := analyze.Focusable(n) || analyze.IsDialog(n) || n.Attr("role") == "button" || slices.Contains(n.Listeners(), "click")
		if pressable && p.Seen(n) {
			return false
		}
	}
	// Another site's frame may hold controls that were never loaded.
	if top := points.Top(s, control.Hits()[0]); top.Tag() == "iframe" {
		p.Abstain(control, "cover-unknown")
		return false
	}
	return true
}

// canScrollFree reports whether the page, or a container, can carry the control
// out from under the cover towards the middle of the screen.
func canScrollFree(p *analyze.Pass, control replay.Node, cover replay.Rect) bool {
	s, box := control.Snapshot(), control.ViewportRect()
	var up, down float64
	n := control
	for ; n.Parent().Exists(); n = p.ContainingBlock(n) {
		if b := n.Box(); n != control && points.Scrolls(n) && n.Tag() != "html" {
			up, down = up+float64(b.ScrollHeight-b.ClientHeight-b.ScrollY), down+float64(b.ScrollY)
		}
		if overflow, b := n.Style("overflow-x"), n.Box(); (overflow == "auto" || overflow == "scroll") && b.ScrollWidth > b.ClientWidth+1 && cover.Width < n.Rect().Width/2 {
			return true
		}
		// A frame's own scrolling is not recorded.
		if n.IsDocument() && n.Child("html").Rect().Height > n.Parent().Rect().Height {
			return true
		}
	}
	if p.Pinned(control).Style("position") != "fixed" {
		down += float64(s.ScrollY)
	}
	if points.AtTop(s, cover) {
		return box.Bottom()+down > cover.Bottom()+box.Height/4
	}
	roomBelow := float64(s.InnerHeight) - cover.Bottom()
	return box.Y-up < cover.Y-box.Height/4 || (roomBelow > float64(s.InnerHeight)/4 && box.Y+down > cover.Bottom())
}

func describe(p *analyze.Pass, control, cover replay.Node, count, of int) analyze.Fault {
	s, box := cover.Snapshot(), cover.ViewportRect()
	container, room := points.MakeRoom(control, box)
	return analyze.Fault{
		Node: control, Severity: analyze.High, Harm: float64(count) / float64(of), Threshold: p.Threshold(covered),
		Message: fmt.Sprintf("%s lies under the %s element %s at %d of %d points, even with the page scrolled to its end.",
			analyze.Describe(control), cover.Style("position"), p.Selector(cover), count, of),
		Measured: map[string]any{
			"name": analyze.Name(control), "cover": p.Selector(cover), "coverRect": box, "position": cover.Style("position"),
			"zIndex": cover.Style("z-index"), "pointsCovered": count, "points": of, "scrollY": math.Round(float64(s.ScrollY)),
		},
		Rule: p.LikelyRule(cover, "", "position"),
		Suggestion: analyze.Suggestion{
			Selector: p.Selector(container), CSS: room,
			Note: "Reserve room for " + p.Selector(cover) + ", or move it on small screens.",
		},
	}
}
