package pixels

import (
	"slices"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/replay"
)

// A JPEG of the same pixels is the same, so these allow only for rounding and for what a neighbour does to a block.
const (
	mostAtOnePixel = 12
	mostOnAverage  = 0.5
)

// Unseen reports whether screenshots show all of an area of own's item, and show there just what other's do.
func Unseen(own, other Shots, it *scene.Item, area replay.Rect) bool {
	type band struct{ top, bottom float64 }
	var bands []band
	for _, s := range own.Snapshots {
		at := slices.IndexFunc(other.Snapshots, func(o *replay.Snapshot) bool {
			return o.Reason == s.Reason && o.Viewport() == s.Viewport()
		})
		w := own.WindowOn(s, it, area)
		if at < 0 || w.Shown.Empty() {
			continue
		}
		// A line that is thinner than a pixel of the picture may be missing from it.
		if min(area.Width, area.Height)*float64(s.Scale) < 0.9 || !alike(own, other, w, other.Snapshots[at]) {
			return false
		}
		if w.Shown.Width > min(w.Whole.Width, float64(s.InnerWidth)-w.Whole.X)-2 {
			bands = append(bands, band{w.Shown.Y - w.Whole.Y, w.Shown.Bottom() - w.Whole.Y})
		}
	}
	slices.SortFunc(bands, func(a, b band) int { return int(a.top - b.top) })
	reached := 0.0
	for _, b := range bands {
		if b.top <= reached+1 {
			reached = max(reached, b.bottom)
		}
	}
	return len(bands) > 0 && reached >= area.Height-1
}

func alike(own, other Shots, w Window, counterpart *replay.Snapshot) bool {
	if sameFile(w.Snapshot, counterpart) {
		return true
	}
	a, b := own.image(w.Snapshot), other.image(counterpart)
	if a == nil || b == nil || a.Bounds() != b.Bounds() {
		return false
	}
	box := inImage(w.Shown, w.Snapshot, a).Inset(-1).Intersect(a.Bounds())
	// A page that is pictured smaller than it is has its fine lines thinned to next to nothing.
	most, sum := mostAtOnePixel, 0
	if a.Bounds().Dx() < int(w.Snapshot.InnerWidth) {
		most = 0
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			d := distance(channels(a, x, y), channels(b, x, y))
			if sum += d; d > most {
				return false
			}
		}
	}
	return float64(sum) <= mostOnAverage*float64(box.Dx()*box.Dy())
}
