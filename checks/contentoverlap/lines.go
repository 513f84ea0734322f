package contentoverlap

import (
	"fmt"
	"math"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/replay"
)

// struckThrough reports a border that runs through the middle of a line's letters.
func (j *judge) struckThrough(at spot) {
	text, box := at.text, at.other
	// A box with one side is a rule, or a stroke that crosses out a price.
	if text.IsField() || j.Edges(box) < 3 || box.Display == "inline" || text.Fixed != box.Fixed || text.Sticky != box.Sticky || text.Padded() {
		return
	}
	const rim, plain = 0.2, 1.2
	middle := replay.Rect{X: at.letters.X + text.Size(), Y: at.letters.Y + float64(rim*at.letters.Height), Width: at.letters.Width - 2*text.Size(), Height: (1 - 2*rim) * at.letters.Height}
	for _, ink := range j.OwnInks(box) {
		stroke := ink.Shown.Intersect(middle).Intersect(text.Window())
		if ink.Part < scene.BorderTop || ink.Part > scene.BorderLeft || stroke.Empty() || colour.Contrast(ink.Seen(), text.Backdrop) < plain {
			continue
		}
		if at.shared = stroke; max(stroke.Width, stroke.Height) < middle.Height || j.separated(at) || intent.Popup(j.Scene, box, text) != nil {
			continue
		}
		switch colours := j.Colours(text, stroke); {
		case len(colours) == 0:
			j.Abstain(text.Element().Node, "not-pictured")
		case isUnbroken(colours, ink.Seen(), text.Backdrop):
			j.report(at, "line", analyze.Medium, fmt.Sprintf("The border of %s runs through %s", analyze.Label(box.Node), analyze.Describe(text.Node)))
			return
		}
	}
}

// isUnbroken reports whether hardly any of the pixels on a line are of the background, as they are in a gap left for a label.
func isUnbroken(colours []analyze.Colour, line, background analyze.Colour) bool {
	gaps, apart := 0, math.Abs(line.Luminance()-background.Luminance())
	for _, c := range colours {
		if math.Abs(c.Luminance()-background.Luminance()) < apart/4 {
			gaps++
		}
	}
	return 8*gaps < len(colours)
}

// boxes reports a drawn box that has outgrown its parent, and so runs into another that nothing has moved.
func (j *judge) boxes(box *scene.Item) {
	const leastPx = 6
	if box.Display == "inline" && !box.IsPicture() || box.InDrawing || !j.isSolid(box) {
		return
	}
	j.tracks(box)
	outgrown := box.Parent.Closest(nil, func(up *scene.Item) bool {
		return up.Boxed && up.Display != "inline" && max(box.At.Right()-up.At.Right(), up.At.X-box.At.X, box.At.Bottom()-up.At.Bottom(), up.At.Y-box.At.Y) >= leastPx
	})
	if outgrown == nil || intent.Placed(box, outgrown) {
		return
	}
	for other := range j.Touching(box.At) {
		shared := box.At.Intersect(other.At).Intersect(box.Window()).Intersect(other.Window())
		if other.IsText() || min(shared.Width, shared.Height) < leastPx || other.Contains(outgrown) || outgrown.Contains(other) || !j.isSolid(other) ||
			!outgrown.At.Intersect(shared).Empty() && scene.SameSize(outgrown.At.Intersect(shared), shared) || j.blamed[partsOf(box, other)] {
			continue
		}
		floats := func(it *scene.Item) bool { return it.Floats }
		// The flow passes behind a float, and only its lines make way.
		if !intent.Placed(box, other) && !intent.Placed(other, box) && (box.Closest(other, floats) == nil || other.Closest(box, floats) != nil) && outgrown.At.Intersect(other.At).Area() < 1 {
			j.report(spot{text: box, other: other, shared: shared}, "boxes", analyze.Medium,
				fmt.Sprintf("%s runs %.0f px into %s", describe(box), min(shared.Width, shared.Height), describe(other)))
		}
	}
}

// tracks reports a box that is wider than its track of a grid, and so runs into the like one after it.
func (j *judge) tracks(box *scene.Item) {
	const leastPx = 6
	if box.End == box.Parent.End || !strings.HasSuffix(box.Parent.Display, "grid") {
		return
	}
	next := j.Items[box.End]
	shared := box.At.Intersect(next.At).Intersect(box.Window())
	if min(shared.Width, shared.Height) < leastPx || shared.Width > box.At.Width/2 || !scene.Near(box.At.Y, next.At.Y) || !next.Like(box) {
		return
	}
	if j.isSolid(next) && box.At.Width > avatarPx && !intent.Placed(box, next) && !intent.Placed(next, box) && !j.blamed[partsOf(box, next)] {
		j.report(spot{text: box, other: next, shared: shared}, "boxes", analyze.Medium, fmt.Sprintf("%s runs %.0f px into %s", describe(box), shared.Width, describe(next)))
	}
}

// isSolid reports whether an item is a still, level box whose whole outline can be seen.
func (j *judge) isSolid(it *scene.Item) bool {
	return it.Parent != nil && !it.Turned && !it.Shaped && it.Motion == 0 && !it.Unexposed && !it.Node.IsPseudo() && it.Display != "table-row" &&
		(it.Tag == "img" || (it.Display != "inline" && j.Edges(it) == len(scene.Sides)))
}
