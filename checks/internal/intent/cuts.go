package intent

import (
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/replay"
)

// Loss is what a window takes of a text or a control.
type Loss struct {
	// Px is how far the item reaches past the window, sideways if Across.
	Px     float64
	Across bool
	// Through says that the edge runs through its letters or its body, and Whole that none of it is left.
	Through, Whole bool
}

// IsContent reports whether an item is a text or a drawn control, whose loss a visitor would mind.
func IsContent(it *scene.Item) bool {
	return !it.Hidden && (it.IsText() || (it.Boxed && (it.Tag == "button" || it.IsField() || isIconLink(it)) && min(it.At.Width, it.At.Height) >= 12))
}

func isIconLink(it *scene.Item) bool {
	const mostPx = 64
	return it.Tag == "a" && len(it.Children) == 1 && it.Children[0].Tag == "svg" && it.Display != "inline" && max(it.At.Width, it.At.Height) <= mostPx
}

// Matters is the costly part of IsContent.
func Matters(s *scene.Scene, it *scene.Item) bool {
	if it.IsText() {
		return MeantToBeRead(s, it) && !it.Shaped && !it.Trails()
	}
	return !it.Turned && !it.Shaped && !it.Unexposed && it.Motion == 0 && it.Node.Attr("tabindex") != "-1" && !analyze.Disabled(it.Node)
}

// LossOf measures an item against a window. Px is 0 where too little is lost to be missed.
func LossOf(it *scene.Item, window replay.Rect) (loss Loss) {
	parts, leastAcross, leastDown := []replay.Rect{it.At}, 0.25*it.At.Width, 0.25*it.At.Height
	if it.IsText() {
		parts, leastAcross, leastDown = nil, 0.6*it.Size(), 0.2*it.Size()
		for _, line := range it.Lines {
			parts = append(parts, it.Letters(line))
		}
	}
	loss.Whole = true
	for _, r := range parts {
		across, down := max(window.X-r.X, r.Right()-window.Right()), max(window.Y-r.Y, r.Bottom()-window.Bottom())
		left := r.Intersect(window)
		shows := left.Width >= min(2, r.Width) && left.Height >= min(2, r.Height)
		loss.Whole = loss.Whole && !shows
		if across >= min(leastAcross, r.Width/2) && across > loss.Px {
			loss.Px, loss.Across = across, true
		} else if down >= leastDown && down > loss.Px {
			loss.Px, loss.Across = down, false
		}
		loss.Through = loss.Through || (shows && (across >= min(leastAcross, r.Width/2) || down >= leastDown))
	}
	return loss
}
