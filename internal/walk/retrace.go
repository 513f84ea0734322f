package walk

import (
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/safety"
)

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
	// Writes searches every event and request for each step, so those that cannot be writes go first.
	sifted := *r
	sifted.Events = filter(r.Events, func(e format.Event) bool { return e.Type == format.EventWrite || e.Type == format.EventStorage })
	sifted.Resources = filter(r.Resources, func(request format.Resource) bool { return request.Method != "GET" })
	writes := func(id int32) bool { return sifted.Writes(&r.Steps[id]) }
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

// MayOpenLayer reports whether a step showed controls and took nothing away, as the opening of a menu does.
func (r *Recording) MayOpenLayer(step *Step) bool {
	return r.StateID(step.Before) == r.StateID(step.After) && len(r.Revealed(step)) > 0 &&
		!slices.ContainsFunc(r.changesOf(step.ID, PhaseWatch), func(c *Change) bool { return c.Facet == FacetHidden })
}

// Toggles reports whether a click expanded or collapsed something, which a second click takes back.
func (r *Recording) Toggles(step *Step) bool {
	control := &r.Controls[step.Control]
	return step.Kind == StepClick && (control.Tag == "summary" || slices.ContainsFunc(r.changesOf(step.ID, PhaseWatch), func(c *Change) bool {
		return c.Relation == RelationSelf && c.Name == "aria-expanded"
	}))
}

// RenamedToggle plans a second click on a toggle that has taken another name, as Expand does Collapse.
func (p *Planner) RenamedToggle(step *Step) (Step, bool) {
	used, shown := &p.rec.Controls[step.Control], p.rec.ControlsOf(step.After)
	at := slices.IndexFunc(shown, func(c *Control) bool { return c.Path == used.Path && c.Role == used.Role && c.Href == used.Href })
	if at < 0 || shown[at].Kind() == used.Kind() || !p.rec.Toggles(step) {
		return Step{}, false
	}
	return p.harmlessClick(step, shown[at])
}

// "Close account" is no way out of a dialog, and nor is the Close of a row in it.
var (
	closerName = regexp.MustCompile(`^(close|dismiss)( (dialog|modal|menu|panel|drawer|popup|window))?$`)
	inRow      = regexp.MustCompile(`/(li|tr)[:/]`)
)

// Closer plans a click on the button that closes what a step opened.
func (p *Planner) Closer(opener *Step) (Step, bool) {
	closers := filter(p.rec.Revealed(opener), func(c *Control) bool {
		return !c.hasAddress() && !c.Is(TraitSubmit) && !inRow.MatchString(c.Path) && closerName.MatchString(safety.PlainWords(c.Name))
	})
	// A dialog often has a cross above and a button below. More than that is a list.
	if len(closers) == 0 || len(closers) > 2 {
		return Step{}, false
	}
	return p.harmlessClick(opener, closers[0])
}

// harmlessClick plans a plain click on the screen that follows a step, unless anything speaks against it.
func (p *Planner) harmlessClick(after *Step, control *Control) (Step, bool) {
	shown := p.rec.ControlsOf(after.After)
	click := p.plan(shown, control)
	click.State, click.Place, click.WindowMS = after.State, after.Place, after.WindowMS
	return click, click.Skipped == "" && click.Kind == StepClick && harmOf(shown, control) == safety.Harmless && !p.rec.Doubts(after)
}
