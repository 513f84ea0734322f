package graph

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/walk"
)

// Step is one entry of a steps file.
type Step map[string]any

// BrokenControl is an edge whose outcome is no-effect or error.
type BrokenControl struct {
	*Edge
	// ID is the same for one control and outcome in every run.
	ID string
	// State is where it was tried, and AlsoIn lists the other states in which it fails in the same way.
	State  *Node
	AlsoIn []string
}

// Path leads from the entry page through the control.
func (b *BrokenControl) Path() []Action {
	return slices.Concat(b.State.Path, b.Menu, []Action{b.Action})
}

// Route is the route of its state.
func (b *BrokenControl) Route() string { return b.State.Fingerprint.Route }

// BrokenControls lists the controls that do not work, each once.
func (g *Graph) BrokenControls() (broken []*BrokenControl) {
	if g.Load.TurnedAway {
		// These would be faults of a page that nobody asked for.
		return nil
	}
	first := map[string]*BrokenControl{}
	for _, edge := range g.Edges {
		if !edge.Outcome.Broken() || g.coverIsReported(edge) {
			continue
		}
		key := g.sameness(edge.From, &edge.Action) + edge.Outcome.Kind
		if control := first[key]; control != nil {
			control.AlsoIn = append(control.AlsoIn, edge.From)
		} else if edge.InferredFrom == "" {
			first[key] = &BrokenControl{Edge: edge, State: g.Nodes[edge.From]}
			broken = append(broken, first[key])
		}
	}
	identify(broken)
	return broken
}

// coverIsReported reports whether a visual check already tells of what kept a press from its control.
func (g *Graph) coverIsReported(edge *Edge) bool {
	return edge.Outcome.Reason == walk.ReasonObstructed && slices.ContainsFunc(g.Visual, func(v Visual) bool {
		sameControl := v.Kind == "control-covered" && v.Selector == edge.Action.Selector.Value
		return v.Node == edge.From && (sameControl || v.Kind == "click-blocked" || v.Kind == "pointer-events-leak")
	})
}

// identify gives each control its id. The selector, which changes with the
// layout, only tells apart controls of one name on one route.
func identify(broken []*BrokenControl) {
	taken := map[string]bool{}
	for _, control := range broken {
		key := control.Outcome.Kind + "\x00" + control.Route() + "\x00" + control.Action.Describe()
		if taken[key] {
			key += "\x00" + control.Action.Selector.Value
		}
		taken[key], control.ID = true, fmt.Sprintf("%.6x", sha256.Sum256([]byte(key)))
	}
}

// sameness is equal for one control seen in several states.
func (g *Graph) sameness(state string, action *Action) string {
	if action.Shared != "" {
		return action.Shared
	}
	return walk.Page(g.route(state)) + "|" + action.Selector.Label + "|" + action.Selector.Value
}

// Describe names the control and what was done to it.
func (a *Action) Describe() string {
	switch a.Kind {
	case walk.StepSelect:
		return fmt.Sprintf("%s set to %q", a.Selector.Label, a.Value)
	case walk.StepFill:
		return fmt.Sprintf("%s (form filled: %d field(s))", a.Selector.Label, len(a.Filled))
	case walk.StepEnter:
		return a.Selector.Label + " (typed, then Enter)"
	}
	return a.Selector.Label
}

// Steps returns the steps that lead from the entry page through an edge.
func (g *Graph) Steps(edge *Edge) []Step {
	return script(slices.Concat(g.Nodes[edge.From].Path, edge.Menu, []Action{edge.Action}))
}

func script(actions []Action) []Step {
	steps := []Step{}
	for _, action := range actions {
		for _, field := range action.Filled {
			steps = append(steps, inputStep(field.Input, field.Selector, field.Value))
		}
		switch css := action.Selector.css(); action.Kind {
		case walk.StepEnter:
			steps = append(steps, Step{"press": "Enter"})
		case walk.StepSelect, walk.StepHover:
			steps = append(steps, inputStep(action.Kind, css, action.Option))
		default:
			steps = append(steps, Step{"click": css})
		}
	}
	return steps
}

func inputStep(input, selector, value string) Step {
	switch input {
	case "type":
		return Step{input: selector, "text": value}
	case "select":
		return Step{input: selector, "value": value}
	}
	return Step{input: selector}
}

// css returns the selector for a steps file. clickgraph's role-and-name form has no CSS, so it names the control.
func (s Selector) css() string {
	if s.Strategy == "role-name" {
		_, name, _ := strings.Cut(s.Value, "|")
		return "text=" + name
	}
	return s.Value
}
