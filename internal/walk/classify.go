package walk

import (
	"slices"
	"strings"
)

// The five outcomes.
const (
	Navigated    = "navigated"
	StateChanged = "state-changed"
	NetworkOnly  = "network-only"
	NoEffect     = "no-effect"
	Error        = "error"
)

// Outcome is what a step did.
type Outcome struct {
	Kind string `json:"kind"`
	Note string `json:"note,omitempty"`
	// Benign marks a control that did nothing for a good reason.
	Benign           bool      `json:"benign,omitempty"`
	URLBefore        string    `json:"urlBefore"`
	URLAfter         string    `json:"urlAfter"`
	Network          []Request `json:"network"`
	ConsoleErrors    []string  `json:"consoleErrors"`
	HTTPErrors       []string  `json:"httpErrors"`
	InjectedFailures []string  `json:"injectedFailures,omitempty"`

	// Held marks a control whose write was kept from the server, so that its answer is unknown.
	Held bool `json:"held,omitempty"`
	// Unsure is set where an earlier step may be the cause, so only a fresh page can tell.
	Unsure bool `json:"-"`
	// Skip is set where the control lacked its input or its script, so that its silence proves nothing.
	Skip string `json:"-"`
	// ClosedMenu is set where the control put its own menu away and did nothing more.
	ClosedMenu bool `json:"-"`
}

// Works reports whether the control did something, without an error.
func (o *Outcome) Works() bool { return o.Kind != NoEffect && o.Kind != Error }

// Broken reports whether the outcome is a finding.
func (o *Outcome) Broken() bool { return !o.Works() && !o.Benign }

// A change this soon after the input is no timer left over from an earlier step.
const promptMS = 120

// Classify says what a step that was carried out did.
func (r *Recording) Classify(step *Step) Outcome {
	o := r.classify(step)
	if r.Elsewhere(step) {
		// A link's twin vouches for it only by arriving where both lead.
		o.Unsure = o.Kind != Navigated || Page(Route(o.URLAfter)) != Page(Route(r.Controls[step.Control].Href))
		o.URLBefore = r.Views[r.Steps[step.Place].Before].URL
	}
	return o
}

func (r *Recording) classify(step *Step) Outcome {
	n := r.noiseAround(step)
	s, held := r.signalsOf(step, n), r.holdingOf(step, n)
	if held.write != nil && step.Kind != StepHover {
		return r.classifyHeld(step, s, held)
	}
	o := r.classifyAnswer(step, s, n)
	if held.report != nil && step.Kind != StepHover {
		r.noteReport(&o, step, held.report)
	}
	return o
}

func (r *Recording) outcomeOf(step *Step, s signals) Outcome {
	return Outcome{
		URLBefore: r.Views[step.Before].URL, URLAfter: r.Views[step.After].URL,
		Network: append([]Request{}, s.requests...), InjectedFailures: s.injected,
		ConsoleErrors: append(append([]string{}, s.exceptions...), s.consoleErrors...),
		HTTPErrors:    append(append([]string{}, s.faults...), s.refusals...),
	}
}

// classifyAnswer judges a step by what the page did, when the page had all the answers that it waited for.
func (r *Recording) classifyAnswer(step *Step, s signals, n noise) Outcome {
	control := &r.Controls[step.Control]
	responses := r.responses(step, n)
	before, after := &r.Views[step.Before], &r.Views[step.After]
	from, _ := splitBareHash(before.URL)
	to, bare := splitBareHash(after.URL)
	// A bare # that replaces an anchor has led nowhere either.
	moved := from != to && (!bare || !strings.HasPrefix(from, to+"#") || Route(from) != Route(to) && len(responses) > 0)
	closedMenu := r.onlyClosedMenu(step, control, responses)
	if closedMenu {
		responses = nil
	}
	visible := len(responses) > 0 || step.NewDocument && (moved || fold(before.Text) != fold(after.Text))
	told := visible || s.announced

	o := r.outcomeOf(step, s)
	errs := slices.Concat(s.faults, s.exceptions)
	if step.NewDocument {
		// What the entry page does wrong on every load is reported once, as its health.
		known := r.Load().Errors
		errs = filter(errs, func(line string) bool { return !slices.Contains(known, line) })
	}
	switch {
	case step.Kind == StepHover:
		o.Kind = NoEffect
		if visible {
			o.Kind, o.Note = StateChanged, "answers to hover, not to a click"
		}
		return o
	case len(errs) > 0:
		o.Kind, o.Note = Error, errs[0]
	case len(s.injected)+len(s.refusals) > 0 && !told && r.failureShowing(step):
		o.Kind, o.Note = NetworkOnly, "the request failed again, and the screen already says so"
	case len(s.injected) > 0 && !told:
		o.Kind, o.Note = Error, "the request failed and nothing visible changed, so the failure was swallowed: "+s.injected[0]
	case len(s.refusals) > 0 && !told:
		o.Kind, o.Note = Error, s.refusals[0]+", and nothing visible changed"
	case moved:
		o.Kind = Navigated
	case visible && len(s.injected) > 0:
		o.Kind, o.Note = StateChanged, "showed the user something when the request failed"
	case visible || s.effect != "":
		o.Kind, o.Note = StateChanged, s.effect
	case len(s.requests) > 0 || step.NewDocument:
		o.Kind, o.Note = NetworkOnly, "fired a request but the visible state did not change"
	case step.Page != PageUsed && n.stopped(step, r.changesOf(step.ID, PhaseWatch)):
		o.Kind, o.Note = StateChanged, "stopped something that was changing by itself"
	default:
		o.Kind = NoEffect
		r.explainSilence(&o, step, control, s)
		if o.ClosedMenu = closedMenu; closedMenu && !o.Benign {
			o.Note = "its menu closed, and nothing else happened"
		}
		o.Unsure = step.Page == PageUsed && !o.Benign
		return o
	}
	if step.Page != PageFresh {
		// On a used page the message about a failure may be showing already, and a script may trip over leftovers.
		o.Unsure = !moved && !s.prompt && !answeredPromptly(responses) || step.Page == PageUsed && o.Kind == Error && len(s.faults) == 0
	}
	return o
}

