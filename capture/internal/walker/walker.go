// Package walker drives a browser through an app and records what each control
// does. What to try, and what it means, is decided in internal/walk.
package walker

import (
	"errors"
	"fmt"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/recording/steps"
	"github.com/pagereel/pagereel/internal/walk"
)

// Progress hears how far a walk has come.
type Progress func(states, tried, waiting int)

type driver struct {
	browser browser
	clock   *clock.Clock
	log     *record.Log
	// entry is the address at which the walk starts.
	entry string

	rec     *walk.Recording
	planner *walk.Planner
	at      position
	ways    waysBack

	// deaths counts the times that the page has crashed or hung.
	deaths int
	// firstRequest is where the present document's requests begin in the log.
	firstRequest int
	usesDatabase bool
}

// Run walks the app from where the steps lead, which start at the tab's target. Without a recording, the entry page
// could not be read. With one, an error is why the walk ended early.
func Run(t *tab.Tab, settings walk.Settings, lead []steps.Step, progress Progress) (*walk.Recording, error) {
	browser := newChromium(t, &settings)
	entry, err := browser.leadIn(lead)
	if err != nil {
		return nil, err
	}
	d := &driver{browser: browser, clock: t.Clock, log: t.Log, entry: entry}
	return d.run(settings, progress)
}

func (d *driver) run(settings walk.Settings, progress Progress) (*walk.Recording, error) {
	d.rec, d.ways = &walk.Recording{Settings: settings}, newWaysBack()
	if err := d.surviving(d.start); err != nil {
		return nil, err
	}
	err := d.explore(progress)
	if err != nil {
		d.planner.Abandon("the walk ended early")
	}
	return d.rec, err
}

func (d *driver) start() (err error) {
	d.rec.Steps, d.rec.Changes, d.at = nil, nil, position{}
	step := walk.NewStep(walk.StepLoad)
	step.FirstAction = d.browser.Begin("navigate", "", d.entry)
	if err := d.browser.Navigate(d.entry); err != nil {
		return err
	}
	if err := d.wait(clock.AfterLoadMS); err != nil {
		return err
	}
	if err := d.lookUntilFilledIn(); err != nil {
		return err
	}
	if err := d.browser.KeepStorage(); err != nil {
		return err
	}
	step.Before, step.After, step.LastAction = d.at.view, d.at.view, d.log.Now().Action
	d.rec.AddStep(step)
	d.copyLog()
	if d.planner, err = walk.NewPlanner(d.rec); err != nil {
		return err
	}
	return d.open(d.planner.Entry())
}

func (d *driver) explore(progress Progress) error {
	var tried []*walk.Target
	for target := d.planner.Next(); target != nil; target = d.planner.Next() {
		tried = append(tried, target)
		if err := d.surviving(func() error { return d.walk(target) }); err != nil {
			if err = d.giveUp(target, err); err != nil {
				return fmt.Errorf("while trying %s: %w", d.rec.Controls[target.Step.Control].Label(), err)
			}
		}
		if place := d.planner.Finish(target); place != nil {
			if err := d.survivingOrSkipping(func() error { return d.openAfter(target, place) }); err != nil {
				return err
			}
		}
		progress(d.planner.Progress())
	}
	for _, target := range tried {
		if err := d.survivingOrSkipping(func() error { return d.retryAfterNeighbours(target, tried) }); err != nil {
			return err
		}
	}
	return nil
}

// openAfter opens a place, going back to it first if a later try has left it or its clock has stopped.
func (d *driver) openAfter(target *walk.Target, place *walk.Place) error {
	if d.browser.Status().blank || d.at.clockStopped || last(place.Via) != last(target.Tries) {
		if why, err := d.reenter(place); err != nil || why != "" {
			return err
		}
	}
	return d.open(place)
}

// open records the place that is showing for the visual checks, and plans its controls.
func (d *driver) open(place *walk.Place) error {
	d.browser.NewVisit()
	if place.State == walk.None && !d.underPointer(place) {
		if err := d.park(); err != nil {
			return err
		}
	}
	idle, changes, err := d.watchIdle()
	if err != nil {
		return err
	}
	d.planner.Open(place, idle, changes)
	// What the walk does next is no part of this state's evidence.
	d.browser.NewVisit()
	d.at.place = nil
	if d.hasShapeOf(place.View) {
		d.at.place = place
	}
	if len(place.Via) == 0 || d.rec.Steps[last(place.Via)].Page != walk.PageUsed {
		d.at.page = walk.PageUntouched
	}
	return nil
}

// watchIdle observes the page, and returns the step that says what it does unprompted.
func (d *driver) watchIdle() (step walk.Step, changes []walk.Change, err error) {
	step = walk.NewStep(walk.StepIdle)
	step.FirstAction = d.browser.Begin("idle", "", "")
	if _, err := d.browser.Watch(probe.Idle); err != nil {
		return step, nil, err
	}
	start, document := d.log.Now(), d.document()
	d.clock.LearnLongPolls()
	// A page may move on by itself, and is then recorded as far as it lasted.
	if err := d.browser.Observe(); err != nil && !errors.Is(err, chrome.ErrNavigated) {
		return step, nil, err
	}
	if changes, err = d.browser.Changes(); err != nil {
		return step, nil, err
	}
	if err := inTurn(d.clock.AwaitLoad, d.look, d.browser.Unwatch); err != nil {
		return step, nil, err
	}
	d.clock.LearnLongPolls()
	end := d.log.Now()
	step.Visit, step.After, step.NewDocument = start.Visit, d.at.view, d.document() != document
	step.WaitAction, step.LastAction, step.WindowMS = step.FirstAction, end.Action, end.PageMS-start.PageMS
	d.copyLog()
	return step, changes, nil
}

// copyLog brings the recording's requests and events up to date with the tab's log.
func (d *driver) copyLog() {
	settled := min(d.firstRequest, len(d.rec.Resources))
	d.rec.Resources = append(d.rec.Resources[:settled], d.log.Resources(settled)...)
	for _, event := range d.log.Events(len(d.rec.Events)) {
		d.usesDatabase = d.usesDatabase || event.Name == "indexeddb"
		d.rec.Events = append(d.rec.Events, event)
	}
}

func (d *driver) document() int { return d.browser.Status().document }

// inTurn does each thing until one fails.
func inTurn(things ...func() error) error {
	for _, do := range things {
		if err := do(); err != nil {
			return err
		}
	}
	return nil
}

func last(ids []int32) int32 { return ids[len(ids)-1] }
