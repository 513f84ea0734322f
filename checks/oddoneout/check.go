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
	"github.com/pagereel/pagereel/checks/internal/intent"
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
- ` + "`label`" + `: the words of one of a row of links or buttons are off the line of the rest.
- ` + "`snagged`" + `: one of a grid of floats catches on a taller one, and leaves a hole.
- ` + "`columns`" + `: the titles of a table do not stand over its columns.
- ` + "`adrift`" + `: a check box or radio button is stretched, and so is drawn far from its label.
- ` + "`wide`" + `: a picture, a field or a drawn box sticks out at one side of a column whose other boxes fill it exactly.
- ` + "`pair`" + `: two controls side by side share neither top, middle nor bottom, or a field and the button joined to it differ in height.
- ` + "`field`" + `: of three or more like parts of a form, all have their field on one line but one.
- ` + "`picture`" + `: one of like entries has its picture at the size of the file, and many times that of the rest.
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
	odd    map[*scene.Item]bool
}

func run(p *analyze.Pass) {
	scene.Watch(p, p.Value(hold), func(s *scene.Scene) []analyze.Fault {
		j := &judge{Scene: s, offset: p.Value(offset), odd: map[*scene.Item]bool{}}
		var landmarks []*scene.Item
		for _, it := range s.Items[1:] {
			if it.IsText() || !it.Drawn() || it.Turned || it.InDrawing || it.Motion != 0 || it.Unexposed {
				continue
			}
			j.siblings(it)
			j.wide(it)
			j.adrift(it)
			j.columns(it)
			if isLandmark(it) {
				j.twice(it, landmarks)
				landmarks = append(landmarks, it)
			}
		}
		// A row says more than two of its members do.
		for _, it := range s.Items[1:] {
			j.pair(it)
		}
		return j.faults
	})
}

func (j *judge) report(it *scene.Item, reason string, px float64, message string, properties ...string) {
	for _, part := range j.Items[it.Index:it.End] {
		j.odd[part] = true
	}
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
		if first.Tag != it.Tag || first.Content != it.Content || first.Contains(it) || !first.At.Intersect(it.At).Empty() || first.Fixed != it.Fixed || it.At.Intersect(it.Window()).Empty() {
			continue
		}
		if isCopy := scene.SameSize(first.At, it.At) && scene.Near(first.At.X, it.At.X); !isCopy && !j.areBothMenus(first, it) {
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

// areBothMenus recognises a header's navigation for phones and that for desktops, shown together.
func (j *judge) areBothMenus(a, b *scene.Item) bool {
	header := a.Closest(nil, func(it *scene.Item) bool { return it.Tag == "header" })
	isShown := func(it *scene.Item) bool {
		return !intent.Placed(it, header) && scene.SameSize(it.At.Intersect(it.Window()), it.At)
	}
	return a.Tag == "nav" && a.Leaves >= leastAlike && header != nil && header.Contains(b) && isShown(a) && isShown(b)
}

func (j *judge) holdsText(area replay.Rect) bool {
	for it := range j.Touching(area) {
		if it.IsText() && !it.Fixed && !area.Empty() {
			return true
		}
	}
	return false
}
