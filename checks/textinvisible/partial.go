package textinvisible

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

// staleStyle reports whether n's colour may be older than the colours around it. A partial
// read restyles only some of the page, and of its text surely only what it also samples.
func staleStyle(n, background replay.Node) bool {
	full := n.Snapshot()
	for full.Read != replay.ReadFull && full.Previous() != nil {
		full = full.Previous()
	}
	restyled := func(now replay.Node) bool {
		was := full.Node(now.ID())
		return was.Box() != nil && now.Box() != nil && (was.Style("color") != now.Style("color") || was.Style("background-color") != now.Style("background-color"))
	}
	sampled := slices.ContainsFunc(n.Hits(), func(hit replay.Hit) bool { return hit.Purpose == replay.HitText })
	return !sampled && (restyled(background) || n.Closest(restyled).Exists())
}

// readableInPicture reports whether the screenshot shows n's text on another background than its layers give.
// A partial read does not see a pseudo-element appear or grow, as the fill of a hovered link often does.
func (j judge) readableInPicture(n replay.Node, c analyze.Contrast) bool {
	if j.Value(usePixels) == 0 {
		return false
	}
	pixels := j.Pixels(n.Snapshot(), j.sampledLine(n))
	return len(pixels) >= minPixels && j.shareStandingOut(pixels, c.Text) >= readableShare
}
