package graph

import (
	"strings"

	"github.com/pagereel/pagereel/internal/walk"
)

// Kinds of change for what only one of two walks saw.
const (
	// NotReached is for what a walk would have tried, had it got there.
	NotReached = "not-reached"
	// NotMeasured is for what a walk leaves alone, or cannot compare.
	NotMeasured = "not-measured"
)

// gap is why the other walk has nothing to say of a control or a state.
type gap struct{ kind, detail string }

var (
	untriedDoor   = &gap{NotReached, "the walk did not try the way in"}
	untriedOpener = &gap{NotReached, "the control that reveals it was not tried"}
	behindWrite   = &gap{NotMeasured, "it lies behind a write that was held back; --allow-writes sends those that destroy nothing"}
	otherWayIn    = &gap{NotMeasured, "the two walks came into its state by different ways, and may have seen different data"}
	otherTool     = &gap{NotMeasured, "the other walk's maker cannot see it"}
	sameButForAge = &gap{NotMeasured, "its state differs from another only by a time, a count or an edit"}
)

// words names the gap in a summary.
func (g *gap) words() string { return strings.ReplaceAll(g.kind, "-", " ") + " this run" }

// unseen says why the other walk had no chance to try a control, or is nil.
func (s *side) unseen(it *item) *gap {
	switch {
	case it.twin != nil:
		return it.twin.skip.gap()
	case s.twins[it.state] == "":
		return s.neverKnocked(it.state)
	case s.other.Imported() && !s.Imported() && it.hiddenFromClickgraph():
		return otherTool
	case s.enteredDifferently(it.state):
		return otherWayIn
	}
	if click := s.clickBefore(it); click != nil {
		return s.unopened(click)
	}
	if opener := s.openerOf(it); opener != nil {
		return s.unopened(opener)
	}
	return nil
}

func (s *Skip) gap() *gap {
	switch {
	case s == nil:
		return nil
	case walk.RanOut(s.Reason):
		return &gap{NotReached, s.Detail}
	case s.Reason == walk.SkipDangerous:
		return &gap{NotMeasured, "it is, or lies behind, a control that is skipped as dangerous; --allow-dangerous tries it"}
	case s.Reason == walk.SkipRedacted:
		return &gap{NotMeasured, s.Detail}
	}
	return nil
}

// unopened says why the other walk did not see what a control reveals, or is nil.
func (s *side) unopened(opener *item) *gap {
	if opener.twin == nil || opener.twin.edge == nil {
		return s.unseen(opener)
	}
	switch tried := opener.twin.edge; {
	case tried.Outcome.Held:
		return behindWrite
	case tried.InferredFrom != "", tried.Unexplored != "":
		return untriedOpener
	}
	return nil
}

// clickBefore returns the click on a link that made the walk come back to hover over it, or nil.
func (s *side) clickBefore(it *item) *item {
	for _, other := range s.items[it.state] {
		if it.action.Kind == walk.StepHover && other.action.Kind == walk.StepClick && len(other.menu) == len(it.menu) && other.action.Selector == it.action.Selector {
			return other
		}
	}
	return nil
}

func (it *item) hiddenFromClickgraph() bool {
	return it.action.Role == "clickable" || it.action.Kind == walk.StepEnter || len(it.menu) > 0 || strings.Contains(it.action.Selector.Value, ">>>")
}

// enteredDifferently reports whether the walks saw a state under another filter, for another record, or after another action.
func (s *side) enteredDifferently(state string) bool {
	twin := s.twins[state]
	if twin == "" {
		return false
	}
	ours, theirs := s.entrance(state), s.other.entrance(twin)
	if ours == nil || theirs == nil || ours.twin == theirs {
		return false
	}
	local := func(n *Node) string { return strings.TrimPrefix(n.URL, walk.Origin(n.URL)) }
	leftOut := func(door *item) bool {
		return door.action.Role != "link" && door.twin != nil && (door.twin.skip.gap() != nil || (door.twin.edge != nil && door.twin.edge.Outcome.Held))
	}
	return local(s.Nodes[state]) != local(s.other.Nodes[twin]) || leftOut(ours) || leftOut(theirs)
}

// neverKnocked says why the other walk, which lacks a state, did not try a way into it, or is nil.
func (s *side) neverKnocked(state string) *gap { return s.untriedWay(state, map[string]bool{}) }

func (s *side) untriedWay(state string, visited map[string]bool) *gap {
	if s.merged[state] {
		return sameButForAge
	}
	if visited[state] {
		return nil
	}
	visited[state] = true
	for _, door := range s.doors(state) {
		var why *gap
		if s.twins[door.state] == "" && door.twin == nil {
			why = s.untriedWay(door.state, visited)
		} else {
			why = s.unentered(door)
		}
		if why != nil && why.kind == NotReached {
			return untriedDoor
		}
		if why != nil {
			return why
		}
	}
	return nil
}

// unentered says why the other walk did not go through a door, or is nil.
func (s *side) unentered(door *item) *gap {
	twin, imported := door.twin, s.other.Imported() && !s.Imported()
	if twin == nil || twin.edge == nil {
		if twin != nil && s.other.Imported() && twin.skip.Reason != walk.SkipDisabled {
			return untriedDoor
		}
		return s.unseen(door)
	}
	from, to := s.Nodes[door.state], s.Nodes[door.destination()]
	switch tried := twin.edge; {
	case tried.Outcome.Held:
		return behindWrite
	case tried.Unexplored != "", imported && tried.To == nil && s.other.Coverage.LimitHit != nil:
		return untriedDoor
	case tried.InferredFrom != "" && tried.Outcome.Works() && door.edge.InferredFrom == "":
		// A state that is drawn in place is not seen from an edge that was only inferred.
		return untriedDoor
	case s.other.Nodes[twin.state].Screen == nil && to.Screen != nil && from.Fingerprint.Identity == to.Fingerprint.Identity:
		// clickgraph and the first release take "Step 1" and "Step 2" for one state.
		return otherTool
	}
	return nil
}
