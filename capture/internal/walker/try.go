package walker

import (
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/walk"
)

// A handler that runs this long is stopped, so that the rest of the app can still be walked.
const handlerLimit = 10 * time.Second

// walk tries a control until there is a try that can be trusted.
func (d *driver) walk(target *walk.Target) error {
	stayed, err := d.stay(target)
	if err != nil {
		return err
	}
	step, outcome := &target.Step, walk.Outcome{}
	if stayed {
		if step, outcome, err = d.try(target, target.Step); err != nil {
			return err
		}
	}
	if !stayed || d.needsFreshPage(target, step, outcome) {
		if step, outcome, err = d.tryAfresh(target, target.Step); err != nil {
			return err
		}
	}
	if !step.Done() || !silent(outcome) || outcome.Skip != "" || d.underPointer(target.Place) || outcome.ClosedMenu || outcome.Benign && step.Page == walk.PageUsed {
		return nil
	}
	again := target.Step
	switch step.Kind {
	case walk.StepClick:
		again.Kind = walk.StepHover
		if _, outcome, err = d.try(target, again); err == nil && silent(outcome) {
			err = errors.Join(d.park(), d.playOut(sliceMS), d.look(false))
		}
	case walk.StepSelect:
		// One option may rightly show what is showing already, as a sort by the default order does.
		if again.Option = d.planner.NextOption(&d.rec.Controls[step.Control], step.Option); again.Option != walk.None && !outcome.Benign {
			_, _, err = d.tryAfresh(target, again)
		}
	}
	return err
}

// needsFreshPage judges a try that was made without a load.
func (d *driver) needsFreshPage(target *walk.Target, step *walk.Step, outcome walk.Outcome) bool {
	switch {
	case step.Page == walk.PageFresh:
		return false
	case !step.Done():
		return step.Skipped == walk.SkipNotReached || step.Page == walk.PageUsed
	}
	// The path to a new state or menu must hold every step that it takes.
	return outcome.Unsure || !d.rec.Retraceable(step, outcome) && d.planner.Beyond(target.Place, step) != nil
}

// prime gives a control that listens and did nothing another chance, after a neighbour has changed the page.
func (d *driver) prime(target *walk.Target, tried []*walk.Target) error {
	control := &d.rec.Controls[target.Step.Control]
	if len(control.Listeners) == 0 && (control.Wiring == "" || control.Role != "button") {
		return nil
	}
	if step, outcome := d.rec.Conclude(target.Tries); step == nil || !silent(outcome) || outcome.Benign || outcome.ClosedMenu {
		return nil
	}
	for _, primer := range d.planner.Primers(target, tried) {
		plan := target.Step
		plan.Primer = primer
		if step, outcome, err := d.tryAfresh(target, plan); err != nil || step.Done() && outcome.Works() && !outcome.Unsure {
			return err
		}
	}
	return nil
}

func (d *driver) tryAfresh(target *walk.Target, plan walk.Step) (*walk.Step, walk.Outcome, error) {
	why, err := d.reenter(target.Place)
	if err == nil && why == "" && plan.Primer != walk.None {
		d.page = walk.PageUsed
		why, err = d.repeat(plan.Primer)
	}
	if err != nil {
		return nil, walk.Outcome{}, err
	}
	if why != "" {
		plan.Skipped, plan.Detail = walk.SkipNotReached, why
		return d.record(target, plan), walk.Outcome{}, nil
	}
	return d.try(target, plan)
}

func (d *driver) record(target *walk.Target, step walk.Step, changes ...walk.Change) *walk.Step {
	id := d.rec.AddStep(step, changes...)
	target.Tries = append(target.Tries, id)
	return &d.rec.Steps[id]
}

