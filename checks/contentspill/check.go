// Package contentspill finds content outside the box that is drawn around it.
package contentspill

import (
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/faces"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/checks/pageoverflowx"
	"github.com/pagereel/pagereel/checks/textwarped"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/replay"
)

var (
	spill = analyze.Setting{Name: "spill", Default: 5, Unit: "px", Doc: "Letters, a picture or a drawn box must lie this far outside."}
	hold  = analyze.Hold(1000)
)

// Check reports spilled content.
var Check = &analyze.Check{
	Name:    "content-spill",
	Summary: "Content sticks out of the box that is drawn around it",
	Doc: `Reports a box with a background or a border, or a header with a line under it, that text, a picture, a control or another drawn box in its flow has outgrown. Severity is medium.

Left alone: what is positioned, transformed or given a negative margin, as badges and bleeding pictures are, unless it stays inside in all like boxes, or it lies inside and its text does not; a card that hangs from a band into free room;
a box whose edge cannot be seen;
faint, huge, turned and animated lettering.

Abstains where the names of icons, whose font isolation blocked, add as much to the row.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes},
	AbstainsWhen: analyze.Translated | analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{spill, hold},
	YieldsTo:     []*analyze.Check{pageoverflowx.Check, textwarped.Check},
	Run:          run,
}

// leastPx is the size below which a box is a line or an anchor, and no room for anything.
const leastPx = 8

func run(p *analyze.Pass) {
	scene.Watch(p, p.Value(hold), func(s *scene.Scene) (faults []analyze.Fault) {
		// frames holds the drawn box around each item.
		frames, worst, limit := make([]*scene.Item, len(s.Items)), map[*scene.Item]int{}, p.Value(spill)
		for _, it := range s.Items[1:] {
			frame := frames[it.Parent.Index]
			if isFrame(s, it.Parent) {
				frame = it.Parent
			}
			if (it.Lifted && !isWrapperIn(it, frame)) || it.Parent.InDrawing || it.Parent.Tag == "iframe" {
				continue
			}
			if frames[it.Index] = frame; frame == nil || (!it.Inked() && it.Tag != "svg") {
				continue
			}
			px, side := beyond(extentOf(s, it, frame), frame.At)
			if px < limit || !spills(s, it, frame, side) || (side%2 == 1 && faces.Crowded(s, it, px)) {
				continue
			}
			if at, known := worst[frame]; !known {
				worst[frame], faults = len(faults), append(faults, faultOf(s, it, frame, px, side))
			} else if px > faults[at].Harm {
				faults[at] = faultOf(s, it, frame, px, side)
			}
		}
		return faults
	})
}

func isFrame(s *scene.Scene, it *scene.Item) bool {
	if (it.Tag == "header" || it.Tag == "nav") && it.Display != "inline" && s.Ink(it, scene.BorderBottom) != nil {
		return true
	}
	return it.Inked() && it.Tag != "html" && it.Tag != "body" && it.Display != "inline" && !strings.HasPrefix(it.Display, "table-row") && s.Edges(it) >= 3
}

// extentOf is as much of an item as can be seen.
func extentOf(s *scene.Scene, it, frame *scene.Item) (extent replay.Rect) {
	if !it.IsText() {
		return it.At.Intersect(it.Window())
	}
	seen := s.OwnInks(it)[0].Shown
	// Scrolling down brings the text into view with its frame. Sideways, lines of code and cells run past their rows as a rule.
	if it.Clipper != nil && !frame.Contains(it.Clipper) {
		seen = s.OwnInks(it)[0].At.Intersect(replay.Rect{X: it.Clipper.At.X, Y: it.At.Y, Width: it.Clipper.At.Width, Height: it.At.Height})
	}
	for _, line := range it.Lines {
		extent = extent.Union(it.Letters(line).Intersect(seen))
	}
	return extent
}

// beyond returns how far a box lies outside a frame at the most, and on which of scene.Sides.
func beyond(box, frame replay.Rect) (px float64, side int) {
	if box.Empty() {
		return 0, 0
	}
	for i, out := range [4]float64{frame.Y - box.Y, box.Right() - frame.Right(), box.Bottom() - frame.Bottom(), frame.X - box.X} {
		if out > px {
			px, side = out, i
		}
	}
	return px, side
}

func spills(s *scene.Scene, it, frame *scene.Item, side int) bool {
	if it.Turned || it.Shaped || it.Motion != 0 || frame.Motion != 0 || it.Node.IsPseudo() || min(frame.At.Width, frame.At.Height) < leastPx || !edgeShows(s, frame, side) {
		return false
	}
	if intent.Placed(it, frame) && !isOnlyOneOut(s, it, frame) && !outgrowsPlace(s, it, frame) {
		return false
	}
	if it.IsText() {
		return intent.MeantToBeRead(s, it) && !it.Trails() && (!it.Padded() || scene.Sides[side] != "left") && !strings.HasPrefix(it.Node.Style("text-indent"), "-")
	}
	return it.Drawn() && (it.IsPicture() || (it.Display != "inline" && s.Edges(it) >= 3)) && !straddles(s, it, frame, side)
}

// isWrapperIn reports whether an item is a box that draws nothing, and was given room inside a frame.
func isWrapperIn(it, frame *scene.Item) bool {
	return frame != nil && it.Position != "fixed" && !it.Inked() && min(it.At.Width, it.At.Height) >= leastPx && scene.SameSize(it.At.Intersect(frame.At), it.At)
}

// outgrowsPlace reports whether a text was put inside the frame, and only its length takes it over the edge.
func outgrowsPlace(s *scene.Scene, it, frame *scene.Item) bool {
	misplaced := it.Closest(frame, func(at *scene.Item) bool {
		return at.Transformed || at.Position == "sticky" || ((at.Lifted || at.Nudged) && !isWrapperIn(at, frame))
	})
	return it.IsText() && misplaced == nil && !it.At.Intersect(frame.At).Empty() && intent.Popup(s, it, frame) == nil
}

// isOnlyOneOut reports whether the same part stays inside in each of several boxes like the frame.
func isOnlyOneOut(s *scene.Scene, it, frame *scene.Item) bool {
	inside := 0
	for _, peer := range frame.Parent.Children {
		if peer == frame || !peer.Like(frame) || peer.End-peer.Index != frame.End-frame.Index {
			continue
		}
		part := s.Items[peer.Index+it.Index-frame.Index]
		if px, _ := beyond(part.At, peer.At); px > 0 || part.Hidden || !part.Element().Like(it.Element()) {
			return false
		}
		inside++
	}
	return inside >= 2
}

// straddles recognises a card or a picture that hangs from a band of colour into room left for it.
func straddles(s *scene.Scene, it, band *scene.Item, side int) bool {
	if scene.Sides[side] != "bottom" || s.Ink(band, scene.BorderBottom) != nil || band.At.Width < 0.6*float64(s.Snapshot.ClientWidth) {
		return false
	}
	for other := range s.Touching(replay.Rect{X: it.At.X, Y: band.At.Bottom() + 1, Width: it.At.Width, Height: it.At.Bottom() - band.At.Bottom() - 1}) {
		if !band.Contains(other) && !other.Contains(band) && other.Inked() && (other.IsText() || other.At.Width < band.At.Width || other.At.Height < it.At.Height) {
			return false
		}
	}
	return true
}

func edgeShows(s *scene.Scene, frame *scene.Item, side int) bool {
	// A tint that ends under the content of a whole screen hardly reads as a box.
	least := 1.04
	if frame.At.Height >= 0.9*float64(s.Snapshot.InnerHeight) {
		least = 1.3
	}
	border := s.Ink(frame, scene.BorderTop+scene.Part(side))
	return border != nil || s.Ink(frame, scene.Shadow) != nil || colour.Contrast(frame.Inside(), frame.Backdrop) >= least
}

func faultOf(s *scene.Scene, it, frame *scene.Item, px float64, side int) analyze.Fault {
	properties, advice := []string{"height", "max-height"}, "Let the box grow: use min-height in place of height, and contain any floats with display: flow-root."
	if side%2 == 1 {
		properties, advice = []string{"white-space", "width", "min-width", "flex-shrink"}, "Let the content wrap or shrink (overflow-wrap: anywhere, min-width: 0, max-width: 100%), or the box grow."
	}
	var rule *replay.Rule
	for at := range it.Element().Up(frame.Parent) {
		if rule == nil && (side%2 == 1 || at == frame) {
			rule = s.LikelyRule(at.Node, "", properties...)
		}
	}
	return analyze.Fault{
		Node: frame.Node, Others: []replay.Node{it.Element().Node}, Severity: analyze.Medium, Harm: px, Threshold: s.Threshold(spill), Rule: rule,
		Message:    fmt.Sprintf("%s sticks out of the box by %.0f px, at the %s", analyze.Describe(it.Node), px, scene.Sides[side]),
		Measured:   map[string]any{"spill": px, "side": scene.Sides[side], "content": analyze.Label(it.Node)},
		Suggestion: analyze.Suggestion{Note: advice},
	}
}
