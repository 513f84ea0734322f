package walk

import "slices"

// Retraceable reports whether a step can be part of a path. One on a used page may owe its result to earlier
// steps, unless they stored and sent nothing, and it navigated or the page had been put back as it was.
func (r *Recording) Retraceable(step *Step, outcome Outcome) bool {
	switch {
	case step.Page != PageUsed:
		return true
	case r.followsWrite(step):
		return false
	case outcome.Kind == Navigated:
		return true
	}
	place := r.Steps[step.Place].Before
	return r.Structure(step.Before) == r.Structure(place) && r.Views[step.Before].Text == r.Views[place].Text &&
		slices.EqualFunc(r.ControlsOf(step.Before), r.ControlsOf(place), func(a, b *Control) bool { return slices.Equal(a.Traits, b.Traits) })
}

// followsWrite reports whether something was stored or sent between the latest load and a step.
func (r *Recording) followsWrite(step *Step) bool {
	writes := func(id int32) bool { return r.Writes(&r.Steps[id]) }
	for _, earlier := range slices.Backward(r.Steps[:step.ID]) {
		if !earlier.Done() || earlier.Control == None {
			continue
		}
		if writes(earlier.ID) || slices.ContainsFunc(earlier.Via, writes) {
			return true
		}
		if earlier.Page == PageFresh {
			break
		}
	}
	return false
}

// OpensLayer reports whether a step showed a dialog or a menu, which Escape may close.
func (r *Recording) OpensLayer(step *Step) bool {
	return slices.ContainsFunc(r.changesOf(step.ID, PhaseWatch), func(c *Change) bool {
		return c.Facet == FacetShown && (c.Is(TraitDialog) || (c.Is(TraitFloating) && c.Is(TraitControl)))
	})
}

// Toggles reports whether a click expanded or collapsed something, which a second click takes back.
func (r *Recording) Toggles(step *Step) bool {
	control := &r.Controls[step.Control]
	return step.Kind == StepClick && (control.Tag == "summary" || slices.ContainsFunc(r.changesOf(step.ID, PhaseWatch), func(c *Change) bool {
		return c.Relation == RelationSelf && c.Name == "aria-expanded"
	}))
}
