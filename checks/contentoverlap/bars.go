package contentoverlap

import (
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/barhidescontrol"
	"github.com/pagereel/pagereel/checks/controlunreachable"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/checks/internal/points"
	"github.com/pagereel/pagereel/replay"
)

// bar reports the text under a fixed bar that no scrolling brings out.
func (j *judge) bar(bar *scene.Item) {
	zone, atEnd := j.deadZone(bar)
	paint := slices.IndexFunc(j.Items[bar.Index:bar.End], func(it *scene.Item) bool {
		return j.isOpaque(it) && it.At.Area() > 0.8*bar.At.Area() && !it.Hidden
	})
	if zone.Empty() || paint < 0 || bar.Shaped || bar.Motion != 0 {
		return
	}
	// A control under the same bar is the greater loss.
	if atEnd && (j.Finds(controlunreachable.Check) || j.Finds(barhidescontrol.Check)) {
		return
	}
	for text := range j.Touching(zone) {
		if !text.IsText() || text.Fixed || text.Sticky || j.blamed[partsOf(text, bar)] || !j.Items[bar.Index+paint].Over(text) || (atEnd && isInScroller(text)) {
			continue
		}
		if !intent.MeantToBeRead(j.Scene, text) || points.IsSkipLink(text.Parent.Node) || intent.Popup(j.Scene, bar, text) != nil || intent.Dismissible(bar.Node) {
			continue
		}
		for _, line := range text.Lines {
			letters := text.Letters(line)
			if shared := letters.Intersect(zone).Intersect(text.Window()); shared.Width > text.Size() && shared.Height >= 1.5*j.share*letters.Height {
				j.report(spot{text, bar, letters, shared}, "bar", analyze.High,
					fmt.Sprintf("%s stays under the fixed %s, however the page is scrolled", analyze.Describe(text.Node), analyze.Label(bar.Node)))
				break
			}
		}
	}
}

// deadZone is the part of the page that a bar along the top, the bottom or a side of the screen never leaves.
func (j *judge) deadZone(bar *scene.Item) (zone replay.Rect, atEnd bool) {
	const edgePx, mostScreens = 4, 4
	s, r := j.Snapshot, bar.At.Moved(0, -float64(j.Snapshot.ScrollY))
	width, height := float64(s.ClientWidth), float64(s.InnerHeight)
	spans, travel := r.Width > 0.6*width, max(0, float64(s.ScrollHeight)-height)
	switch {
	case fillsScreen(bar):
	case spans && r.Y < edgePx:
		return r, false
	case spans && r.Bottom() > height-edgePx:
		return r.Moved(0, travel), true
	case r.Height > 0.8*height:
		return replay.Rect{X: r.X, Y: r.Y, Width: r.Width, Height: min(r.Height+travel, mostScreens*height)}.Intersect(replay.Rect{Width: width, Height: mostScreens * height}), false
	}
	return replay.Rect{}, false
}
