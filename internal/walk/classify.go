package walk

import (
	"slices"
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
	// Reason is the code for Note, which is for people alone.
	Reason Reason `json:"-"`
	Note   string `json:"note,omitempty"`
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
	// LeftMark is set where a click that counts as silent still changed the page, as by flipping the field of the label around it.
	LeftMark bool `json:"-"`
}

// Works reports whether the control did something, without an error.
func (o *Outcome) Works() bool { return o.Kind != NoEffect && o.Kind != Error }

// Broken reports whether the outcome is a finding.
func (o *Outcome) Broken() bool { return !o.Works() && !o.Benign }

// Classify says what a step that was carried out did, by that step alone.
func (r *Recording) Classify(step *Step) Outcome { return r.Judge(step, Hindsight{}) }

// Judge says what a step that was carried out did, by all that is known of its control.
func (r *Recording) Judge(step *Step, known Hindsight) Outcome {
	n := r.noiseAround(step)
	s, held := r.signalsOf(step, n), r.holdingOf(step, n)
	var o Outcome
	switch {
	case step.Kind == StepHover:
		o = r.classifyHover(step, r.answerOf(step, s, n))
	case held.write != nil:
		o = r.classifyHeld(step, s, held)
	default:
		o = r.classifyAnswer(step, r.answerOf(step, s, n), known)
		if held.report != nil {
			r.noteReport(&o, step, held.report)
		}
	}
	if r.Elsewhere(step) {
		// A link's twin vouches for it only by arriving where both lead.
		o.Unsure = o.Kind != Navigated || Page(Route(o.URLAfter)) != Page(Route(r.Controls[step.Control].Href))
		o.URLBefore = r.Views[r.Steps[step.Place].Before].URL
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

func (r *Recording) classifyHover(step *Step, a answer) Outcome {
	o := r.outcomeOf(step, a.signals)
	o.Kind = NoEffect
	if a.visible {
		o.set(StateChanged, because(ReasonAnswersHover))
	}
	return o
}

// classifyAnswer judges a step by what the page did, when the page had all the answers that it waited for.
func (r *Recording) classifyAnswer(step *Step, a answer, known Hindsight) Outcome {
	o := r.outcomeOf(step, a.signals)
	if errs := r.errorsOf(step, a.signals); len(errs) > 0 {
		o.fail(errs[0])
	} else if a.failedUntold() {
		o.set(r.untoldFailure(step, a.signals))
	} else {
		o.set(a.effect(step))
	}
	if o.Kind != NoEffect {
		o.Unsure = a.mayBeLeftOver(step, o.Kind)
		return o
	}
	quiet := silence{
		rec: r, step: step, control: &r.Controls[step.Control], screen: r.ControlsOf(r.Steps[step.Place].Before),
		Hindsight: known, closedMenu: a.closedMenu, workedLabel: a.workedLabel, busyCanvas: a.busyCanvas, unkept: a.unkept,
	}
	why, fault := quiet.judge()
	o.set(NoEffect, why)
	o.Benign, o.ClosedMenu, o.LeftMark = !fault, a.closedMenu, a.workedLabel || a.unkept != NoReason
	o.Unsure = fault && step.Page == PageUsed
	return o
}

// errorsOf returns what went wrong in a step, whatever the user saw of it.
func (r *Recording) errorsOf(step *Step, s signals) []string {
	errs := slices.Concat(s.faults, s.exceptions)
	if !step.NewDocument {
		return errs
	}
	// What the entry page does wrong on every load is reported once, as its health.
	known := r.Load().Errors
	return filter(errs, func(line string) bool { return !slices.Contains(known, line) })
}

// untoldFailure judges a request that failed with nothing visible after it.
func (r *Recording) untoldFailure(step *Step, s signals) (kind string, why cause) {
	switch {
	case r.failureShowing(step):
		return NetworkOnly, because(ReasonFailedAgain)
	case len(s.injected) > 0:
		return Error, cause{ReasonFailureSwallowed, s.injected[0]}
	}
	return Error, cause{ReasonRefusedUnseen, s.refusals[0]}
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
	case o.Unsure, step.Neighbour != None && !o.Works(), step.Kind == StepHover && !o.Works():
		return 0
	case o.Kind == NoEffect:
		return 1
	case step.Page == PageUsed:
		return 2
	}
	return 3
}
