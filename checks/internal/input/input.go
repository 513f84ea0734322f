// Package input tells a page's answer to input from what it does unprompted.
package input

import (
	"math"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

// Activates reports whether an action is a click or a keystroke, which may start the page on some work.
func Activates(a replay.Action) bool {
	return a.Skipped == "" && slices.Contains([]string{"click", "press", "type", "select", "anchor"}, a.Kind)
}

// Answers returns the types of what the page did between an action and the
// snapshot after it, "request" among them, that it does not also do when left
// alone. A clock, a live log or polling therefore answers nothing.
func Answers(p *analyze.Pass, action replay.Action) (types []string) {
	after := p.Capture.Snapshot(action.After)
	if after == nil {
		return nil
	}
	var blurred replay.Node
	if before := p.Capture.Snapshot(action.Before); before != nil && before.Focused != after.Focused {
		blurred = after.Node(before.Focused)
	}
	habits := learnHabits(p, action, after)
	for _, e := range p.Visit.Events() {
		if e.Action != action.ID || e.WallMS > after.WallMS {
			continue
		}
		n, answers := after.Node(e.Node), false
		switch e.Type {
		case "navigation":
			// Analytics open hidden frames on the first click.
			answers = e.Name == "top"
		case "history", "dialog", "popup", "download", "file-chooser":
			answers = true
		case "focus":
			// A click on anything inside a focusable wrapper focuses the wrapper.
			answers = !n.Contains(after.Node(action.Receiver))
		case "scroll", "mutation":
			// Any click takes the focus from a field, which frameworks mirror in its classes and its form's.
			answers = !habits.include(e, after) && (e.Name != "attribute" || !n.Contains(blurred)) && !after.HTML().Child("head").Contains(n)
		}
		if answers {
			types = append(types, e.Type)
		}
	}
	if slices.ContainsFunc(p.Requests(), func(r replay.Resource) bool {
		return r.Action == action.ID && r.StartWallMS <= after.WallMS && isCall(r) && !habits.endpoints[Endpoint(r)]
	}) {
		types = append(types, "request")
	}
	return types
}

// habits is what a page did while no input was being sent.
type habits struct {
	changes   map[change]bool
	endpoints map[string]bool
	// rebuilt holds the elements whose children are replaced, so that nothing under them is stable.
	rebuilt map[int32]bool
}

// change names an element by its id or, since a live table updates another cell each time, by its kind.
type change struct {
	node      int32
	like, how string
}

func changesOf(e replay.Event, s *replay.Snapshot) [2]change {
	n, how := s.Node(e.Node), e.Type+" "+e.Text
	class, _, _ := strings.Cut(n.Attr("class"), " ")
	return [2]change{{node: e.Node, how: how}, {node: replay.None, like: n.Parent().Tag() + ">" + n.Tag() + "." + class, how: how}}
}

func learnHabits(p *analyze.Pass, to replay.Action, s *replay.Snapshot) habits {
	h := habits{map[change]bool{}, map[string]bool{}, map[int32]bool{}}
	actions := p.Capture.Actions()
	unprompted := func(action int32) bool {
		return action >= 0 && int(action) < len(actions) && (actions[action].Kind == "idle" || actions[action].Kind == "wait")
	}
	for _, e := range p.Visit.Events() {
		// Counters and reveals that the hovers set off are still under way when the wheel turns.
		underWay := to.Kind == "wheel" && e.Type == "mutation" && e.Action >= 0 && e.Action < to.ID && slices.Contains([]string{"scroll", "unhover"}, actions[e.Action].Kind)
		if (!unprompted(e.Action) && !underWay) || (e.Type != "mutation" && e.Type != "scroll") {
			continue
		}
		for _, c := range changesOf(e, s) {
			h.changes[c] = true
		}
		if tag := s.Node(e.Node).Tag(); e.Name == "children" && tag != "body" && tag != "html" {
			h.rebuilt[e.Node] = true
		}
	}
	for _, r := range p.Requests() {
		h.endpoints[Endpoint(r)] = h.endpoints[Endpoint(r)] || unprompted(r.Action)
	}
	return h
}

func (h habits) include(e replay.Event, s *replay.Snapshot) bool {
	own, n := changesOf(e, s), s.Node(e.Node)
	if h.changes[own[0]] || h.changes[own[1]] {
		return true
	}
	if e.Type == "scroll" {
		return false
	}
	return n.Closest(func(above replay.Node) bool { return h.rebuilt[above.ID()] }).Exists() || (!n.Exists() && len(h.rebuilt) > 0)
}

func isCall(r replay.Resource) bool { return r.Type == "fetch" || r.Type == "xhr" }

// Endpoint is a request's method and address, without its query.
func Endpoint(r replay.Resource) string {
	address, _, _ := strings.Cut(r.URL, "?")
	return r.Method + " " + address
}

// Prompted reports whether a request went out within a second of a click or keystroke.
func Prompted(p *analyze.Pass, r replay.Resource) bool {
	const withinMS = 1000
	return slices.ContainsFunc(p.Visit.Actions(), func(a replay.Action) bool {
		return Activates(a) && a.ID <= r.Action && r.StartPageMS-a.PageMS <= withinMS
	})
}

// Shielded reports whether the page has cause to hold off input at s: something
// in view is aria-busy, or a request that input started is never answered.
func Shielded(p *analyze.Pass, s *replay.Snapshot) bool {
	for n := range s.Elements() {
		if n.Attr("aria-busy") == "true" && n.Box() != nil {
			return true
		}
	}
	return slices.ContainsFunc(p.Pending(s), func(r replay.Resource) bool { return math.IsNaN(r.EndWallMS) && Prompted(p, r) })
}

// Hears reports whether n has a listener for one of the event types.
func Hears(n replay.Node, types ...string) bool {
	return n.Exists() && slices.ContainsFunc(n.Listeners(), func(heard string) bool { return slices.Contains(types, heard) })
}
