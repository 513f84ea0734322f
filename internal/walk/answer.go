package walk

import (
	"slices"
	"strings"
)

// answer is all that a page did in reply to a step.
type answer struct {
	signals
	responses []*Change
	// moved is true when the address changed, and visible when the page did.
	moved, visible bool
	// closedMenu is true when a menu item only put its menu away, which is no response.
	closedMenu bool
	// workedLabel is true when the click only fell to the label around the control, which is no response either.
	workedLabel bool
	// unkept says how the click fell short of what the control promises, so that what it did change is no response.
	unkept Reason
	// stoppedMotion is true when something that ran steadily stood still.
	stoppedMotion bool
}

func (r *Recording) answerOf(step *Step, s signals, n noise) answer {
	before, after := &r.Views[step.Before], &r.Views[step.After]
	a := answer{signals: s, responses: r.responses(step, n)}
	a.moved = hasMoved(before.URL, after.URL, len(a.responses) > 0)
	a.closedMenu = r.onlyClosedMenu(step, a.responses) || r.linkOnlyClosedMenu(step, a.responses)
	a.workedLabel = r.Controls[step.Control].onlyWorkedLabel(a.responses)
	if a.closedMenu || a.workedLabel {
		a.responses = nil
	}
	if a.unkept = r.brokenPromise(step, a.responses); a.unkept != NoReason {
		a.responses, a.moved = nil, a.moved && a.unkept != ReasonNoSuchFragment
	}
	loadedAnother := step.NewDocument && (a.moved || fold(before.Text) != fold(after.Text))
	a.visible = len(a.responses) > 0 || loadedAnother
	a.stoppedMotion = step.Page != PageUsed && n.stopped(step, r.changesOf(step.ID, PhaseWatch))
	return a
}

// hasMoved reports whether a change of address led somewhere.
func hasMoved(before, after string, responded bool) bool {
	from, _ := splitBareHash(before)
	to, bare := splitBareHash(after)
	if bare && strings.HasPrefix(from, to+"#") {
		// A bare # that replaces an anchor has led nowhere. One that replaces a hash route may have.
		return responded && Route(from) != Route(to)
	}
	return from != to
}

// failedUntold reports whether a request failed and the user was shown nothing.
func (a *answer) failedUntold() bool {
	return len(a.injected)+len(a.refusals) > 0 && !a.visible && !a.announced
}

// effect classifies an answer that holds no error.
func (a *answer) effect(step *Step) (kind string, why cause) {
	switch {
	case a.moved:
		return Navigated, cause{}
	case a.visible && len(a.injected) > 0:
		return StateChanged, because(ReasonFailureShown)
	case a.visible || a.inBrowser.reason != NoReason:
		return StateChanged, a.inBrowser
	case len(a.requests) > 0 || step.NewDocument:
		return NetworkOnly, because(ReasonOnlyRequested)
	case a.stoppedMotion:
		return StateChanged, because(ReasonStoppedMotion)
	}
	return NoEffect, cause{}
}

// mayBeLeftOver reports whether an earlier step on the same page may be the cause of an effect or an error.
func (a *answer) mayBeLeftOver(step *Step, kind string) bool {
	if step.Page == PageFresh {
		return false
	}
	late := !a.moved && !a.prompt && !answeredPromptly(a.responses)
	// On a used page the message about a failure may be showing already, and a script may trip over leftovers.
	tripped := step.Page == PageUsed && kind == Error && len(a.faults) == 0
	return late || tripped
}

// A change this soon after the input is no timer left over from an earlier step.
const promptMS = 120

// answeredPromptly reports whether the input itself made a change, other than
// closing a popover, which a click on anything would do.
func answeredPromptly(responses []*Change) bool {
	prompt := filter(responses, func(c *Change) bool {
		// Setting a field's value mutates nothing, so it is seen late however early it was made.
		return c.Phase == PhaseWatch && (c.Is(TraitDirect) || c.FirstMS <= promptMS || c.Facet == FacetValue)
	})
	closed := slices.ContainsFunc(prompt, func(c *Change) bool { return c.Facet == FacetHidden && c.Is(TraitFloating) })
	return slices.ContainsFunc(prompt, func(c *Change) bool {
		if c.Facet == FacetShown || c.Facet == FacetText {
			return true
		}
		return !closed && (c.Is(TraitDirect) || c.Facet == FacetValue || c.Facet == FacetScroll)
	})
}

// responses returns the changes that are the page's answer to a step.
func (r *Recording) responses(step *Step, n noise) []*Change {
	control := &r.Controls[step.Control]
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
			return answersHover(c, control)
		case approach[c.Path+"|"+c.Name] && takesBack(c):
			return false
		case c.Facet == FacetValue && c.Relation == RelationSelf:
			return step.Kind == StepClick
		case scrolledToTop(c) && control.isPlaceholder():
			// Browsers scroll up for any link to a bare #.
			return leadsToTop(control)
		}
		return isResponse(c, control)
	})
	if step.Kind != StepClick && step.Kind != StepFill {
		return responses
	}
	return append(responses, filter(r.changesOf(step.ID, PhaseRelease), func(c *Change) bool {
		return isResidue(c) && !settling(c) && len(n.changes[changeKey(c)]) == 0
	})...)
}

// answersHover reports whether a change tells or offers more than the control's name does.
func answersHover(c *Change, control *Control) bool {
	if c.Facet == FacetShown && c.Is(TraitControl) {
		return newWords(c.After, control) > 0
	}
	return (c.Facet == FacetShown || c.Facet == FacetText) && newWords(c.After, control) >= 2
}

// takesBack reports whether a change to what the pointer's arrival had changed only undoes that.
func takesBack(c *Change) bool {
	return !stateName.MatchString(c.Name) && (c.Facet == FacetHidden || c.Facet == FacetAttribute)
}

func scrolledToTop(c *Change) bool {
	return c.Facet == FacetScroll && c.Path == "html" && c.After == "0,0"
}
