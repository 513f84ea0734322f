// Package oddoneout finds the one of several like things that is out of line, and landmarks that are drawn twice.
package oddoneout

import (
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/contentclipped"
	"github.com/pagereel/pagereel/checks/contentoverlap"
	"github.com/pagereel/pagereel/checks/contentspill"
	"github.com/pagereel/pagereel/checks/pageoverflowx"
	"github.com/pagereel/pagereel/replay"
)

var (
	offset = analyze.Setting{Name: "offset", Default: 4, Unit: "px", Doc: "How far out of line, or how much wider, the odd one must be."}
	hold   = analyze.Hold(1000)
)

// Check reports the odd one out.
var Check = &analyze.Check{
	Name:    "odd-one-out",
	Summary: "One of a row or stack of like things is out of line, or a landmark is drawn twice",
	Doc: "- `row`, `stack`" + `: of three or more like siblings, all line up but one.
- ` + "`size`" + `: one of a row of like buttons has another height.
- ` + "`wide`" + `: a picture, a field or a drawn box sticks out at one side of a column whose other boxes fill it exactly.
- ` + "`pair`" + `: a field and the button right beside it share neither top, middle nor bottom.
- ` + "`twice`" + `: the page's header, footer, title or navigation is repeated word for word.

Severity is low, and medium for ` + "`twice`" + `.

Left alone: one that has a size, a state or paint of its own, as a featured plan has; rows that are centred, staggered or of uneven content;
navigation that is repeated at the foot of a page.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Rules},
	AbstainsWhen: analyze.Translated | analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{offset, hold},
	YieldsTo:     []*analyze.Check{pageoverflowx.Check, contentspill.Check, contentclipped.Check, contentoverlap.Check},
	Run:          run,
}

type judge struct {
	*scene.Scene
	offset float64
	faults []analyze.Fault
}

func run(p *analyze.Pass) {
	scene.Watch(p, p.Value(hold), func(s *scene.Scene) []analyze.Fault {
		j := &judge{Scene: s, offset: p.Value(offset)}
		var landmarks []*scene.Item
		for _, it := range s.Items[1:] {
			if it.IsText() || !it.Drawn() || it.Turned || it.InDrawing || it.Motion != 0 || it.Unexposed {
				continue
			}
			j.siblings(it)
			j.wide(it)
			j.pair(it)
			if isLandmark(it) {
				j.twice(it, landmarks)
				landmarks = append(landmarks, it)
			}
		}
		return j.faults
	})
}

func (j *judge) report(it *scene.Item, reason string, px float64, message string, properties ...string) {
	j.faults = append(j.faults, analyze.Fault{
		Node: it.Node, Key: reason, Severity: analyze.Low, Harm: px, Message: message, Threshold: j.Threshold(offset), Properties: properties,
		Measured: map[string]any{"reason": reason, "offset": px}, Suggestion: analyze.Suggestion{Note: "Look for a margin, a size, a box-sizing or a vertical-align that only this one has."},
	})
}

func isLandmark(it *scene.Item) bool {
	if !slices.Contains([]string{"header", "footer", "nav", "h1"}, it.Tag) || !it.Boxed || (it.Leaves < 2 && it.Tag != "h1" && it.Tag != "footer") {
		return false
	}
	return it.Parent.Closest(nil, func(up *scene.Item) bool {
		return slices.Contains([]string{"article", "section", "li", "aside", "dialog", "iframe", "figure", "td"}, up.Tag)
	}) == nil
}

func (j *judge) twice(it *scene.Item, earlier []*scene.Item) {
	for _, first := range earlier {
		if first.Tag != it.Tag || first.Content != it.Content || first.Contains(it) || !scene.SameSize(first.At, it.At) || !scene.Near(first.At.X, it.At.X) ||
			!first.At.Intersect(it.At).Empty() || first.Fixed != it.Fixed || it.At.Intersect(it.Window()).Empty() {
			continue
		}
		// Navigation may stand above and below the content, and cards have headers of their own.
		between := replay.Rect{X: it.At.X, Y: first.At.Bottom() + 1, Width: it.At.Width, Height: it.At.Y - first.At.Bottom() - 2}
		if j.holdsText(between) && (it.Tag != "footer" || it.At.Width < 0.8*float64(j.Snapshot.ClientWidth) || j.Edges(first.Parent) > 0) {
			continue
		}
		j.faults = append(j.faults, analyze.Fault{
			Node: it.Node, Others: []replay.Node{first.Node}, Key: "twice", Severity: analyze.Medium, Message: fmt.Sprintf("The page has the same %s twice", it.Tag),
			Measured: map[string]any{"reason": "twice"}, Suggestion: analyze.Suggestion{Note: "Look for a layout that is applied twice, or two conditions that both hold."},
		})
		return
	}
}

func (j *judge) holdsText(area replay.Rect) bool {
	for it := range j.Touching(area) {
		if it.IsText() && !it.Fixed && !area.Empty() {
			return true
		}
	}
	return false
}
