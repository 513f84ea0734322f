package layoutshift

import (
	"math"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/points"
	"github.com/pagereel/pagereel/replay"
)

// source is an element that moved.
type source struct {
	node replay.Node
	// distance and score are sums over the shifts that list it.
	distance, score float64
}

// sources lists what a burst moved and is still there, in the browser's order of impact.
func sources(p *analyze.Pass, s *replay.Snapshot, b burst, worst replay.Event) (moved []source) {
	for _, shift := range slices.Concat([]replay.Event{worst}, b.shifts) {
		for _, id := range shift.Nodes {
			if n := s.Node(id); n.Exists() && !slices.ContainsFunc(moved, func(m source) bool { return m.node == n }) {
				moved = append(moved, follow(p, n, b))
			}
		}
	}
	return moved
}

// farMovers keeps the sources that moved far enough to account for the score.
func farMovers(s *replay.Snapshot, all []source, worst replay.Event) []source {
	const most = 5
	// A score is at most the longest move as a share of the screen's longer side. Half of that allows for clipped rectangles.
	side := float64(max(s.InnerWidth, s.InnerHeight))
	moved := slices.DeleteFunc(slices.Clone(all), func(m source) bool { return m.score < worst.Value/2 || m.distance < m.score*side/2 })
	return moved[:min(len(moved), most)]
}

// regionOf returns the largest source if the jump happens inside it, and else what jumps.
func regionOf(largest, mover replay.Node) replay.Node {
	if largest.Contains(mover) && !points.IsRoot(largest) {
		return largest
	}
	return mover
}

func follow(p *analyze.Pass, n replay.Node, b burst) source {
	m, cut := source{node: n}, false
	for _, shift := range b.shifts {
		if i := slices.Index(shift.Nodes, n.ID()); i >= 0 && len(shift.Rects) >= 8*(i+1) {
			was, now := rectAt(shift.Rects[8*i:]), rectAt(shift.Rects[8*i+4:])
			m.distance += travel(was, now, float64(n.Snapshot().InnerHeight))
			m.score, cut = m.score+shift.Value, cut || (!was.Empty() && was.Y <= 0) || (!now.Empty() && now.Y <= 0)
		}
	}
	// The browser's rectangles end at the screen's edge, and do not show the move of a top that lies above it.
	if cut && n.Box() != nil && !p.Pinned(n).Exists() {
		if was := lastSeen(p, n, b.shifts[0]); was.Box() != nil {
			m.distance = max(m.distance, math.Abs(n.Rect().Y-was.Rect().Y))
		}
	}
	return m
}

func rectAt(r []float32) replay.Rect {
	return replay.Rect{X: float64(r[0]), Y: float64(r[1]), Width: float64(r[2]), Height: float64(r[3])}
}

// travel is the least distance between two places of one element. Off the screen, its rectangle is empty.
func travel(was, now replay.Rect, screenHeight float64) float64 {
	switch {
	case was.Empty() && now.Empty():
		return 0
	case now.Empty():
		return min(screenHeight-was.Y, was.Bottom())
	case was.Empty():
		return min(screenHeight-now.Y, now.Bottom())
	}
	return max(math.Abs(now.X-was.X), math.Abs(now.Y-was.Y))
}

// lastSeen returns n in the latest snapshot before a shift.
func lastSeen(p *analyze.Pass, n replay.Node, shift replay.Event) replay.Node {
	for _, s := range slices.Backward(p.Snapshots) {
		if s.PageMS < shift.PageMS && s.ID < n.Snapshot().ID {
			return s.Node(n.ID())
		}
	}
	return replay.Node{}
}
