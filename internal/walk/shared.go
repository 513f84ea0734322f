package walk

import "slices"

// SharedKey is equal for navigation controls that are provably the same: one
// name, place, destination and set of listeners. It is "" for other controls.
func (c *Control) SharedKey() string {
	if c.isField() || c.Form != "" || (!c.Is(TraitLandmark) && !c.isRealLink()) {
		return ""
	}
	destination := c.Href
	if c.isPlaceholder() {
		destination = "#"
	}
	return c.Role + "|" + c.Name + "|" + c.Path + "|" + destination + "|" + c.Wiring
}

// hasAddress reports whether a control names where it leads.
func (c *Control) hasAddress() bool { return c.Href != "" && !c.isPlaceholder() }

func (c *Control) isRealLink() bool { return c.Role == "link" && c.hasAddress() }

// standIn returns an earlier try that makes this one needless, or None.
func (p *Planner) standIn(step *Step) int32 {
	control := &p.rec.Controls[step.Control]
	tries := filter(p.shared[control.SharedKey()], func(id int32) bool {
		return p.rec.Steps[id].State != step.State && (step.Kind != StepHover || p.rec.Steps[id].Kind == StepHover)
	})
	for _, id := range tries {
		tried := &p.rec.Steps[id]
		o := p.rec.Classify(tried)
		// Where a button leads may depend on where it is pressed, as with Next, until two states agree.
		agreed := slices.ContainsFunc(tries, func(other int32) bool { return other != id && p.sameResult(tried, &p.rec.Steps[other]) })
		if (agreed && p.rec.hasPartsOf(p.rec.Steps[step.Place].Before, tried)) || (o.Kind == Navigated && control.hasAddress()) {
			return id
		}
	}
	return None
}

// hasPartsOf reports whether a view has the elements that a step worked on in place, without which the same listener may do nothing.
func (r *Recording) hasPartsOf(view int32, step *Step) bool {
	had, has := r.Views[step.Before].IDs, r.Views[view].IDs
	return r.Classify(step).Kind == Navigated || !slices.ContainsFunc(r.responses(step, r.noiseAround(step)), func(c *Change) bool {
		return c.Is(TraitDirect) && c.Facet != FacetHidden && slices.Contains(had, c.Within) && !slices.Contains(has, c.Within)
	})
}

func (p *Planner) sameResult(a, b *Step) bool {
	r := p.rec
	stayed := func(s *Step) bool { return r.StateID(s.Before) == r.StateID(s.After) }
	if stayed(a) != stayed(b) || r.Classify(a).Kind != r.Classify(b).Kind {
		return false
	}
	return stayed(a) || r.StateID(a.After) == r.StateID(b.After)
}

// HasTwin reports whether a view of another state has the very link that a
// target is. Following it from there saves the way back to the target's place.
func (r *Recording) HasTwin(view int32, target *Target) bool {
	link, home := &r.Controls[target.Step.Control], target.Place.View
	leaves := func(view int32) bool { return Page(Route(link.Href)) != Page(Route(r.Views[view].URL)) }
	return target.Step.Kind == StepClick && link.isRealLink() &&
		r.StateID(view) != r.StateID(home) && leaves(view) && leaves(home) && r.Offers(view, link)
}

// Offers reports whether a view has provably the same navigation control.
func (r *Recording) Offers(view int32, control *Control) bool {
	key := control.SharedKey()
	return key != "" && slices.ContainsFunc(r.ControlsOf(view), func(c *Control) bool { return c.Path == control.Path && c.SharedKey() == key })
}

// Elsewhere reports whether a step used its control's twin in another state.
func (r *Recording) Elsewhere(step *Step) bool {
	home := r.Steps[step.Place].Before
	return step.Page == PageUsed && step.Neighbour == None && r.Name(step.Before) != r.Name(home) && !r.Resembles(step.Before, home)
}

// OnlyBrowses reports whether a step used a link or the navigation, and stored and sent nothing.
func (r *Recording) OnlyBrowses(step *Step) bool {
	control := &r.Controls[step.Control]
	return control.SharedKey() != "" && len(step.Fields) == 0 && !r.Writes(step)
}
