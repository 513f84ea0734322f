package walker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/internal/walk"
)

// arrivalTries is how many moments of real time a screen gets to become the expected one.
const arrivalTries = 10

// reenter loads the app afresh and leads it to a place. It returns why it did not arrive, or "".
func (d *driver) reenter(place *walk.Place) (why string, err error) {
	if why := d.lost[place]; why != "" {
		return why, nil
	}
	d.place = nil
	if last := d.shortcut(place); last >= 0 {
		if why, err = d.follow(place, last); err == nil && why != "" {
			d.noShortcut[place.Via[last]] = true
			return d.reenter(place)
		}
	} else if why, err = d.follow(place, -1); err == nil && why != "" {
		// One more try tells a race from a path that has stopped working.
		why, err = d.follow(place, -1)
		d.lost[place] = why
	}
	if err == nil && why == "" {
		d.place, d.page = place, walk.PageFresh
	}
	return why, err
}

// shortcut returns the last step of a place's path whose address can stand for it and all before it, or -1.
func (d *driver) shortcut(place *walk.Place) int {
	last := -1
	for i, id := range place.Via {
		step := &d.rec.Steps[id]
		// Anything but a plain move may leave something behind that the address does not carry.
		opensMenu := i+1 < len(place.Via) && d.rec.Steps[place.Via[i+1]].State == step.State
		moved := !walk.SameAddress(d.rec.Views[step.Before].URL, d.rec.Views[step.After].URL)
		if !d.rec.Settings.FastReentry || d.rec.Controls[step.Control].Href == "" && !opensMenu && !moved || len(step.Fields) > 0 || d.rec.Writes(step) {
			break
		}
		if moved && !d.noShortcut[id] {
			last = i
		}
	}
	return last
}

// follow loads the screen after one step of a place's path, or for -1 the entry page, and repeats the rest.
func (d *driver) follow(place *walk.Place, from int) (why string, err error) {
	address, expected := d.Target(), d.rec.Steps[0].After
	if from >= 0 {
		expected = d.rec.Steps[place.Via[from]].After
		address = d.rec.Views[expected].URL
	}
	if why, err := d.load(address); err != nil || why != "" {
		return why, err
	}
	if err := d.await(expected); err != nil {
		return "", err
	}
	if from >= 0 && d.rec.Structure(d.view) != d.rec.Structure(expected) {
		return "its address shows another screen", nil
	}
	for _, id := range place.Via[from+1:] {
		if why, err := d.repeat(id); err != nil || why != "" {
			return why, err
		}
	}
	if !d.rec.Resembles(d.view, place.View) {
		view := &d.rec.Views[d.view]
		return fmt.Sprintf("the way back to this state led to %s %q instead", walk.Route(view.URL), view.Headings[:min(3, len(view.Headings))]), nil
	}
	return "", nil
}

// await reads the screen until it has the shape of an earlier view, or has stopped changing.
func (d *driver) await(expected int32) error {
	err := d.look(false)
	for tries := 0; err == nil && tries < arrivalTries && d.rec.Structure(d.view) != d.rec.Structure(expected); tries++ {
		before := d.view
		err = d.linger()
		if d.rec.Resembles(d.view, expected) && d.rec.Structure(d.view) == d.rec.Structure(before) {
			break
		}
	}
	return err
}

// load forgets what the walk has stored in the browser, and opens an address.
func (d *driver) load(address string) (why string, err error) {
	d.begin("navigate", "", address)
	if !d.blank {
		if err := errors.Join(d.park(), d.probe.LeavePage(d.settings)); err != nil {
			return "", err
		}
	}
	if err := errors.Join(d.forget(), d.CollectGarbage()); err != nil {
		return "", err
	}
	d.sync()
	d.firstRequest, d.behind, d.trail = d.Log.RequestCount(), nil, nil
	d.clockStopped, d.strayed, d.blank = false, false, false
	if err := d.Navigate(address); err != nil {
		if d.Session.Err() != nil || address == d.Target() {
			return "", fmt.Errorf("loading %s again: %w", walk.Route(address), err)
		}
		return err.Error(), nil
	}
	d.MeasureLead()
	return "", d.rest(afterLoadMS)
}

// forget clears cookies and databases, unless they may hold the user's sign-in.
func (d *driver) forget() error {
	if d.rec.Settings.StorageState != "" {
		return nil
	}
	err := chrome.Do(d.Session, network.ClearBrowserCookies, cdp.Empty{})
	if err == nil && d.usesDatabase {
		origin := walk.Origin(d.rec.Views[d.rec.Steps[0].After].URL)
		err = chrome.Do(d.Session, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: origin, StorageTypes: "indexeddb"})
	}
	return err
}

// repeat does an earlier step again, without recording it as a step. It returns why it could not, or "".
func (d *driver) repeat(id int32) (why string, err error) {
	if step := &d.rec.Steps[id]; d.rec.HoldsWrite(step) {
		why, err = d.load(d.rec.Views[step.After].URL)
	} else {
		why, err = d.redo(id)
	}
	if err != nil || why != "" {
		return why, err
	}
	d.leaveTrail(&d.rec.Steps[id])
	return "", d.await(d.rec.Steps[id].After)
}

// redo gives a step's input again, and waits as long as its effect took.
func (d *driver) redo(id int32) (why string, err error) {
	step := d.rec.Steps[id]
	step.Fields = slices.Clone(step.Fields)
	at, err := d.prepare(&step)
	if err == nil && step.Skipped == "" {
		if err = d.approach(&step, at); err == nil {
			err = d.input(&step, at)
		}
	}
	if errors.Is(err, chrome.ErrNavigated) {
		return "the page moved on by itself on the way back to this state", nil
	}
	if err != nil {
		return "", err
	}
	if step.Skipped != "" {
		return fmt.Sprintf("the way back to this state stopped at %s: %s", d.rec.Controls[step.Control].Label(), step.Detail), nil
	}
	d.begin("wait", "", "")
	wait := d.window()
	if !step.NewDocument {
		wait = min(step.WindowMS, max(wait, silenceMS))
	}
	return "", d.playOut(wait)
}
