// Package walker drives a tab through an app and records what each control
// does. What to try, and what it means, is decided in internal/walk.
package walker

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/walk"
)

// Progress hears how far a walk has come.
type Progress func(states, tried, waiting int)

type driver struct {
	*tab.Tab
	probe    probe.Walker
	rec      *walk.Recording
	planner  *walk.Planner
	declared []string
	// views finds a view by the probe's digest of the page.
	views map[string]int32

	// The browser shows view, within place if that is not nil, and page says how much has happened to it.
	view  int32
	place *walk.Place
	page  string
	// behind is the place that the latest step left, if it moved within the document.
	behind *walk.Place
	// trail lists the steps that have reshaped the present document.
	trail []int32
	// strayed is true once something other than navigation has been used since the latest load.
	strayed bool
	// clockStopped is true once the page has gone back within its document: Chromium then holds virtual time until the next load.
	clockStopped bool
	// blank is true from the replacement of a dead page until the next load.
	blank bool

	// settings is what storage is put back to before each load; nil for nothing.
	settings probe.Storage
	// noShortcut holds the steps whose address alone does not bring back their screen.
	noShortcut map[int32]bool
	// detours counts, for each place, the failures to get back to it without a load, less the successes.
	detours map[*walk.Place]int
	// lost holds the places that the walk failed to get back to, with the reason.
	lost map[*walk.Place]string
	// deaths counts the times that the page has crashed or hung.
	deaths int
	// restlessIn is the latest document that kept changing from frame to frame.
	restlessIn int
	// firstRequest is where the present document's requests begin in the log.
	firstRequest         int
	usesDatabase, parked bool
}

// Run walks the app at the tab's target. Without a recording, the entry page
// could not be read. With one, an error is why the walk ended early.
func Run(t *tab.Tab, settings walk.Settings, progress Progress) (*walk.Recording, error) {
	d := &driver{
		Tab: t, probe: probe.Walker{World: t.World()}, rec: &walk.Recording{Settings: settings}, declared: []string{},
		views: map[string]int32{}, noShortcut: map[int32]bool{}, lost: map[*walk.Place]string{},
		detours: map[*walk.Place]int{},
	}
	for _, field := range settings.Fields {
		d.declared = append(d.declared, field.Selector)
	}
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
	d.rec.Steps, d.rec.Changes, d.blank = nil, nil, false
	step := walk.NewStep(walk.StepLoad)
	step.FirstAction = d.begin("navigate", "", d.Target())
	if err := d.Navigate(d.Target()); err != nil {
		return err
	}
	d.MeasureLead()
	if err := d.rest(afterLoadMS); err != nil {
		return err
	}
	if err := d.checkSelectors(); err != nil {
		return err
	}
	if err := d.awaitStill(); err != nil {
		return err
	}
	if d.rec.Settings.StorageState != "" {
		if d.settings, err = d.probe.ReadStorage(); err != nil {
			return err
		}
	}
	step.Before, step.After, step.LastAction = d.view, d.view, d.Log.Now().Action
	d.rec.AddStep(step)
	d.sync()
	if d.planner, err = walk.NewPlanner(d.rec); err != nil {
		return err
	}
	return d.open(d.planner.Entry())
}

func (d *driver) checkSelectors() error {
	invalid, err := d.probe.InvalidSelectors(d.declared)
	if err != nil || len(invalid) == 0 {
		return err
	}
	return fmt.Errorf("--field: not a CSS selector: %s", strings.Join(invalid, ", "))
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
			if err := d.surviving(func() error { return d.openAfter(target, place) }); err != nil && !errors.Is(err, errDiedTwice) {
				return err
			}
		}
		progress(d.planner.Progress())
	}
	for _, target := range tried {
		if err := d.surviving(func() error { return d.prime(target, tried) }); err != nil && !errors.Is(err, errDiedTwice) {
			return err
		}
	}
	return nil
}

// openAfter opens a place, going back to it first if a later try has left it or its clock has stopped.
func (d *driver) openAfter(target *walk.Target, place *walk.Place) error {
	if d.blank || d.clockStopped || place.Via[len(place.Via)-1] != target.Tries[len(target.Tries)-1] {
		if why, err := d.reenter(place); err != nil || why != "" {
			return err
		}
	}
	return d.open(place)
}

// open records the place that is showing for the visual checks, and watches what it does unprompted.
func (d *driver) open(place *walk.Place) error {
	step := walk.NewStep(walk.StepIdle)
	d.NewVisit()
	if place.State == walk.None && !d.underPointer(place) {
		if err := d.park(); err != nil {
			return err
		}
	}
	step.FirstAction = d.begin("idle", "", "")
	if _, err := d.probe.Watch(probe.Idle); err != nil {
		return err
	}
	start, document := d.Log.Now(), d.Documents()
	d.Clock.LearnLongPolls()
	// A page may move on by itself, and is then recorded as far as it lasted.
	if err := d.Observe(); err != nil && !errors.Is(err, chrome.ErrNavigated) {
		return err
	}
	changes, err := d.probe.Changes()
	if err == nil {
		err = errors.Join(d.AwaitLoad(), d.look(true), d.probe.Unwatch())
	}
	if err != nil {
		return err
	}
	d.Clock.LearnLongPolls()
	end := d.Log.Now()
	step.Visit, step.After, step.NewDocument = start.Visit, d.view, d.Documents() != document
	step.WaitAction, step.LastAction, step.WindowMS = step.FirstAction, end.Action, end.PageMS-start.PageMS
	d.sync()
	d.planner.Open(place, step, changes)
	// What the walk does next is no part of this state's evidence.
	d.NewVisit()
	if d.place = place; d.rec.Structure(d.view) != d.rec.Structure(place.View) {
		d.place = nil
	}
	if len(place.Via) == 0 || d.rec.Steps[place.Via[len(place.Via)-1]].Page != walk.PageUsed {
		d.page = walk.PageUntouched
	}
	return nil
}

func (d *driver) begin(kind, selector, value string) int32 {
	action := record.NewAction(format.OriginWalk, kind)
	action.Selector, action.Value = selector, value
	return d.Begin(action)
}

// sync brings the recording's requests and events up to date with the tab's log.
func (d *driver) sync() {
	settled := min(d.firstRequest, len(d.rec.Resources))
	d.rec.Resources = append(d.rec.Resources[:settled], d.Log.Resources(settled)...)
	for _, event := range d.Log.Events(len(d.rec.Events)) {
		d.usesDatabase = d.usesDatabase || event.Name == "indexeddb"
		d.rec.Events = append(d.rec.Events, event)
	}
}