// responses returns the changes that are the page's answer to a step.
func (r *Recording) responses(step *Step, n noise) []*Change {
	control := &r.Controls[step.Control]
	_, placeholder := splitBareHash(control.Href)
	approach := map[string]bool{}
	for _, c := range r.changesOf(step.ID, PhaseApproach) {
		approach[c.Path+"|"+c.Name] = true
	}
	settling := r.settling(step)
	responses := filter(r.changesOf(step.ID, PhaseWatch), func(c *Change) bool {
		switch {
		case n.explains(c), settling(c):
			return false
		case step.Kind == StepHover:
			return (c.Facet == FacetShown || c.Facet == FacetText) &&
				(newWords(c.After, control) >= 2 || c.Facet == FacetShown && c.Is(TraitControl) && newWords(c.After, control) > 0)
		case approach[c.Path+"|"+c.Name] && !stateName.MatchString(c.Name) && (c.Facet == FacetHidden || c.Facet == FacetAttribute):
			// The click took back what the pointer's arrival did.
			return false
		case c.Facet == FacetValue && c.Relation == RelationSelf:
			return step.Kind == StepClick
		case c.Facet == FacetScroll && placeholder && c.Path == "html" && c.After == "0,0":
			// Browsers scroll up for any link to a bare #.
			return leadsToTop(control)
		}
		return isResponse(c, control)
	})
	if step.Kind == StepClick || step.Kind == StepFill {
		responses = append(responses, filter(r.changesOf(step.ID, PhaseRelease), func(c *Change) bool {
			return isResidue(c) && !settling(c) && len(n.changes[changeKey(c)]) == 0
		})...)
	}
	return responses
}

// answeredPromptly reports whether the input itself made a change, other than
// closing a popover, which a click on anything would do.
func answeredPromptly(responses []*Change) bool {
	prompt := filter(responses, func(c *Change) bool {
		// Setting a field's value mutates nothing, so it is seen late however early it was made.
		return c.Phase == PhaseWatch && (c.Is(TraitDirect) || c.FirstMS <= promptMS || c.Facet == FacetValue)
	})
	closed := slices.ContainsFunc(prompt, func(c *Change) bool { return c.Facet == FacetHidden && c.Is(TraitFloating) })
	return slices.ContainsFunc(prompt, func(c *Change) bool {
		return c.Facet == FacetShown || c.Facet == FacetText || !closed && (c.Is(TraitDirect) || c.Facet == FacetValue || c.Facet == FacetScroll)
	})
}

// Conclude picks, from the tries of one control, the one that decides. It
// returns nil when none of them does.
func (r *Recording) Conclude(tries []int32) (*Step, Outcome) {
	var decisive *Step
	var verdict Outcome
	best := 0
	for _, id := range tries {
		step := &r.Steps[id]
		if !step.Done() {
			continue
		}
		if o := r.Classify(step); weight(step, &o) > best {
			decisive, verdict, best = step, o, weight(step, &o)
		}
	}
	return decisive, verdict
}

// weight ranks tries: any effect beats none, and one that the recorded path reproduces beats one that it may not.
func weight(step *Step, o *Outcome) int {
	switch {
	case o.Unsure, step.Primer != None && !o.Works(), step.Kind == StepHover && !o.Works():
		return 0
	case o.Kind == NoEffect:
		return 1
	case step.Page == PageUsed:
		return 2
	}
	return 3
}
