// Package focusobscured finds focused elements and link targets that land under a sticky bar.
package focusobscured

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/points"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	coverHeight = analyze.Setting{Name: "cover-height", Default: 0.5, Unit: "of the viewport", Doc: "A taller cover is a layer over the page, not a bar."}
	alpha       = analyze.Setting{Name: "alpha", Default: 0.5, Unit: "alpha", Doc: "The least opacity and background alpha at which a cover hides.", Source: "WCAG 2.2, 2.4.11"}
	lineShare   = analyze.Setting{Name: "line-share", Default: 0.25, Unit: "of the line", Doc: "How much of a link target's first line must be under the cover."}
	hold        = analyze.Hold(400)
)

const marginPx = 8

// Check reports what Tab or an in-page link leaves hidden under a fixed or sticky bar.
var Check = &analyze.Check{
	Name:    "focus-obscured",
	Summary: "A focused element, or the target of an in-page link, is hidden under a sticky bar.",
	Doc: `After each Tab, tests five points of the focused element; after following an in-page link, three along the top of its target. It is
reported when an opaque fixed or sticky element takes them all. Of a link's target, the first line of text, picture or field must also
lie under a part of the cover that paints.

Not reported: skip links; covers that are see-through, dialogs, consent bars that can be dismissed, or taller than half the screen; a target
whose padding or ` + "`scroll-margin-top`" + ` keeps its content clear; a header that moves away.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits, replay.Actions},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked | analyze.Borrowed,
	Settings:     []analyze.Setting{coverHeight, alpha, lineShare, hold},
	Run:          run,
}

func run(p *analyze.Pass) {
	for _, s := range p.Snapshots {
		if s.Reason != replay.ReasonFocus && s.Reason != replay.ReasonAnchor {
			continue
		}
		for _, target := range points.Sampled(s, replay.HitTarget) {
			cover, again := coverOf(p, target, s.Reason), s.Next()
			switch {
			case !cover.Exists():
				p.Judged(target)
			case again == nil || again.Reason != replay.ReasonReread || again.PageMS-s.PageMS+1 < p.Value(hold):
				p.Abstain(target, "not-observed-long-enough")
			default:
				p.Judged(target)
				if coverOf(p, again.Node(target.ID()), s.Reason).ID() == cover.ID() {
					p.Report(describe(p, target, cover))
				}
			}
		}
	}
}

func coverOf(p *analyze.Pass, target replay.Node, trigger string) replay.Node {
	hits := points.Of(target, replay.HitTarget)
	if len(hits) == 0 || !p.Visible(target) || points.IsSkipLink(target) {
		return replay.Node{}
	}
	s := target.Snapshot()
	cover := p.Pinned(points.Top(s, hits[0]))
	if !cover.Exists() || cover.Contains(target) || (target.Contains(cover) && trigger == replay.ReasonFocus) ||
		cover.Rect().Height > p.Value(coverHeight)*float64(s.InnerHeight) || cover.Closest(analyze.IsDialog).Exists() || isConsentBar(p, cover) {
		return replay.Node{}
	}
	for _, hit := range hits {
		if !hides(p, cover, hit) {
			return replay.Node{}
		}
	}
	if trigger == replay.ReasonAnchor && (css.Px(target.Style("scroll-margin-top")) >= cover.Rect().Height || !startsUnder(p, target, cover)) {
		return replay.Node{}
	}
	return cover
}

// hides reports whether the cover is on top at a point and paints over it.
func hides(p *analyze.Pass, cover replay.Node, hit replay.Hit) bool {
	s := cover.Snapshot()
	opaque := func(n replay.Node) bool {
		return isSolid(p, n) && n.ViewportRect().Contains(float64(hit.X), float64(hit.Y))
	}
	top := points.Top(s, hit)
	return cover.Contains(top) && top.Closest(func(n replay.Node) bool {
		return cover.Contains(n) && (opaque(n) || opaque(n.Child("::before")) || opaque(n.Child("::after")))
	}).Exists()
}

func isSolid(p *analyze.Pass, n replay.Node) bool {
	painted := p.BackgroundColour(n).A >= p.Value(alpha) || n.Style("background-image") != "none" || n.Tag() == "img" || n.Tag() == "video"
	return n.Box() != nil && painted && p.Opacity(n) >= p.Value(alpha)
}

var consentWords = regexp.MustCompile(`(?i)cookie|consent|gdpr`)

func isConsentBar(p *analyze.Pass, cover replay.Node) bool {
	return consentWords.MatchString(cover.Attr("id")+" "+cover.Attr("class")+" "+cover.Attr("aria-label")+" "+cover.TextContent()) &&
		slices.ContainsFunc(slices.Collect(cover.Descendants()), func(n replay.Node) bool {
			return (n.Tag() == "button" || n.Attr("role") == "button") && p.Seen(n)
		})
}

func describe(p *analyze.Pass, target, cover replay.Node) analyze.Fault {
	s, box := target.Snapshot(), cover.ViewportRect()
	side, room := "top", box.Bottom()
	if !points.AtTop(s, box) {
		side, room = "bottom", float64(s.InnerHeight)-box.Y
	}
	scroller := s.HTML()
	if inner := points.Scroller(target); !points.IsRoot(inner) {
		scroller = inner
	}
	overlap := math.Round(target.Rect().Intersect(cover.Rect()).Height)
	fault := analyze.Fault{
		Node: target, Key: s.Reason + " " + side, PerPage: true, Severity: analyze.Medium, Threshold: p.Threshold(alpha), State: "focus",
		Message:    fmt.Sprintf("When %s has the keyboard focus, the %.0f px tall %s hides it.", analyze.Describe(target), box.Height, p.Selector(cover)),
		Measured:   map[string]any{"cover": p.Selector(cover), "coverHeight": math.Round(box.Height), "overlapPx": overlap, "trigger": s.Reason},
		Rule:       p.LikelyRule(cover, "", "position"),
		Suggestion: analyze.Suggestion{Selector: p.Selector(scroller), CSS: fmt.Sprintf("scroll-padding-%s: %.0fpx;", side, math.Ceil(room)+marginPx)},
	}
	// Scroll padding is no help at the end of the page, where there is nothing left to scroll.
	spare, needed := float64(s.ScrollY), box.Bottom()-target.ViewportRect().Y
	if side == "bottom" {
		spare, needed = float64(s.ScrollHeight-s.ScrollY-s.InnerHeight), target.ViewportRect().Bottom()-box.Y
	}
	if scroller == s.HTML() && spare < needed && !p.Pinned(target).Exists() {
		container, room := points.MakeRoom(target, box)
		fault.Suggestion = analyze.Suggestion{Selector: p.Selector(container), CSS: room, Note: "The page cannot scroll it clear, so it needs room."}
	}
	if s.Reason == replay.ReasonAnchor {
		fragment := p.Capture.Actions()[s.Action].Value
		fault.State = ""
		fault.Message = fmt.Sprintf("The link to %s scrolls %s %.0f px under %s.", fragment, analyze.Describe(target), overlap, p.Selector(cover))
		if named := p.ByID(target, strings.TrimPrefix(fragment, "#")); named.Exists() && named != target {
			fault.Others = []replay.Node{named}
		}
	}
	return fault
}
