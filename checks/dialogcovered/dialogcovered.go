// Package dialogcovered finds open dialogs that cannot be used.
package dialogcovered

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/points"
	"github.com/pagereel/pagereel/replay"
)

var (
	covered = analyze.Setting{Name: "covered", Default: 0.5, Unit: "of the points", Doc: "The share of a dialog's points that must be covered, unless one of its controls is."}
	toast   = analyze.Setting{Name: "toast", Default: 0.1, Unit: "of the dialog", Doc: "A smaller cover is taken for a toast."}
	hold    = analyze.Hold(500)
)

// A sheet that shows less than this share of itself is parked, not open.
const peekShare = 0.25

// Check reports a dialog under other elements, or with its buttons off the screen.
var Check = &analyze.Check{
	Name:    "dialog-covered",
	Summary: "An open dialog lies under other elements, or its buttons are off the screen.",
	Doc: `Tests a grid over each open dialog, and the centre of each of its controls. It is reported when half the points, or any control, lie under
something outside it; or when it is fixed, cannot scroll, and has a control below the screen.

Not reported: dialogs in the top layer (` + "`showModal()`" + `, popovers); a dialog under another dialog; menus, tooltips and small toasts over it;
controls scrolled out of the dialog's own scroll area; dialog markup in the flow of the page.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{covered, toast, hold},
	Run:          run,
}

func run(p *analyze.Pass) {
	var faults []analyze.Fault
	restY := p.Snapshots[0].ScrollY
	p.Watch(p.Value(hold), func(s *replay.Snapshot) []analyze.Fault {
		if !points.WholeView(s) {
			return faults
		}
		if s.Reason == replay.ReasonStep {
			restY = s.ScrollY
		}
		faults = nil
		dialogs := slices.DeleteFunc(points.Sampled(s, replay.HitDialog), func(n replay.Node) bool { return !p.Seen(n) })
		for _, dialog := range dialogs {
			if !p.Visible(dialog) {
				continue
			}
			p.Judged(dialog)
			fixed := dialog.Closest(positioned("fixed")).Exists()
			// One that moves with the page goes under sticky bars whenever the recorder scrolls.
			floats := fixed || (dialog.Closest(positioned("absolute")).Exists() && s.ScrollY == restY)
			if !floats || dialog.Closest(func(n replay.Node) bool { return n.Is("modal") || n.Is("popover-open") }).Exists() {
				continue
			}
			if fault, found := coveredFault(p, dialog, dialogs); found {
				faults = append(faults, fault)
			} else if fault, found := offScreenFault(p, dialog); found && fixed {
				faults = append(faults, fault)
			}
		}
		return faults
	})
}

func positioned(how string) func(replay.Node) bool {
	return func(n replay.Node) bool { return n.Style("position") == how }
}

func coveredFault(p *analyze.Pass, dialog replay.Node, dialogs []replay.Node) (analyze.Fault, bool) {
	var cover replay.Node
	var lost []string
	count, total := 0, 0
	test := func(of replay.Node, hit replay.Hit) bool {
		total++
		over := points.Over(of, hit)
		if !over.Exists() || dialog.Contains(over) || excused(p, over, dialog, dialogs) {
			return false
		}
		if count++; !cover.Exists() {
			cover = over
		}
		return true
	}
	for _, hit := range points.Of(dialog, replay.HitDialog) {
		test(dialog, hit)
	}
	for n := range dialog.Descendants() {
		if hits := points.Of(n, replay.HitControl); len(hits) > 0 && analyze.Focusable(n) && p.Seen(n) && test(n, hits[0]) {
			lost = append(lost, p.Selector(n))
		}
	}
	share := float64(count) / float64(total)
	if count == 0 || (share < p.Value(covered) && len(lost) == 0) {
		return analyze.Fault{}, false
	}
	if pinned := p.Pinned(cover); pinned.Exists() && !pinned.Contains(dialog) {
		cover = pinned
	}
	fault := analyze.Fault{
		Node: dialog, Key: "covered", Severity: analyze.High, Harm: share, Threshold: p.Threshold(covered), Properties: []string{"z-index"},
		Message: fmt.Sprintf("The open dialog %s lies under %s at %d of %d points.", p.Selector(dialog), p.Selector(cover), count, total),
		Measured: map[string]any{
			"reason": "covered", "coveredShare": math.Round(share*100) / 100, "cover": p.Selector(cover),
			"zIndex": dialog.Style("z-index"), "coverZIndex": cover.Style("z-index"), "unreachable": append([]string{}, lost...),
		},
		Suggestion: analyze.Suggestion{Note: "Raise its z-index above that of " + p.Selector(cover) + ", or use <dialog> with showModal()."},
	}
	if trap, property := stackingTrap(dialog, cover); trap.Exists() {
		fault.Measured["stackingContext"], fault.Measured["stackingProperty"] = p.Selector(trap), property
		fault.Rule = p.LikelyRule(trap, "", property)
		fault.Suggestion.Note = fmt.Sprintf("The %s of %s traps its z-index. Remove that, render the dialog at the end of the body, or use <dialog> with showModal().", property, p.Selector(trap))
	}
	return fault, true
}

// excused reports whether a cover has a right to be over the dialog.
func excused(p *analyze.Pass, cover, dialog replay.Node, dialogs []replay.Node) bool {
	popup := cover.Closest(func(n replay.Node) bool {
		floating := slices.Contains([]string{"menu", "listbox", "tooltip"}, n.Attr("role")) || n.Is("popover-open") || analyze.IsDialog(n)
		return floating && !n.Contains(dialog)
	})
	outermost := cover
	for n := range cover.Lineage() {
		if !n.Contains(dialog) && !n.Rect().Empty() && (positioned("fixed")(n) || positioned("absolute")(n) || positioned("sticky")(n)) {
			outermost = n
		}
	}
	if popup.Exists() || p.Ignored(cover) || outermost.Rect().Area() < p.Value(toast)*dialog.Rect().Area() {
		return true
	}
	// The backdrop of a dialog that opened later lies between the two.
	return slices.ContainsFunc(dialogs, func(other replay.Node) bool {
		return !other.Contains(dialog) && slices.ContainsFunc(points.Of(other, replay.HitDialog), func(hit replay.Hit) bool {
			return other.Contains(points.Top(other.Snapshot(), hit)) && slices.Contains(hit.Stack, cover.ID())
		})
	})
}

// stackingTrap returns the nearest ancestor that confines the dialog's z-index and leaves the cover outside.
func stackingTrap(dialog, cover replay.Node) (replay.Node, string) {
	for n := range dialog.Parent().Lineage() {
		if n.Contains(cover) {
			break
		}
		if n.Box() == nil || !n.Box().Stacking {
			continue
		}
		for _, property := range []string{"transform", "filter", "backdrop-filter", "will-change", "contain", "isolation", "opacity", "z-index"} {
			if !slices.Contains([]string{"none", "auto"}, n.Style(property)) && (property != "opacity" || n.Style(property) != "1") {
				return n, property
			}
		}
		return n, "position"
	}
	return replay.Node{}, ""
}

func offScreenFault(p *analyze.Pass, dialog replay.Node) (analyze.Fault, bool) {
	s := dialog.Snapshot()
	if p.Shown(dialog).Height < peekShare*min(dialog.Rect().Height, float64(s.InnerHeight)) || p.Animating(dialog) {
		return analyze.Fault{}, false
	}
	var lost []string
	bottom := 0.0
	for n := range dialog.Descendants() {
		box := n.ViewportRect()
		if !analyze.Focusable(n) || box.Empty() || box.Y+box.Height/2 < float64(s.InnerHeight) || n.Style("visibility") != "visible" || p.Opacity(n) == 0 {
			continue
		}
		// A container that scrolls can bring it up, and one that clips hides it on purpose.
		held := n.Parent().Closest(func(above replay.Node) bool {
			_, clips := p.Clips(above)
			return (!points.IsRoot(above) && points.Scrolls(above) && above.ViewportRect().Bottom() <= float64(s.InnerHeight)+box.Height) ||
				(clips && above.Rect().Intersect(n.Rect()).Empty() && above != dialog && dialog.Contains(above)) || (above.IsDocument() && above.Parent().Exists())
		})
		if !held.Exists() && !p.ContainingBlock(n.Closest(positioned("fixed"))).Parent().Exists() {
			lost, bottom = append(lost, p.Selector(n)), max(bottom, box.Bottom())
		}
	}
	return analyze.Fault{
		Node: dialog, Key: "off-screen", Severity: analyze.High, Harm: bottom, Properties: []string{"max-height", "height", "overflow-y", "overflow"},
		Threshold:  &analyze.Threshold{Value: float64(s.InnerHeight), Unit: "px", Source: "the viewport's height"},
		Message:    fmt.Sprintf("The fixed dialog %s cannot scroll, and has controls below the screen: %s.", p.Selector(dialog), strings.Join(slices.Compact(slices.Clone(lost)), ", ")),
		Measured:   map[string]any{"reason": "off-screen", "bottomPx": math.Round(bottom), "innerHeight": float64(s.InnerHeight), "unreachable": lost},
		Suggestion: analyze.Suggestion{CSS: "max-height: 90dvh; overflow-y: auto;"},
	}, len(lost) > 0
}
