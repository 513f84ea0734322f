package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/replay"
)

const atRest = "rest"

// state is a page at rest: after its load, after a step, or in a state of a walk.
type state struct {
	name string
	// keys recognise it on the other side, the surest first.
	keys []string
	// readings are its snapshots, taken with no input between them.
	readings []*replay.Snapshot
	// later are the snapshots of the standard interactions, which follow a scan's last state.
	later []*replay.Snapshot
}

func (s *state) last() *replay.Snapshot { return s.readings[len(s.readings)-1] }

// pictures returns the snapshots whose screenshots show the state.
func (s *state) pictures() (pictured []*replay.Snapshot) {
	for at := s.last(); at != nil; at = at.Previous() {
		if at.Pictured {
			pictured = append(pictured, at)
			break
		}
		if at.ID <= s.readings[0].ID && at.Read != replay.ReadUnchanged {
			break
		}
	}
	for _, at := range s.later {
		if at.Pictured && (at.Reason == replay.ReasonScroll || at.Reason == replay.ReasonEnd) {
			pictured = append(pictured, at)
		}
	}
	return pictured
}

// settled returns the last of the snapshots that repeat one with no input between.
func settled(s *replay.Snapshot) *replay.Snapshot {
	for next := s.Next(); next != nil && next.Reason == replay.ReasonReread; next = s.Next() {
		s = next
	}
	return s
}

// scrolled returns the page once it has been scrolled to its end, or nil.
func (s *state) scrolled() *replay.Snapshot {
	for _, at := range slices.Backward(s.later) {
		if at.Reason == replay.ReasonEnd {
			return settled(at)
		}
	}
	return nil
}

// screens returns the page at each stop on the way to its end.
func (s *state) screens() (stops []*replay.Snapshot) {
	for _, at := range s.later {
		if at.Reason == replay.ReasonScroll {
			stops = append(stops, settled(at))
		}
	}
	return stops
}

// clicks counts the recorder's own clicks, each of which may have closed something.
func (s *state) clicks() (count int) {
	for _, at := range s.later {
		if at.Reason == replay.ReasonClick {
			count++
		}
	}
	return count
}

func statesOf(c *replay.Capture) []*state {
	if c.Manifest.Kind == replay.KindWalk {
		return walkStates(c)
	}
	return scanStates(c)
}

func scanStates(c *replay.Capture) (states []*state) {
	actions := c.Actions()
	for _, visit := range c.Visits() {
		for _, s := range visit.Snapshots {
			done := actions[:min(len(actions), int(s.Action)+1)]
			name, key := stepsDone(done)
			if n := len(states); n == 0 || states[n-1].keys[0] != key {
				states = append(states, &state{name: name, keys: []string{key}})
			}
			switch current := states[len(states)-1]; {
			case len(current.later) > 0 || (s.Reason != replay.ReasonSettled && s.Reason != replay.ReasonStep && s.Reason != replay.ReasonReread):
				if len(current.readings) > 0 && visit == current.last().PageView() {
					current.later = append(current.later, s)
				}
			case s.Reason == replay.ReasonSettled:
				// A page that sent its visitor on is not the one that they see.
				current.readings = []*replay.Snapshot{s}
			default:
				current.readings = append(current.readings, s)
			}
		}
	}
	return slices.DeleteFunc(states, func(s *state) bool { return len(s.readings) == 0 })
}

// stepsDone names the state that some actions lead to. The key leaves out selectors, which a build may change.
func stepsDone(actions []replay.Action) (name, key string) {
	name, count := atRest, 0
	for _, action := range actions {
		if action.Origin == format.OriginStep {
			count++
			name, key = fmt.Sprintf("step %d (%s)", count, strings.TrimSpace(action.Kind+" "+action.Selector)), key+action.Kind+" "
		}
	}
	return name, key
}

func walkStates(c *replay.Capture) (states []*state) {
	for _, visit := range c.Visits() {
		var headings []string
		for n := range visit.Last().Elements() {
			isHeading := slices.Contains([]string{"h1", "h2", "h3"}, n.Tag()) || n.Attr("role") == "heading"
			if isHeading && n.Box() != nil {
				headings = append(headings, analyze.Name(n))
			}
		}
		route, name := walk.Route(visit.Last().URL), atRest
		if len(states) > 0 {
			name = "state " + route
		}
		if len(states) > 0 && len(headings) > 0 {
			name += ` "` + headings[len(headings)-1] + `"`
		}
		states = append(states, &state{name: name, keys: []string{route + "\n" + strings.Join(walk.Gists(headings), "\n"), route}, readings: visit.Snapshots})
	}
	return states
}

// pairStates pairs states by their surest key, and by a weaker one where both sides have equally many left with it.
func pairStates(before, after []*state) (pairs [][2]*state, unpaired [2][]*state) {
	unpaired = [2][]*state{slices.Clone(before), slices.Clone(after)}
	twins := map[*state]*state{}
	for level := range 2 {
		var waiting [2]map[string][]*state
		for side, states := range unpaired {
			waiting[side] = map[string][]*state{}
			for _, s := range states {
				if level < len(s.keys) {
					waiting[side][s.keys[level]] = append(waiting[side][s.keys[level]], s)
				}
			}
		}
		for key, earlier := range waiting[0] {
			if later := waiting[1][key]; level == 0 || len(later) == len(earlier) {
				for i := range min(len(earlier), len(later)) {
					twins[earlier[i]], twins[later[i]] = later[i], earlier[i]
				}
			}
		}
		for side := range unpaired {
			unpaired[side] = slices.DeleteFunc(unpaired[side], func(s *state) bool { return twins[s] != nil })
		}
	}
	for _, s := range after {
		if twins[s] != nil {
			pairs = append(pairs, [2]*state{twins[s], s})
		}
	}
	return pairs, unpaired
}
