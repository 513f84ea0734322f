package walker

import (
	"errors"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/walk"
)

// attempt is a step whose input has been given.
type attempt struct {
	step  *walk.Step
	place *walk.Place
	// document and startMS are the document and the page's time from before the input.
	document int
	startMS  float64
}

// try gives one input to a control on the page as it stands, and records what follows.
func (d *driver) try(target *walk.Target, plan walk.Step) (*walk.Step, walk.Outcome, error) {
	plan.Page, plan.Before = d.at.page, d.at.view
	a := attempt{place: target.Place, document: d.document()}
	spot, approach, err := d.setUp(&plan)
	if errors.Is(err, chrome.ErrNavigated) {
		plan.Skipped, plan.Detail = walk.SkipNotReached, "the page moved on by itself"
		d.at.place = nil
		err = d.look()
	}
	if err != nil {
		return nil, walk.Outcome{}, err
	}
	if spot.Scrolled || len(plan.Fields) > 0 {
		d.at.page = walk.PageUsed
	}
	if plan.Skipped != "" {
		return d.addTry(target, plan), walk.Outcome{}, nil
	}
	a.startMS = d.log.Now().PageMS
	if err := d.giveInput(&plan, spot); err != nil {
		return nil, walk.Outcome{}, err
	}
	plan.WaitAction = d.browser.Begin("wait", "", "")
	plan.LastAction, plan.After = plan.WaitAction, plan.Before
	a.step = d.addTry(target, plan, approach...)
	outcome, err := d.finish(a)
	return a.step, outcome, err
}

func (d *driver) addTry(target *walk.Target, step walk.Step, changes ...walk.Change) *walk.Step {
	id := d.rec.AddStep(step, changes...)
	target.Tries = append(target.Tries, id)
	return &d.rec.Steps[id]
}

// setUp does all that comes before the input, and starts the watch.
func (d *driver) setUp(step *walk.Step) (spot probe.Sighting, approach []walk.Change, err error) {
	if spot, err = d.reach(step); err != nil || step.Skipped != "" {
		return spot, nil, err
	}
	from := probe.AtRest
	if clicks(step) {
		from = probe.Approached
	}
	approach, err = d.browser.Watch(from)
	return spot, approach, err
}

// finish follows an attempt to its end, and leaves the position ready for the next.
func (d *driver) finish(a attempt) (walk.Outcome, error) {
	outcome, err := d.watchAnswer(a)
	held := err == nil && d.rec.HoldsWrite(a.step)
	if held {
		outcome, err = d.leaveHeld(a.step)
	}
	if err != nil {
		a.step.Skipped, a.step.Detail = walk.SkipNotReached, endedWhileTrying
		return outcome, err
	}
	if held {
		return outcome, nil
	}
	if silent(outcome) && d.browser.Status().stalled {
		a.step.Skipped, a.step.Detail = walk.SkipNotReached, "the browser had stopped drawing the page"
	}
	d.moveOn(a.place, a.step, outcome)
	return outcome, d.browser.Unwatch()
}

// watchAnswer watches for the usual time, for longer if the control seems broken, and at last with the pointer away.
func (d *driver) watchAnswer(a attempt) (walk.Outcome, error) {
	if err := d.waitUntilStill(d.window()); err != nil {
		return walk.Outcome{}, err
	}
	outcome, err := d.judge(a)
	if err != nil || a.step.Kind == walk.StepHover {
		return outcome, err
	}
	if !outcome.Works() && !outcome.Held && a.step.Page != walk.PageUsed {
		if outcome, err = d.watchLonger(a); err != nil {
			return outcome, err
		}
	}
	if silent(outcome) && !outcome.ClosedMenu && !d.underPointer(a.place) {
		return d.release(a.step)
	}
	return outcome, nil
}

func (d *driver) watchLonger(a attempt) (walk.Outcome, error) {
	if err := d.clock.Pass(realMomentMS, clock.Real); err != nil {
		return walk.Outcome{}, err
	}
	if err := d.wait(silenceMS - watchMS); err != nil {
		return walk.Outcome{}, err
	}
	return d.judge(a)
}

// judge brings an attempt's step up to date after a wait, and classifies it.
func (d *driver) judge(a attempt) (walk.Outcome, error) {
	changes, err := d.browser.Changes()
	if err != nil {
		return walk.Outcome{}, err
	}
	if err := d.look(); err != nil {
		return walk.Outcome{}, err
	}
	d.rec.SetChanges(walk.PhaseWatch, changes)
	a.step.After, a.step.NewDocument = d.at.view, d.document() != a.document
	a.step.WindowMS = d.log.Now().PageMS - a.startMS
	if err := d.followClick(a.step); err != nil {
		return walk.Outcome{}, err
	}
	d.copyLog()
	return d.rec.Classify(a.step), nil
}

// followClick records what became of a click that left its document in place.
func (d *driver) followClick(step *walk.Step) error {
	if step.Kind != walk.StepClick || step.NewDocument {
		return nil
	}
	isLink := d.rec.Controls[step.Control].Href != ""
	if !isLink && !d.rec.MayBreakPromise(step) {
		return nil
	}
	fate, err := d.browser.ClickFate()
	step.Cancelled, step.WroteHistory, step.Unreached = isLink && fate.Cancelled, isLink && fate.WroteHistory, fate.Unreached
	return err
}

// release takes the pointer and the focus away, and records what is left of the step.
func (d *driver) release(step *walk.Step) (walk.Outcome, error) {
	d.browser.Begin("unhover", "", "")
	if err := inTurn(d.browser.Unwatch, d.park, d.browser.Blur); err != nil {
		return walk.Outcome{}, err
	}
	if err := d.waitUntilStill(releaseMS); err != nil {
		return walk.Outcome{}, err
	}
	changes, err := d.browser.Residue()
	if err != nil {
		return walk.Outcome{}, err
	}
	d.rec.SetChanges(walk.PhaseRelease, changes)
	// A menu that the pointer held open has closed.
	if err := d.look(); err != nil {
		return walk.Outcome{}, err
	}
	return d.rec.Classify(step), nil
}

// leaveHeld puts aside the screen that follows a held write. A link's
// destination still counts, as a load of its address shows it.
func (d *driver) leaveHeld(step *walk.Step) (walk.Outcome, error) {
	arrived, address := d.rec.Arrived(step), d.rec.Views[step.After].URL
	d.at = d.at.afterHeldWrite()
	step.After = step.Before
	if err := d.browser.Unwatch(); err != nil {
		return walk.Outcome{}, err
	}
	if arrived {
		shown, err := d.loadsWithoutWriting(address)
		if err != nil {
			return walk.Outcome{}, err
		}
		if shown {
			step.After, step.NewDocument = d.at.view, true
		}
	}
	return d.rec.Classify(step), nil
}

// loadsWithoutWriting opens an address, and reports whether the page stayed there with no write held.
func (d *driver) loadsWithoutWriting(address string) (bool, error) {
	if why, err := d.load(address); err != nil || why != "" {
		return false, err
	}
	if err := d.lookUntilFilledIn(); err != nil {
		return false, err
	}
	return !d.browser.Status().holding && walk.SameAddress(d.rec.Views[d.at.view].URL, address), nil
}
