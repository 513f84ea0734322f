package textinvisible

import (
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/replay"
)

var pseudoClasses = map[string]string{"hover": ":hover", "focus": ":focus-visible"}

// controlInState returns the hovered or focused control that holds n, and which of the two it is.
func controlInState(n replay.Node) (replay.Node, string) {
	for above := range n.Lineage() {
		switch {
		case above.Is("hover") && analyze.Interactive(above):
			return above, "hover"
		case above.Is("focus-visible") && analyze.Interactive(above):
			return above, "focus"
		}
	}
	return replay.Node{}, ""
}

// textsInState returns the text elements of the controls that s was taken for.
func textsInState(p *analyze.Pass, s *replay.Snapshot) (texts []replay.Node) {
	const maxPerControl = 5
	controls := []replay.Node{s.Node(s.Focused)}
	if actions := p.Capture.Actions(); s.Action >= 0 && int(s.Action) < len(actions) {
		if aimed := s.Node(actions[s.Action].Node); aimed != controls[0] {
			controls = append(controls, aimed)
		}
	}
	for _, control := range controls {
		if _, state := controlInState(control); state == "" {
			continue
		}
		for i, count := control.Index(), 0; i < control.End() && count < maxPerControl; i++ {
			if n := s.At(i); n.IsElement() && prose.Sampled(p, n) {
				texts, count = append(texts, n), count+1
			}
		}
	}
	return texts
}

// state names the state that makes n's text vanish; "" when it is as bad at rest.
func (j judge) state(n replay.Node) string {
	_, state := controlInState(n)
	if state == "" {
		return ""
	}
	rest := restingTwin(j.Pass, n)
	if c, reason := j.Contrast(rest, j.limit); reason == "" {
		if c.Ratio < j.limit {
			return ""
		}
		return state
	}
	// It was never measured at rest, so the state is to blame if it changed a colour.
	for above := range n.Lineage() {
		if was := rest.Snapshot(); rest.Exists() {
			if twin := was.Node(above.ID()); twin.Style("color") != above.Style("color") || twin.Style("background-color") != above.Style("background-color") {
				return state
			}
		}
	}
	return ""
}

// restingTwin returns n in a snapshot where it is neither hovered nor focused:
// the latest before n's in which it was sampled, or else any.
func restingTwin(p *analyze.Pass, n replay.Node) (twin replay.Node) {
	sampled := false
	for _, s := range p.Snapshots {
		if sampled && s.ID > n.Snapshot().ID {
			break
		}
		other := s.Node(n.ID())
		if _, state := controlInState(other); state != "" || other.Box() == nil {
			continue
		}
		if hasHits := p.TextHits(other) != nil; hasHits || !sampled {
			twin, sampled = other, hasHits
		}
	}
	return twin
}
