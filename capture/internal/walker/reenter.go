package walker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/internal/walk"
)

// waysBack is what the walk has learned about returning to places.
type waysBack struct {
	// noShortcut holds the steps whose address alone does not bring back their screen.
	noShortcut map[int32]bool
	// detours counts, for each place, the failures to get back to it without a load, less the successes.
	detours map[*walk.Place]int
	// wrongGuesses counts the same for guessLayer, in all places.
	wrongGuesses int
	// lost holds the places that the walk failed to get back to, with the reason.
	lost map[*walk.Place]string
	// strayedTo holds the other screen on which the latest way back to a place ended.
	strayedTo map[*walk.Place]int32
}

func newWaysBack() waysBack {
	return waysBack{
		noShortcut: map[int32]bool{}, detours: map[*walk.Place]int{},
		lost: map[*walk.Place]string{}, strayedTo: map[*walk.Place]int32{},
	}
}

// fromEntry stands before the first step of a path.
const fromEntry = -1

// reenter loads the app afresh and leads it to a place. It returns why it did not arrive, or "".
func (d *driver) reenter(place *walk.Place) (why string, err error) {
	if why := d.ways.lost[place]; why != "" {
		return why, nil
	}
	d.at.place = nil
	from := d.shortcut(place)
	why, err = d.follow(place, from)
	if err == nil && why != "" {
		if from != fromEntry {
			d.ways.noShortcut[place.Via[from]] = true
			return d.reenter(place)
		}
		// One more try tells a race from a path that has stopped working.
		why, err = d.follow(place, fromEntry)
		d.ways.lost[place] = why
	}
	if err == nil && why == "" {
		d.at.place, d.at.page = place, walk.PageFresh
	}
	return why, err
}

// shortcut returns the last step of a place's path whose address can stand for it and all before it, or fromEntry.
func (d *driver) shortcut(place *walk.Place) int {
	found := fromEntry
	if !d.rec.Settings.FastReentry {
		return found
	}
	for i, id := range place.Via {
		step := &d.rec.Steps[id]
		opensMenu := i+1 < len(place.Via) && d.rec.Steps[place.Via[i+1]].State == step.State
		moved := !walk.SameAddress(d.rec.Views[step.Before].URL, d.rec.Views[step.After].URL)
		navigates := moved || opensMenu || d.rec.Controls[step.Control].Href != ""
		// Anything but a plain move may leave something behind that the address does not carry.
		if !navigates || len(step.Fields) > 0 || d.rec.Writes(step) {
			break
		}
		if moved && !d.ways.noShortcut[id] {
			found = i
		}
	}
	return found
}

// follow loads the screen after one step of a place's path, or the entry page, and repeats the rest.
func (d *driver) follow(place *walk.Place, from int) (why string, err error) {
	delete(d.ways.strayedTo, place)
	address, expected := d.entry, d.rec.Steps[0].After
	if from != fromEntry {
		expected = d.rec.Steps[place.Via[from]].After
		address = d.rec.Views[expected].URL
	}
	if why, err := d.load(address); err != nil || why != "" {
		return why, err
	}
	if err := d.lookUntilLike(expected); err != nil {
		return "", err
	}
	if from != fromEntry && !d.hasShapeOf(expected) {
		return "its address shows another screen", nil
	}
	if why, err := d.repeatAll(place.Via[from+1:]); err != nil || why != "" {
		return why, err
	}
	if !d.rec.Resembles(d.at.view, place.View) {
		d.ways.strayedTo[place] = d.at.view
		view := &d.rec.Views[d.at.view]
		return fmt.Sprintf("the way back to this state led to %s %q instead", walk.Route(view.URL), view.Headings[:min(3, len(view.Headings))]), nil
	}
	return "", nil
}

// load forgets what the walk has stored in the browser, and opens an address.
func (d *driver) load(address string) (why string, err error) {
	d.browser.Begin("navigate", "", address)
	if !d.browser.Status().blank {
		if err := d.park(); err != nil {
			return "", err
		}
	}
	databasesOf := ""
	if d.usesDatabase {
		databasesOf = walk.Origin(d.rec.Views[d.rec.Steps[0].After].URL)
	}
	if err := d.browser.Forget(databasesOf); err != nil {
		return "", err
	}
	d.copyLog()
	d.firstRequest, d.at = d.log.RequestCount(), d.at.afterLoad()
	if err := d.browser.Navigate(address); err != nil {
		if d.browser.Status().ended != nil || address == d.entry {
			return "", fmt.Errorf("loading %s again: %w", walk.Route(address), err)
		}
		return err.Error(), nil
	}
	return "", d.wait(clock.AfterLoadMS)
}

func (d *driver) repeatAll(path []int32) (why string, err error) {
	for _, id := range path {
		if why, err := d.repeat(id); err != nil || why != "" {
			return why, err
		}
	}
	return "", nil
}

// repeat does an earlier step again, without recording it as a step. It returns why it could not, or "".
func (d *driver) repeat(id int32) (why string, err error) {
	step := &d.rec.Steps[id]
	if d.rec.HoldsWrite(step) {
		why, err = d.load(d.rec.Views[step.After].URL)
	} else {
		why, err = d.redo(*step)
	}
	if err != nil || why != "" {
		return why, err
	}
	d.leaveTrail(step)
	return "", d.lookUntilLike(step.After)
}

// redo gives a step's input again, and waits as long as its effect took.
func (d *driver) redo(step walk.Step) (why string, err error) {
	step.Fields = slices.Clone(step.Fields)
	spot, err := d.reach(&step)
	switch {
	case errors.Is(err, chrome.ErrNavigated):
		return "the page moved on by itself on the way back to this state", nil
	case err != nil:
		return "", err
	case step.Skipped != "":
		return fmt.Sprintf("the way back to this state stopped at %s: %s", d.rec.Controls[step.Control].Label(), step.Detail), nil
	}
	if err := d.giveInput(&step, spot); err != nil {
		return "", err
	}
	d.browser.Begin("wait", "", "")
	ms := d.window()
	if !step.NewDocument {
		ms = min(step.WindowMS, max(ms, silenceMS))
	}
	return "", d.waitUntilStill(ms)
}
