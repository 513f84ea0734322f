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

// Finding is a control that does not work.
type Finding struct {
	// ID is the same for one control and outcome in every run and every output.
	ID string `json:"id"`
	// Severity is the outcome: no-effect or error.
	Severity string `json:"severity"`
	Control  string `json:"control"`
	// State is the route, and Node the id of the state.
	State    string `json:"state"`
	Detail   string `json:"detail"`
	Node     string `json:"node"`
	URL      string `json:"url"`
	Selector string `json:"selector"`
	// Steps reproduce it from the entry page.
	Steps []Step `json:"steps"`
	// AlsoIn lists the other states in which the same control fails in the same way.
	AlsoIn []string `json:"alsoIn,omitempty"`
	Edge   *Edge    `json:"-"`
}

// Findings lists the broken controls, each once.
func (g *Graph) Findings() []Finding {
	findings, index := []Finding{}, map[string]int{}
	if g.Load.TurnedAway {
		// These would be faults of a page that nobody asked for.
		return findings
	}
	for _, edge := range g.Edges {
		if !edge.Outcome.Broken() {
			continue
		}
		key := g.sameness(edge.From, &edge.Action) + edge.Outcome.Kind
		if i, known := index[key]; known {
			findings[i].AlsoIn = append(findings[i].AlsoIn, edge.From)
		} else if edge.InferredFrom == "" {
			index[key] = len(findings)
			findings = append(findings, Finding{
				Severity: edge.Outcome.Kind, Control: edge.Action.Describe(), State: g.route(edge.From), Detail: edge.Outcome.Note,
				Node: edge.From, URL: g.Nodes[edge.From].URL, Selector: edge.Action.Selector.Value, Steps: g.Steps(edge), Edge: edge,
			})
		}
	}
	identify(findings)
	return findings
}

// identify gives each finding its id. The selector, which changes with the
// layout, only tells apart controls of one name on one route.
func identify(findings []Finding) {
	taken := map[string]bool{}
	for i := range findings {
		f := &findings[i]
		key := f.Severity + "\x00" + f.State + "\x00" + f.Control
		if taken[key] {
			key += "\x00" + f.Selector
		}
		taken[key], f.ID = true, fmt.Sprintf("%.6x", sha256.Sum256([]byte(key)))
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
