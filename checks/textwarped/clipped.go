package textwarped

import (
	"fmt"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// minBoxPx is the width below which a clipping box is a way to hide text, and not a place for it.
const minBoxPx = 20

func (j *judge) clipped(t *text) *analyze.Fault {
	box, levels := j.clipper(t.element)
	if !box.Exists() || !t.level() {
		return nil
	}
	line, frame := t.lines[0], paddingBox(box)
	past, inside := line.Right()-frame.Right(), frame.Right()-line.X
	if t.node.Style("direction") == "rtl" {
		past, inside = frame.X-line.X, line.Right()-frame.X
	}
	shown := min(line.Bottom(), frame.Bottom()) - max(line.Y, frame.Y)
	fault := &analyze.Fault{Key: "clipped", Measured: map[string]any{}}
	switch {
	case cuts(box, "overflow-x") && past >= j.limit(cut) && inside >= j.limit(cut) && shown > 0:
		fault.Message, fault.Threshold = fmt.Sprintf("The last %.0f px of the text are cut off", past), j.Threshold(cut)
		fault.Measured["cut"], fault.Suggestion.CSS = past, "text-overflow: ellipsis;"
		fault.Harm = past
		fault.Suggestion.Note = "Or let the text wrap, or the box grow."
	case cuts(box, "overflow-y") && j.cutThrough(t, shown):
		fault.Message, fault.Threshold = fmt.Sprintf("Only %.0f%% of the text's height is shown", 100*shown/line.Height), j.Threshold(cutShare)
		fault.Measured["cut"], fault.Suggestion.CSS = line.Height-shown, "height: auto;"
		fault.Harm = 100 * (1 - shown/line.Height)
	default:
		return nil
	}
	if frame.Width < minBoxPx || intent.Shortened(t.element, levels) || slides(t.element, box) || intent.Fades(j.Pass, t.element, box, levels) {
		return nil
	}
	fault.Measured["box"], fault.Suggestion.Selector = analyze.Label(box), j.Selector(box)
	fault.Rule = j.LikelyRule(box, "", "overflow", "overflow-x", "overflow-y")
	return fault
}

// clipper returns the nearest box around n that does not let content spill, and how many levels up it is.
func (j *judge) clipper(n replay.Node) (box replay.Node, levels int) {
	for box = n; box.IsElement() && levels <= intent.NearLevels; box, levels = box.Parent(), levels+1 {
		if x, y := j.Clips(box); !x && !y {
			continue
		}
		// A positioned element escapes the boxes that are not its containing block.
		for at := n; at.Exists(); at = j.ContainingBlock(at) {
			if at == box {
				return box, levels
			}
		}
	}
	return replay.Node{}, 0
}

func cuts(box replay.Node, axis string) bool {
	return box.Style(axis) == "hidden" || box.Style(axis) == "clip"
}

func paddingBox(n replay.Node) replay.Rect {
	r := n.Rect()
	border := func(side string) float64 { return css.Px(n.Style("border-" + side + "-width")) }
	return replay.Rect{X: r.X + border("left"), Y: r.Y + border("top"), Width: r.Width - border("left") - border("right"), Height: r.Height - border("top") - border("bottom")}
}

// cutThrough also asks that less than the font size is shown, since a tall
// font's line box can lose a fifth of its height and no part of a letter.
func (j *judge) cutThrough(t *text, shown float64) bool {
	share := shown / t.lines[0].Height
	return share >= j.limit(cutShare) && share <= 1-j.limit(cutShare) && shown < 0.95*t.fontSize*t.transform.d
}

// slides recognises a carousel or marquee: a moved track, a scrolled box, or a row with further items out of sight.
func slides(n, box replay.Node) bool {
	if (box.Box().ScrollX != 0 && box != n) || box.Box().ScrollY > 0 {
		return true
	}
	for at := n; ; at = at.Parent() {
		if css.IsSet(at.Style("transform")) || css.IsSet(at.Style("translate")) {
			return true
		}
		if at == box {
			return false
		}
		for sibling := range at.Parent().Children() {
			r, frame := sibling.Rect(), box.Rect()
			if sibling != at && sibling.Tag() == at.Tag() && sibling.Style("display") != "inline" && sibling.Style("display") != "table-cell" &&
				!r.Empty() && (r.X >= frame.Right() || r.Right() <= frame.X) {
				return true
			}
		}
	}
}
