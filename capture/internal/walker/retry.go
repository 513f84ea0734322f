package walker

import "github.com/pagereel/pagereel/internal/walk"

// walk tries a control until there is a try that can be trusted.
func (d *driver) walk(target *walk.Target) error {
	step, outcome, err := d.tryHereOrAfresh(target)
	if err != nil || !d.deservesOtherInput(target, step, outcome) {
		return err
	}
	switch step.Kind {
	case walk.StepClick:
		return d.tryHover(target, outcome.LeftMark)
	case walk.StepSelect:
		if !outcome.Benign {
			return d.tryNextOption(target, step)
		}
	}
	return nil
}

// silent reports whether a step has shown nothing so far.
func silent(outcome walk.Outcome) bool { return outcome.Kind == walk.NoEffect }

// tryHereOrAfresh saves a load where the page that is showing will do.
func (d *driver) tryHereOrAfresh(target *walk.Target) (*walk.Step, walk.Outcome, error) {
	stayed, err := d.stay(target)
	if err != nil {
		return nil, walk.Outcome{}, err
	}
	if stayed {
		step, outcome, err := d.try(target, target.Step)
		if err != nil || !d.needsFreshPage(target, step, outcome) {
			return step, outcome, err
		}
	}
	return d.tryAfresh(target, target.Step)
}

// needsFreshPage judges a try that was made without a load.
func (d *driver) needsFreshPage(target *walk.Target, step *walk.Step, outcome walk.Outcome) bool {
	switch {
	case step.Page == walk.PageFresh:
		return false
	case !step.Done():
		return step.Skipped == walk.SkipNotReached || step.Page == walk.PageUsed
	case outcome.Unsure:
		return true
	}
	// The path to a new state or menu must hold every step that it takes.
	retraceable := d.rec.Retraceable(step, outcome) && (outcome.Kind != walk.Navigated || !d.at.boldlyUndone)
	return !retraceable && d.planner.Beyond(target.Place, step) != nil
}

// deservesOtherInput reports whether a control that was silent may answer to some other input.
func (d *driver) deservesOtherInput(target *walk.Target, step *walk.Step, outcome walk.Outcome) bool {
	if !step.Done() || !silent(outcome) || outcome.Skip != "" {
		return false
	}
	// Its menu is gone, or would go as the pointer left.
	if outcome.ClosedMenu || d.underPointer(target.Place) {
		return false
	}
	return !outcome.Benign || step.Page != walk.PageUsed
}

// tryHover needs a fresh page where the click has left its mark on this one.
func (d *driver) tryHover(target *walk.Target, afresh bool) error {
	try := d.try
	if afresh {
		try = d.tryAfresh
	}
	plan := target.Step
	plan.Kind = walk.StepHover
	if _, outcome, err := try(target, plan); err != nil || !silent(outcome) {
		return err
	}
	if err := d.park(); err != nil {
		return err
	}
	if err := d.waitUntilStill(releaseMS); err != nil {
		return err
	}
	return d.look()
}

// tryNextOption is for a select, where one option may rightly show what is showing already, as a sort by the default order does.
func (d *driver) tryNextOption(target *walk.Target, tried *walk.Step) error {
	plan := target.Step
	plan.Option = d.planner.NextOption(&d.rec.Controls[tried.Control], tried.Option)
	if plan.Option == walk.None {
		return nil
	}
	_, _, err := d.tryAfresh(target, plan)
	return err
}

// retryAfterNeighbours gives a control that listens and did nothing another chance, after a neighbour has changed the page.
func (d *driver) retryAfterNeighbours(target *walk.Target, tried []*walk.Target) error {
	control := &d.rec.Controls[target.Step.Control]
	listens := len(control.Listeners) > 0 || (control.Wiring != "" && control.Role == "button")
	if !listens {
		return nil
	}
	if step, outcome := d.rec.Conclude(target.Tries); step == nil || !silent(outcome) || outcome.Benign || outcome.ClosedMenu {
		return nil
	}
	for _, neighbour := range d.planner.Neighbours(target, tried) {
		plan := target.Step
		plan.Neighbour = neighbour
		step, outcome, err := d.tryAfresh(target, plan)
		if err != nil {
			return err
		}
		if step.Done() && outcome.Works() && !outcome.Unsure {
			break
		}
	}
	return nil
}

// tryAfresh tries a control in a page that is loaded for it.
func (d *driver) tryAfresh(target *walk.Target, plan walk.Step) (*walk.Step, walk.Outcome, error) {
	why, err := d.reenter(target.Place)
	if err == nil && why == "" && plan.Neighbour != walk.None {
		d.at.page = walk.PageUsed
		why, err = d.repeat(plan.Neighbour)
	}
	if err != nil {
		return nil, walk.Outcome{}, err
	}
	if why != "" {
		plan.Skipped, plan.Detail = walk.SkipNotReached, why
		if view, strayed := d.ways.strayedTo[target.Place]; strayed {
			plan.StrayedTo = view
		}
		return d.addTry(target, plan), walk.Outcome{}, nil
	}
	return d.try(target, plan)
}
