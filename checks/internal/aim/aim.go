// Package aim reads the hit samples of controls.
package aim

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

// Controls returns the visible, enabled controls that were sampled in s.
func Controls(p *analyze.Pass, s *replay.Snapshot) (controls []replay.Node) {
	for _, hit := range s.Hits() {
		if hit.Purpose != replay.HitControl || (len(controls) > 0 && controls[len(controls)-1].ID() == hit.Node) {
			continue
		}
		if n := s.Node(hit.Node); p.Visible(n) && p.InViewport(n) && !analyze.Disabled(n) {
			controls = append(controls, n)
		}
	}
	return controls
}

// Stacks returns the stack of elements at each of a control's points, its centre first.
func Stacks(control replay.Node) (stacks [][]int32) {
	for _, hit := range control.Hits() {
		if hit.Purpose == replay.HitControl && len(hit.Stack) > 0 {
			stacks = append(stacks, hit.Stack)
		}
	}
	return stacks
}

// Reachable reports whether a click on the control's centre lands on it.
func Reachable(control replay.Node) bool {
	stacks := Stacks(control)
	return len(stacks) > 0 && control.Contains(control.Snapshot().Node(stacks[0][0]))
}

// Cover returns what lies on top at all five of a control's points, as name
// names it; the zero Node when the points differ or the control is reached.
func Cover(control replay.Node, name func(top replay.Node) replay.Node) (cover replay.Node) {
	const points = 5
	stacks := Stacks(control)
	for i, stack := range stacks {
		top := name(control.Snapshot().Node(stack[0]))
		if len(stacks) < points || !slices.Contains(stack, control.ID()) || control.Contains(top) || top.Contains(control) || (i > 0 && top != cover) {
			return replay.Node{}
		}
		cover = top
	}
	return cover
}
