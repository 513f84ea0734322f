package oddoneout

import (
	"fmt"
	"math"
	"slices"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
)

// labels reports the only link or button of a row whose words are off the line that the others share.
func (j *judge) labels(row *scene.Item) {
	var labels []*scene.Item
	for _, child := range row.Children {
		// Links in a sentence wrap with it.
		if child.Reads() {
			return
		}
		if child.IsText() || !child.Drawn() || child.Lifted || child.Node.IsPseudo() {
			continue
		}
		label := j.labelOf(child)
		if label == nil {
			continue
		}
		if last := len(labels) - 1; last >= 0 && (across(label.At).meets(across(labels[last].At)) || math.Abs(label.At.Y-labels[last].At.Y) > 0.9*label.At.Height) {
			return
		}
		labels = append(labels, label)
	}
	if len(labels) < leastAlike {
		return
	}
	odd, usual := onlyOdd(labels, func(a, b *scene.Item) bool { return scene.Near(a.At.Y, b.At.Y) })
	if odd == nil || slices.ContainsFunc(labels, func(it *scene.Item) bool {
		return it.FontSize != usual.FontSize || !scene.Near(it.At.Height, usual.At.Height)
	}) {
		return
	}
	by, own, other := odd.At.Y-usual.At.Y, intent.Control(odd), intent.Control(usual)
	if math.Abs(by) >= j.offset && j.Edges(own) == j.Edges(other) && own.Fill == other.Fill && j.inOneState(own, other) {
		j.report(own, "label", math.Abs(by), fmt.Sprintf("Its words lie %.0f px %s than those of the %d others in its row", math.Abs(by), side(by, "higher", "lower"), len(labels)-1),
			"padding", "padding-top", "line-height", "margin-top", "vertical-align", "display")
	}
}

// labelOf returns the words of a small item that is one control with one line, and nothing above or below that; nil for any other.
func (j *judge) labelOf(it *scene.Item) (label *scene.Item) {
	const mostInks = 12
	if it.EndInk-it.FirstInk > mostInks {
		return nil
	}
	inks := j.Inks[it.FirstInk:it.EndInk]
	for _, ink := range inks {
		if text := ink.Item; ink.Part == scene.Glyphs && text.Reads() && !text.Node.IsPseudo() {
			if label != nil || len(text.Lines) != 1 {
				return nil
			}
			label = text
		}
	}
	if label == nil || label.InDrawing || label.Motion != 0 || slices.ContainsFunc(inks, func(ink scene.Ink) bool {
		return (ink.Part == scene.Glyphs || ink.Part == scene.Picture || ink.Part == scene.Shape) && !down(ink.At).meets(down(label.At))
	}) {
		return nil
	}
	isShifted := func(at *scene.Item) bool { return at.Lifted || at.Transformed || at.Tag == "sup" || at.Tag == "sub" }
	if control := intent.Control(label); control == nil || !it.Contains(control) || label.Closest(it.Parent, isShifted) != nil {
		return nil
	}
	return label
}
