package oddoneout

import (
	"fmt"
	"math"
	"slices"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
)

// partsOf returns the one part that fits in each of some small boxes of one class; nil unless each has just one.
func (j *judge) partsOf(like []*scene.Item, fits func(*scene.Item) bool) (parts []*scene.Item) {
	const mostItems = 40
	for i, box := range like {
		if box.End-box.Index > mostItems || box.Node.Attr("class") != like[0].Node.Attr("class") {
			return nil
		}
		for _, it := range j.Items[box.Index+1 : box.End] {
			if it.Inked() && fits(it) {
				parts = append(parts, it)
			}
		}
		if len(parts) != i+1 {
			return nil
		}
	}
	return parts
}

// fields reports the only field of a form's like parts that its label has pushed off the line of the rest.
func (j *judge) fields(like []*scene.Item) {
	fields := j.partsOf(like, (*scene.Item).IsField)
	if fields == nil || slices.ContainsFunc(fields, func(it *scene.Item) bool { return !isWideField(it) || !j.isControl(it) || it.Lifted }) {
		return
	}
	axis, less, more := across, "further left", "further right"
	if scene.Near(like[0].At.Y, like[len(like)-1].At.Y) {
		axis, less, more = down, "higher", "lower"
	}
	odd, usual := onlyOdd(fields, func(a, b *scene.Item) bool { return scene.Near(axis(a.At).start, axis(b.At).start) })
	if odd == nil || !scene.SameSize(odd.At, usual.At) {
		return
	}
	// One that has a label or an add-on more or fewer than the rest is another thing.
	own, other := like[slices.Index(fields, odd)], like[slices.Index(fields, usual)]
	if by := axis(odd.At).start - axis(usual.At).start; math.Abs(by) >= j.offset && own.Leaves == other.Leaves && scene.Near(axis(own.At).start, axis(other.At).start) {
		j.report(odd, "field", math.Abs(by), fmt.Sprintf("It lies %.0f px %s than the %d other fields", math.Abs(by), side(by, less, more), len(fields)-1), "margin", "margin-left", "margin-top")
	}
}

// pictures reports the only one of like entries whose picture has escaped the size of the rest.
func (j *judge) pictures(like []*scene.Item) {
	const times = 3
	pictures := j.partsOf(like, func(it *scene.Item) bool { return it.Image != nil })
	if pictures == nil {
		return
	}
	odd, usual := onlyOdd(pictures, func(a, b *scene.Item) bool { return scene.SameSize(a.At, b.At) })
	if odd == nil || odd.At.Width < times*usual.At.Width || odd.At.Height < times*usual.At.Height || !scene.Near(odd.At.Width, float64(odd.Image.NaturalWidth)) || usual.Image.State != "loaded" {
		return
	}
	if width := intent.Declared(j.Pass, odd.Node, "width"); (width == "" || width == "auto") && !odd.Node.HasAttr("width") && like[slices.Index(pictures, odd)].Leaves > 1 {
		j.report(odd, "picture", odd.At.Width-usual.At.Width, fmt.Sprintf("It is %.0f px wide, and the %d others are %.0f", odd.At.Width, len(pictures)-1, usual.At.Width), "width", "max-width")
	}
}