// try gives one input to a control on the page as it stands, and records what follows.
func (d *driver) try(target *walk.Target, plan walk.Step) (*walk.Step, walk.Outcome, error) {
	plan.Page, plan.Before = d.page, d.view
	document := d.Documents()
	at, approach, err := d.setUp(&plan)
	if errors.Is(err, chrome.ErrNavigated) {
		plan.Skipped, plan.Detail, d.place, err = walk.SkipNotReached, "the page moved on by itself", nil, d.look(false)
	}
	if err != nil {
		return nil, walk.Outcome{}, err
	}
	if at.Scrolled || len(plan.Fields) > 0 {
		d.page = walk.PageUsed
	}
	if plan.Skipped != "" {
		return d.record(target, plan), walk.Outcome{}, nil
	}
	start := d.Log.Now()
	if err := d.input(&plan, at); err != nil {
		return nil, walk.Outcome{}, err
	}
	plan.WaitAction = d.begin("wait", "", "")
	plan.LastAction, plan.After = plan.WaitAction, plan.Before
	step := d.record(target, plan, approach...)
	outcome, err := d.watch(step, document, start, d.playOut(d.window()))
	if err == nil && !outcome.Held && (silent(outcome) || outcome.Kind == walk.Error) && step.Page != walk.PageUsed && step.Kind != walk.StepHover {
		outcome, err = d.watch(step, document, start, errors.Join(d.Clock.Pass(realGraceMS, clock.Real), d.rest(silenceMS-watchMS)))
	}
	if err == nil && silent(outcome) && !outcome.ClosedMenu && step.Kind != walk.StepHover && !d.underPointer(target.Place) {
		outcome, err = d.release(step)
	}
	if err == nil && d.rec.HoldsWrite(step) {
		if outcome, err = d.leaveHeld(step); err == nil {
			return step, outcome, nil
		}
	}
	if err != nil {
		step.Skipped, step.Detail = walk.SkipNotReached, "the walk ended while trying it"
		return nil, outcome, err
	}
	if silent(outcome) && d.Stalled() {
		step.Skipped, step.Detail = walk.SkipNotReached, "the browser had stopped drawing the page"
	}
	if !silent(outcome) {
		d.leaveTrail(step)
	}
	if d.behind = nil; !step.NewDocument && outcome.Kind == walk.Navigated {
		if wentBack, err := d.probe.WentBack(); err == nil {
			d.clockStopped = wentBack
			if !d.rec.Elsewhere(step) {
				d.behind = target.Place
			}
		}
	}
	if !silent(outcome) || outcome.ClosedMenu || step.Kind != walk.StepClick && step.Kind != walk.StepHover {
		d.page = walk.PageUsed
	} else if d.page == walk.PageFresh {
		d.page = walk.PageUntouched
	}
	return step, outcome, d.probe.Unwatch()
}

// leaveHeld puts aside the screen that follows a held write. A link's
// destination still counts, as a load of its address shows it.
func (d *driver) leaveHeld(step *walk.Step) (walk.Outcome, error) {
	arrived, address := d.rec.Arrived(step), d.rec.Views[step.After].URL
	d.place, d.behind, d.page, d.strayed = nil, nil, walk.PageUsed, true
	step.After = step.Before
	err := d.probe.Unwatch()
	if err == nil && arrived {
		var why string
		if why, err = d.load(address); err == nil && why == "" {
			err = d.awaitStill()
		}
		if err == nil && why == "" && !d.Holding() && walk.SameAddress(d.rec.Views[d.view].URL, address) {
			step.After, step.NewDocument = d.view, true
		}
	}
	return d.rec.Classify(step), err
}

// setUp does all that comes before the input, and starts the watch.
func (d *driver) setUp(step *walk.Step) (at probe.Sighting, approach []walk.Change, err error) {
	if at, err = d.prepare(step); err != nil || step.Skipped != "" {
		return at, nil, err
	}
	from := probe.AtRest
	if step.Kind == walk.StepClick || step.Kind == walk.StepFill {
		from = probe.Approached
	}
	if err := d.approach(step, at); err != nil {
		return at, nil, err
	}
	approach, err = d.probe.Watch(from)
	return at, approach, err
}

// prepare fills in a step's fields and finds its control, or marks the step as skipped.
func (d *driver) prepare(step *walk.Step) (probe.Sighting, error) {
	for _, id := range step.Fields {
		if id == step.Control {
			continue
		}
		at, err := d.aimAt(&d.rec.Controls[id])
		if err == nil && at.Found {
			err = d.fill(&d.rec.Controls[id])
		}
		if err != nil {
			return at, err
		}
	}
	if step.Kind == walk.StepFill {
		// What the typing sets off must not vouch for the button.
		if err := d.rest(d.window()); err != nil {
			return probe.Sighting{}, err
		}
	}
	at, err := d.aimAt(&d.rec.Controls[step.Control])
	switch step.ScrollY = at.ScrollY; {
	case !at.Found:
		step.Skipped, step.Detail = walk.SkipNotReached, "it was not on the screen when the walk came back for it"
	case at.Disabled:
		step.Skipped, step.Detail = walk.SkipDisabled, "it was disabled when its turn came"
	case at.Refused && step.Kind != walk.StepHover:
		step.Skipped, step.Detail = walk.SkipNeedsInput, "the browser refuses the form with the values that the walk has for it; declare them with --field"
	case !at.Reachable:
		step.Skipped, step.Detail = walk.SkipCovered, "a click cannot reach it: something lies over it, or it ignores the pointer"
	}
	return at, err
}

