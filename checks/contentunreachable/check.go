// Package contentunreachable finds content that lies where no scrolling goes.
package contentunreachable

import (
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/dialogcovered"
	"github.com/pagereel/pagereel/checks/internal/faces"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/checks/internal/points"
	"github.com/pagereel/pagereel/checks/pageoverflowx"
	"github.com/pagereel/pagereel/checks/paneltootall"
	"github.com/pagereel/pagereel/checks/popoverclipped"
	"github.com/pagereel/pagereel/replay"
)

var hold = analyze.Hold(1000)

// Check reports content out of reach.
var Check = &analyze.Check{
	Name:    "content-unreachable",
	Summary: "Content lies above or before the page, or is fixed beyond the screen, or an open dialog cannot be seen",
	Doc: `Severity is high.

- ` + "`start`" + `: text or a control lies above the page or a scrolling box, or before the side that it starts from, as centring does to what is too large.
- ` + "`fixed`" + `: the edge of the screen cuts text or a control in a fixed layer, or a fixed bar is so wide that some of them lie beyond it.
- ` + "`dialog`" + `: a modal or focused dialog that input opened, or whose backdrop is all that shows, is transparent or off the screen.

Left alone: closed drawers, skip links and text for screen readers, which are placed wholly outside; sheets and tabs that peek in; carousels; animated content.

Abstains where the names of icons, whose font isolation blocked, add as much to the row.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Rules},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{hold},
	YieldsTo:     []*analyze.Check{dialogcovered.Check, paneltootall.Check, popoverclipped.Check, pageoverflowx.Check},
	Run:          run,
}

const unbounded = 1e8

func run(p *analyze.Pass) {
	scene.Watch(p, p.Value(hold), func(s *scene.Scene) (faults []analyze.Fault) {
		reported := map[*scene.Item]bool{}
		for _, it := range s.Items {
			if it.Boxed && !it.IsText() && analyze.IsDialog(it.Node) {
				faults = append(faults, unseenDialog(s, it)...)
			}
			if !intent.IsContent(it) {
				continue
			}
			frame, window := reachOf(s, it)
			if reported[frame] || scene.SameSize(it.At.Intersect(window), it.At) {
				continue
			}
			if loss := intent.LossOf(it, window); loss.Px > 0 && isMissed(s, it, frame, loss) && (!loss.Across || !faces.Crowded(s, it, loss.Px)) {
				reported[frame], faults = true, append(faults, faultOf(s, it, frame, loss))
			}
		}
		return faults
	})
}

// reachOf returns what scrolls or pins an item, and how far that can show.
func reachOf(s *scene.Scene, it *scene.Item) (frame *scene.Item, window replay.Rect) {
	frame, window = s.Items[0], replay.Rect{Width: unbounded, Height: unbounded}
	start := replay.Rect{Width: float64(s.Snapshot.ClientWidth)}
	box := it.Clipper
	for box != nil && !intent.Scrolls(box.Node) {
		box = box.Clipper
	}
	switch {
	case box != nil:
		frame, start, window.X, window.Y = box, box.At, box.At.X, box.At.Y
	case it.Fixed:
		return it.Closest(nil, func(at *scene.Item) bool { return at.Position == "fixed" }), s.Snapshot.Viewport()
	}
	if directed := frame.Node; directed.Style("direction") == "rtl" || (box == nil && s.Snapshot.Body().Style("direction") == "rtl") {
		window.X = start.Right() - unbounded
	}
	return frame, window
}

func isMissed(s *scene.Scene, it, frame *scene.Item, loss intent.Loss) bool {
	// What a nearer box cuts is not this check's.
	if (it.Clipper != nil && (it.Clipper != frame || isPinned(it, frame)) && frame.Contains(it.Clipper) && !scene.SameSize(it.At.Intersect(it.Clipper.At), it.At)) || it.Sticky ||
		it.Closest(nil, func(at *scene.Item) bool { return at.Tag == "iframe" }) != nil || !intent.Matters(s, it) || points.IsSkipLink(it.Element().Node) {
		return false
	}
	if isPinned(it, frame) {
		return isCutByScreen(s, it, frame, loss)
	}
	if frame.Parent != nil && (!s.Seen(frame.Node) || intent.IsMoved(it, frame) || isReversed(s, frame)) {
		return false
	}
	if loss.Through {
		return frame.Parent != nil || !intent.Expands(s, it, it.Block())
	}
	layer := it.Closest(frame, func(at *scene.Item) bool { return at.Lifted })
	return (!intent.Placed(it, frame) && it.Node.Style("text-indent") == "0px") || (layer != nil && layer.Drawn() && intent.Opened(s, layer))
}

// isPinned reports whether an item's frame is a fixed layer that does not scroll it.
func isPinned(it, frame *scene.Item) bool {
	return frame.Position == "fixed" && (it.Clipper != frame || !intent.Scrolls(frame.Node))
}

// isReversed reports whether a box scrolls from its end, as a chat does.
func isReversed(s *scene.Scene, box *scene.Item) bool {
	direction := intent.Declared(s.Pass, box.Node, "flex-direction", "flex-flow")
	return strings.Contains(direction, "reverse")
}

func isCutByScreen(s *scene.Scene, it, layer *scene.Item, loss intent.Loss) bool {
	const parked = 0.4
	screen := s.Snapshot.Viewport()
	shown := layer.At.Intersect(screen)
	if shown.Width < parked*min(layer.At.Width, screen.Width) || shown.Height < parked*min(layer.At.Height, screen.Height) {
		return false
	}
	below := it.At.Bottom() > screen.Bottom()
	slid := it.Closest(layer.Parent, func(at *scene.Item) bool { return at.Transformed && (below || at != layer) }) != nil
	if slid || intent.IsMoved(it, layer) || intent.Expands(s, it, layer) {
		return false
	}
	return loss.Through || !intent.Placed(it, layer) || isInWideBar(s, it, layer)
}

// isInWideBar reports whether an item has its place in a bar that spans the screen and goes on past it, and so is not parked there.
func isInWideBar(s *scene.Scene, it, bar *scene.Item) bool {
	screen := s.Snapshot.Viewport()
	return bar.At.Height < screen.Height/3 && bar.At.Intersect(screen).Width > 0.9*screen.Width && scene.SameSize(it.At.Intersect(bar.At), it.At) && intent.Popup(s, it, bar) == nil
}

func faultOf(s *scene.Scene, it, frame *scene.Item, loss intent.Loss) analyze.Fault {
	reason, where := "start", "before the start of "+analyze.Label(frame.Node)
	advice := "Centre with margin: auto or with `safe center`, which give way when the content is too large, and look for offsets that are too great."
	switch {
	case isPinned(it, frame):
		reason, where, advice = "fixed", "beyond the screen, in the fixed "+analyze.Label(frame.Node), "Bound the layer by the screen (max-width: 100vw; max-height: 100dvh), and let it scroll."
	case frame.Parent == nil && loss.Across:
		where = "past the side of the page"
	case frame.Parent == nil:
		where = "above the top of the page"
	}
	culprit := it.Element().Closest(frame.Parent, func(at *scene.Item) bool {
		return at.Lifted || at.Nudged || at.Parent == nil || at.Parent.At.X > at.At.X+1 || at.Parent.At.Y > at.At.Y+1
	})
	fault := analyze.Fault{
		Node: it.Element().Node, Key: reason, Severity: analyze.High, Harm: loss.Px, Suggestion: analyze.Suggestion{Note: advice},
		Message:  fmt.Sprintf("%s reaches %.0f px %s, where no scrolling goes", analyze.Describe(it.Node), loss.Px, where),
		Measured: map[string]any{"reason": reason, "beyond": loss.Px, "sideways": loss.Across},
	}
	if culprit != nil && (culprit.Lifted || culprit.Nudged) {
		fault.Rule = s.LikelyRule(culprit.Node, "", "top", "left", "right", "bottom", "inset", "margin", "margin-top", "margin-left", "transform")
	} else if culprit != nil && culprit.Parent != nil {
		fault.Rule = s.LikelyRule(culprit.Parent.Node, "", "justify-content", "align-items", "place-items")
	}
	return fault
}
