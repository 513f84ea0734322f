package explain

import (
	"slices"

	"github.com/pagereel/pagereel/analyze/scene"
)

// findResizedContent finds the images and the animations that take up other room by themselves.
func (d *Diff) findResizedContent() {
	for _, b := range d.Scenes[after].Items {
		on := d.pairOf(after, b)
		if on[before] == nil || !d.layout.deltas[b.Index].disturbed() {
			continue
		}
		switch was, is := on[before].Image, b.Image; {
		case (on[before].Motion|b.Motion)&scene.Pushes != 0:
			d.paintSource(&Source{Reason: Animated, On: on, Unstable: stillAnimating}, "animation")
		case was == nil || is == nil || !d.layout.deltas[b.Index].resized():
		case was.State == "loading" || is.State == "loading":
			d.layout.owners[b.Index] = d.paintSource(&Source{Reason: Redrawn, On: on, Unstable: "it had not loaded on one side"}, "picture")
		case was.NaturalWidth != is.NaturalWidth || was.NaturalHeight != is.NaturalHeight:
			d.layout.owners[b.Index] = d.paintSource(&Source{Reason: Redrawn, On: on}, "picture")
		}
	}
}

// findRefonted finds single lines that have another width with nothing to explain it,
// as when a web font fails or the two machines have different fonts.
func (d *Diff) findRefonted() {
	for _, b := range d.Scenes[after].Items {
		on := d.pairOf(after, b)
		a := on[before]
		if a == nil || !b.IsText() || len(a.Lines) != 1 || len(b.Lines) != 1 || !b.Inked() || !changed(d.layout.deltas[b.Index].width) {
			continue
		}
		if a.Node.Text() != b.Node.Text() || a.Text != b.Text || (a.Motion|b.Motion)&scene.Moves != 0 || b.Node.Style("text-overflow") == "ellipsis" {
			continue
		}
		differs := func(property string) bool { return d.css.Differs(on, property) }
		if !slices.ContainsFunc(letterProperties, differs) && !d.underOwner(b) && !endsDiffer(on) {
			d.layout.owners[b.Index] = d.add(&Source{Reason: Refonted, On: on})
		}
	}
}

var letterProperties = []string{"font-family", "font-size", "font-weight", "font-style", "letter-spacing", "word-spacing", "text-transform"}

func (d *Diff) underOwner(it *scene.Item) bool {
	for ; it != nil; it = it.Parent {
		if d.layout.owners[it.Index] != nil {
			return true
		}
	}
	return false
}

// endsDiffer reports whether a text may be wider only by a space at its end, which a line's end swallows.
func endsDiffer(on Pair) bool {
	spaced := on[after].Node.Text() != on[after].Text
	return spaced && scene.Near(on[before].At.Height, on[after].At.Height) && max(on[before].At.Width-on[after].At.Width, on[after].At.Width-on[before].At.Width) < on[after].At.Height
}