// fill gives the probe's target the value that the settings have for a field.
func (d *driver) fill(field *walk.Control) error {
	value, _ := walk.ValueFor(&d.rec.Settings, field)
	logged := value
	if field.IsSecret() {
		d.Scrubber.AddPassword(value)
		logged = ""
	}
	d.begin("type", field.Selector, logged)
	if mustType, err := d.probe.Prepare(value); err != nil || !mustType {
		return err
	}
	// Some pages listen for keys and not for input.
	return errors.Join(d.InsertText(value), d.Press("End"))
}

func (d *driver) approach(step *walk.Step, at probe.Sighting) error {
	if step.Kind != walk.StepClick && step.Kind != walk.StepFill {
		return nil
	}
	d.begin("hover", d.rec.Controls[step.Control].Selector, "")
	d.parked = false
	return d.MoveMouse(at.X, at.Y)
}

func (d *driver) input(step *walk.Step, at probe.Sighting) (err error) {
	control := &d.rec.Controls[step.Control]
	watchdog := time.AfterFunc(handlerLimit, func() {
		d.Log.AddEvent(record.NewEvent(format.EventException, "", "hang: a script ran for "+handlerLimit.String()+" and was stopped"), 0)
		_ = chrome.Do(d.Session, runtime.TerminateExecution, cdp.Empty{})
	})
	defer watchdog.Stop()
	if step.Kind != walk.StepHover && d.rec.Doubts(step) {
		d.ExpectHarm()
	}
	if d.rec.SignsIn(step) {
		d.ExpectSignIn()
	}
	switch step.Kind {
	case walk.StepHover:
		step.FirstAction, d.parked = d.begin("hover", control.Selector, ""), false
		err = d.MoveMouse(at.X, at.Y)
	case walk.StepSelect:
		step.FirstAction = d.begin("select", control.Selector, control.Values[step.Option])
		err = d.probe.Choose(control.Values[step.Option])
	case walk.StepEnter:
		step.FirstAction = d.Log.Now().Action + 1
		if err = d.fill(control); err == nil {
			d.begin("press", control.Selector, "Enter")
			err = d.Press("Enter")
		}
	default:
		step.FirstAction = d.begin("click", control.Selector, "")
		err = d.ClickInPlace(at.X, at.Y)
	}
	if err == nil {
		// The answer to this comes after every event that the input itself raised.
		_, err = d.Tick(false)
	}
	if errors.Is(err, chrome.ErrNavigated) {
		return nil
	}
	return err
}

// watch brings the latest step up to date after a wait, and classifies it.
func (d *driver) watch(step *walk.Step, document int, start record.Moment, waited error) (walk.Outcome, error) {
	if waited != nil {
		return walk.Outcome{}, waited
	}
	changes, err := d.probe.Changes()
	if err == nil {
		err = d.look(true)
	}
	if err != nil {
		return walk.Outcome{}, err
	}
	d.rec.SetChanges(walk.PhaseWatch, changes)
	step.After, step.NewDocument, step.WindowMS = d.view, d.Documents() != document, d.Log.Now().PageMS-start.PageMS
	d.sync()
	return d.rec.Classify(step), nil
}

// release takes the pointer and the focus away, and records what is left of the step.
func (d *driver) release(step *walk.Step) (walk.Outcome, error) {
	d.begin("unhover", "", "")
	if err := errors.Join(d.probe.Unwatch(), d.park(), d.probe.Blur(), d.playOut(sliceMS)); err != nil {
		return walk.Outcome{}, err
	}
	changes, err := d.probe.Residue()
	d.rec.SetChanges(walk.PhaseRelease, changes)
	if err == nil {
		// A menu that the pointer held open has closed.
		err = d.look(false)
	}
	return d.rec.Classify(step), err
}

// underPointer reports whether a place is open only while the pointer stays in it.
func (d *driver) underPointer(place *walk.Place) bool {
	return len(place.Via) > 0 && d.rec.Steps[place.Via[len(place.Via)-1]].Kind == walk.StepHover
}

func (d *driver) park() error {
	if d.parked {
		return nil
	}
	d.parked = true
	return d.MoveMouseAway()
}
