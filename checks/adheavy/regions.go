package adheavy

import (
	"cmp"
	"math"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

const (
	minWidthPx, minHeightPx = 40, 20
	maxRegions              = 200
)

type region struct {
	node  replay.Node
	fixed bool
	// atTop is its place with nothing scrolled. onPage is the same, except that
	// the content of an inner scroller is squeezed into that scroller's box.
	atTop, onPage replay.Rect
}

func (r region) area(within replay.Rect) float64 { return r.atTop.Intersect(within).Area() }

func screenOf(s *replay.Snapshot) replay.Rect {
	return replay.Rect{Width: float64(s.ClientWidth), Height: float64(s.ClientHeight)}
}

func pageOf(s *replay.Snapshot) replay.Rect {
	return replay.Rect{Width: float64(s.ClientWidth), Height: float64(max(s.ScrollHeight, s.ClientHeight))}
}

// regionsOf returns the outermost of the named elements that take up room.
func regionsOf(p *analyze.Pass, s *replay.Snapshot, named []replay.Node) (regions []region) {
	for _, n := range named {
		if (len(regions) > 0 && regions[len(regions)-1].node.Contains(n)) || n.Rect().Width < minWidthPx || n.Rect().Height < minHeightPx || !p.Visible(n) {
			continue
		}
		r := place(p, n)
		// A fixed layer that shows nothing itself only positions the ad inside it.
		if (r.fixed && !p.Paints(n) && n.Style("pointer-events") == "none") || (!r.fixed && r.onPage.Area() > pageOf(s).Area()/2) {
			continue
		}
		if regions = append(regions, r); len(regions) == maxRegions {
			break
		}
	}
	return regions
}

func place(p *analyze.Pass, n replay.Node) region {
	r := region{node: n, atTop: n.Rect(), onPage: n.Rect()}
	scrolled := false
	for at := n; at.Exists(); at = p.ContainingBlock(at) {
		if _, clips := p.Clips(at); clips && at != n {
			frame, box := at.Rect(), at.Box()
			if overflow := at.Style("overflow-y"); (overflow == "auto" || overflow == "scroll") && box.ScrollHeight > box.ClientHeight+1 {
				squeeze := frame.Height / float64(box.ScrollHeight)
				r.atTop.Y += float64(box.ScrollY)
				r.onPage.Y = frame.Y + float64((r.onPage.Y+float64(box.ScrollY)-frame.Y)*squeeze)
				r.onPage.Height *= squeeze
				scrolled = true
			}
			r.atTop, r.onPage = r.atTop.Intersect(frame), r.onPage.Intersect(frame)
		}
		if at.Style("position") == "fixed" && !p.ContainingBlock(at).Parent().Exists() {
			r.fixed = !scrolled
			r.atTop.X -= float64(n.Snapshot().ScrollX)
			r.atTop.Y -= float64(n.Snapshot().ScrollY)
		}
	}
	return r
}

// unionArea counts overlaps once, by sweeping the strips between vertical edges.
func unionArea(rects []replay.Rect) (area float64) {
	var edges []float64
	for _, r := range rects {
		edges = append(edges, r.X, r.Right())
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	slices.SortFunc(rects, func(a, b replay.Rect) int { return cmp.Compare(a.Y, b.Y) })
	for i := 1; i < len(edges); i++ {
		covered, reached := 0.0, math.Inf(-1)
		for _, r := range rects {
			if r.X <= edges[i-1] && r.Right() >= edges[i] && r.Bottom() > reached {
				covered, reached = covered+r.Bottom()-max(r.Y, reached), r.Bottom()
			}
		}
		area += float64(covered * (edges[i] - edges[i-1]))
	}
	return area
}
