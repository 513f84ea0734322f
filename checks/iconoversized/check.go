// Package iconoversized finds icons that have grown to fill their container.
package iconoversized

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	scale   = analyze.Setting{Name: "scale", Default: 5, Unit: "times", Doc: "An icon drawn at least this much larger than its own size is reported."}
	minSize = analyze.Setting{Name: "min-size", Default: 120, Unit: "px", Doc: "A narrower or shorter one is not."}
	hold    = analyze.Hold(1000)
)

// Check reports icons wildly out of scale.
var Check = &analyze.Check{
	Name:    "icon-oversized",
	Summary: "An icon has no size of its own, and has grown to fill its container",
	Doc: `Reports a drawing or an image of up to 64 units a side, or a plain drawing beside a label, that is drawn many times as large, although neither it nor a box that fits it is given a length. Severity is medium.

Left alone: illustrations with a size; charts, and drawings that stretch; pixel art; blurred stand-ins; positioned and faint ornaments.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Rules},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{scale, minSize, hold},
	Run:          run,
}

const leastUnits, mostUnits = 10, 64

func run(p *analyze.Pass) {
	scene.Watch(p, p.Value(hold), func(s *scene.Scene) (faults []analyze.Fault) {
		least := p.Value(minSize)
		for _, it := range s.Items {
			drawn := min(it.At.Width, it.At.Height)
			if drawn < least || !it.IsPicture() {
				continue
			}
			own := ownSize(it)
			if own > mostUnits && standsForLetter(it) {
				own = it.FontSize
			}
			if own >= leastUnits && own <= mostUnits && drawn >= p.Value(scale)*own && isIcon(s, it) && !isSized(s, it) {
				faults = append(faults, analyze.Fault{
					Node: it.Node, Severity: analyze.Medium, Harm: drawn / own, Threshold: p.Threshold(scale), Properties: []string{"width", "height"},
					Message:  fmt.Sprintf("An icon of %.0f px is drawn at %.0f px", own, drawn),
					Measured: map[string]any{"size": own, "drawn": drawn}, Suggestion: analyze.Suggestion{CSS: fmt.Sprintf("width: %.0fpx; height: auto;", own)},
				})
			}
		}
		return faults
	})
}

// ownSize is the longer side of a nearly square picture; 0 for any other.
func ownSize(it *scene.Item) float64 {
	var width, height float64
	if box := css.Numbers(it.Node.Attr("viewBox")); len(box) == 4 && it.Node.Attr("preserveAspectRatio") != "none" {
		width, height = box[2], box[3]
	} else if it.Image != nil {
		width, height = float64(it.Image.NaturalWidth), float64(it.Image.NaturalHeight)
	}
	const squarish = 1.3
	if max(width, height) > squarish*min(width, height) {
		return 0
	}
	return max(width, height)
}

// standsForLetter recognises the icon of a kit whose units are not pixels: a hidden drawing of one or two shapes, beside a short text.
func standsForLetter(it *scene.Item) bool {
	const mostShapes, longest = 2, 60
	isLabel := func(other *scene.Item) bool {
		return other != it && other.Leaves == 1 && (other.IsText() || other.Display == "inline") && len(analyze.Name(other.Node)+other.Text) <= longest
	}
	return it.Tag == "svg" && it.Node.Attr("aria-hidden") == "true" && it.End-it.Index <= 1+mostShapes && slices.ContainsFunc(it.Parent.Children, isLabel)
}

func isIcon(s *scene.Scene, it *scene.Item) bool {
	const mostShapes, faint = 8, 0.5
	n := it.Node
	isChart := it.Leaves > 1 || it.End-it.Index > mostShapes || n.Attr("shape-rendering") == "crispEdges"
	for _, shape := range s.Items[it.Index:it.End] {
		isChart = isChart || shape.Node.HasAttr("stroke-dasharray")
	}
	return it.Drawn() && !isChart && !it.Lifted && !it.Shaped && it.Motion == 0 && s.Opacity(n) >= faint && n.Style("image-rendering") == "auto" && n.Style("object-fit") != "cover"
}

var length = regexp.MustCompile(`\d(?:px|r?em|[sd]?v(?:w|h|min|max)|ch)\b|var\(|^\d+$`)

// isSized reports whether the page gives a length to an item, or to a box that fits it.
func isSized(s *scene.Scene, it *scene.Item) bool {
	const snug = 1.6
	for at := range it.Up(nil) {
		if at.Boxed && at.Display != "inline" && (at.At.Width > snug*it.At.Width || at.At.Height > snug*it.At.Height) {
			break
		}
		// The width of a block is for its text, not for an icon that stands in a line of that text.
		if at != it && it.Display == "inline" && it.Parent.Display == "inline" && at.Leaves > it.Leaves && standsForLetter(it) {
			break
		}
		hasLength := func(property string) bool {
			return length.MatchString(cmp.Or(intent.Declared(s.Pass, at.Node, property), at.Node.Attr(property)))
		}
		if slices.ContainsFunc([]string{"width", "height", "max-width", "max-height", "flex-basis"}, hasLength) {
			return true
		}
	}
	return false
}
