// Package contentclipped finds text and controls that a box cuts off for good.
package contentclipped

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/dialogcovered"
	"github.com/pagereel/pagereel/checks/internal/faces"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/checks/paneltootall"
	"github.com/pagereel/pagereel/checks/popoverclipped"
	"github.com/pagereel/pagereel/checks/scrolllockstuck"
	"github.com/pagereel/pagereel/checks/textwarped"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	minBox = analyze.Setting{Name: "min-box", Default: 12, Unit: "px", Doc: "A narrower or shorter box hides its content on purpose, or is `content-collapsed`'s."}
	hold   = analyze.Hold(1000)
)

// Check reports clipped content.
var Check = &analyze.Check{
	Name:    "content-clipped",
	Summary: "Text or a control is cut off by a box that cannot be scrolled to it",
	Doc: `Reports a box that hides its overflow, or a page that does so sideways, when its edge runs through letters or a control, or when it
wholly hides columns, controls in a row, or the end of a tall or an unfolded panel. These count too: a chart that cuts its labels, a select
or an input button that is too small for its text, a bar that is too short for its logo, an unsized picture that is too wide, a card's hidden button, and the last
entries of an open menu. Severity is high.

Left alone: an ellipsis, a line clamp or a fade; carousels, tickers and boxes that a script scrolls; what a control beside the box, a tooltip or
hovering gives back; a teaser that is a link; a short box that ends cleanly between two lines; the labels of a collapsed sidebar.

Abstains where the names of icons, whose font isolation blocked, add as much to the row.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Rules},
	AbstainsWhen: analyze.Translated | analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{minBox, hold},
	YieldsTo:     []*analyze.Check{textwarped.Check, popoverclipped.Check, paneltootall.Check, dialogcovered.Check, scrolllockstuck.Check},
	Run:          run,
}

// mostTries bounds the work on a box that hides thousands of things on purpose.
const mostTries = 12

func run(p *analyze.Pass) {
	scene.Watch(p, p.Value(hold), func(s *scene.Scene) (faults []analyze.Fault) {
		tries, page := map[*scene.Item]int{}, pageWindow(s)
		for _, it := range s.Items {
			if it.IsField() {
				faults = append(faults, cutField(s, it)...)
			}
			if it.IsPicture() && (it.Clipper != nil || page != nil) {
				faults = append(faults, cutPicture(s, it, page)...)
			}
			if (it.Clipper == nil && page == nil && !it.InDrawing) || !intent.IsContent(it) {
				continue
			}
			box, loss := cutter(it, page)
			if box == nil || tries[box] >= mostTries || min(box.At.Width, box.At.Height) < p.Value(minBox) || !isMissed(s, it, box, loss) {
				continue
			}
			if tries[box]++; !intent.Matters(s, it) || onPurpose(s, it, box) || (loss.Across && faces.Crowded(s, it, loss.Px)) {
				continue
			}
			if tries[box] = mostTries; !s.FindsAtLikes(textwarped.Check, box, it.Element()) {
				faults = append(faults, faultOf(s, it, box, loss))
			}
		}
		return faults
	})
}

// pageWindow stands for the viewport of a page that cannot be scrolled sideways; nil for any other.
func pageWindow(s *scene.Scene) *scene.Item {
	root := s.Snapshot.HTML()
	if root.Style("overflow-x") == "visible" {
		root = s.Snapshot.Body()
	}
	// A phone zooms out to show what is too wide.
	if !hides(root, "overflow-x") || s.Snapshot.InnerWidth > s.Snapshot.ClientWidth+20 {
		return nil
	}
	window := *s.Items[0]
	window.Node, window.At = root, replay.Rect{Y: -unbounded, Width: float64(s.Snapshot.ClientWidth), Height: 2 * unbounded}
	return &window
}

const unbounded = 1e8

func hides(n replay.Node, axis string) bool {
	return n.Style(axis) == "hidden" || n.Style(axis) == "clip"
}

// cutter returns the nearest box that takes a part of an item, along an axis on which nothing within it scrolls.
func cutter(it, page *scene.Item) (*scene.Item, intent.Loss) {
	if it.InDrawing && it.IsText() {
		drawing := it.Closest(nil, func(at *scene.Item) bool { return at.Tag == "svg" })
		if loss := intent.LossOf(it, drawing.At); loss.Through && hides(drawing.Node, "overflow-x") {
			return drawing, loss
		}
	}
	across, down := true, true
	for box := it.Clipper; box != nil && (across || down); box = box.Clipper {
		x, y := hides(box.Node, "overflow-x"), hides(box.Node, "overflow-y")
		window := replay.Rect{X: -unbounded, Y: -unbounded, Width: 2 * unbounded, Height: 2 * unbounded}
		if x && across {
			window.X, window.Width = box.At.X, box.At.Width
		}
		if y && down {
			window.Y, window.Height = box.At.Y, box.At.Height
		}
		if !scene.SameSize(it.At.Intersect(window), it.At) {
			if loss := intent.LossOf(it, window); loss.Px > 0 {
				return box, loss
			}
		}
		across, down = across && (x || box.Node.Style("overflow-x") == "visible"), down && (y || box.Node.Style("overflow-y") == "visible")
	}
	if page != nil && across && !it.Fixed && it.At.Right() > page.At.Right() {
		if loss := intent.LossOf(it, page.At); loss.Px > 0 {
			return page, loss
		}
	}
	return nil, intent.Loss{}
}

// isMissed reports whether a visitor can tell that something is lost, or needs it.
func isMissed(s *scene.Scene, it, box *scene.Item, loss intent.Loss) bool {
	if box.At.Intersect(box.Window()).Empty() || !box.Drawn() || !s.Seen(box.Node) {
		return false
	}
	if loss.Through {
		return true
	}
	control := intent.Control(it)
	labelOfIcon := control != nil && control != it && !control.At.Intersect(box.At).Empty()
	if labelOfIcon {
		return false
	}
	if layer := it.Closest(box, func(at *scene.Item) bool { return at.Lifted || at.Nudged }); layer != nil {
		// The entries of a menu that has just opened are missed, where the first of them show.
		return control != nil && layer.Lifted && layer.At.Intersect(box.At).Area() > layer.At.Area()/2 && intent.Opened(s, layer) && !intent.Opened(s, box)
	}
	if !loss.Across {
		return (box.At.Height >= 0.4*float64(s.Snapshot.InnerHeight) || intent.IsUnfolded(box) || isCardAction(s, it, box)) && !isSlide(it, box, false)
	}
	inCell := it.Closest(box, func(at *scene.Item) bool { return at.Display == "table-cell" }) != nil
	return (inCell || control != nil) && !isSlide(it, box, true)
}

// isCardAction reports whether an item is a button in a card of a set height, which shows no control that could unfold it.
func isCardAction(s *scene.Scene, it, card *scene.Item) bool {
	const leastPx = 80
	if it.Tag != "button" || card.At.Height < leastPx || s.Edges(card) < len(scene.Sides) || card.Node.Style("transition-duration") != "0s" || intent.Declared(s.Pass, card.Node, "height") == "" {
		return false
	}
	return !slices.ContainsFunc(s.Items[card.Index:it.Index], func(other *scene.Item) bool {
		return !other.IsText() && other.Boxed && other.At.Y < card.At.Bottom() && (analyze.Interactive(other.Node) || other.Node.Style("cursor") == "pointer")
	})
}

// isSlide reports whether an item lies in one of several things that each fill the box.
func isSlide(it, box *scene.Item, across bool) bool {
	return it.Closest(box, func(at *scene.Item) bool {
		own, whole := at.At.Height, box.At.Height
		if across {
			own, whole = at.At.Width, box.At.Width
		}
		return own > 0.8*whole && own < whole+2 && at.At.Intersect(box.At).Area() < at.At.Area()/4
	}) != nil
}

func onPurpose(s *scene.Scene, it, box *scene.Item) bool {
	levels := 0
	for range it.Element().Up(box) {
		levels++
	}
	n, control := it.Element().Node, intent.Control(box)
	isTeaser := control != nil && control.Tag == "a" && len(it.Lines) > 1
	isMiniature := it.Closest(box, func(at *scene.Item) bool {
		return at.Transformed && at.At.Width < 0.9*float64(at.Node.Box().OffsetWidth)
	}) != nil
	return isShortened(it, box) || isTeaser || isMiniature || slices.Contains([]string{"select", "textarea"}, box.Tag) || box.Node.HasAttr("contenteditable") ||
		intent.Fades(s.Pass, n, box.Node, levels) || intent.Slides(it, box) || intent.Expands(s, it, box)
}

// isShortened reports whether an ellipsis ends a text. One on an outer block does nothing for the text of an inner one, but a clamp does.
func isShortened(it, box *scene.Item) bool {
	isClamped := func(at *scene.Item) bool { return css.IsSet(at.Node.Style("-webkit-line-clamp")) }
	return intent.Shortened(it.Block().Node, 0) || it.Closest(box.Parent, isClamped) != nil ||
		(intent.Shortened(box.Node, 0) && strings.HasPrefix(it.Block().Display, "inline"))
}

func faultOf(s *scene.Scene, it, box *scene.Item, loss intent.Loss) analyze.Fault {
	how, cure := fmt.Sprintf("cuts %.0f px off", loss.Px), "overflow-y: auto;"
	if loss.Whole {
		how = "hides"
	}
	if loss.Across {
		cure = "overflow-x: auto;"
	}
	return analyze.Fault{
		Node: box.Node, Others: []replay.Node{it.Element().Node}, Severity: analyze.High, Harm: loss.Px, Properties: []string{"overflow", "overflow-x", "overflow-y"},
		Message:    fmt.Sprintf("The box %s %s, and cannot be scrolled to it", how, analyze.Describe(it.Node)),
		Measured:   map[string]any{"cut": loss.Px, "content": analyze.Label(it.Node), "sideways": loss.Across},
		Suggestion: analyze.Suggestion{CSS: cure, Note: "Or let the content wrap, or the box grow."},
	}
}
