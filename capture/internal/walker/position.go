package walker

import (
	"errors"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/internal/walk"
)

// position is where the browser is in the app, and what has happened there since the latest load.
type position struct {
	// The browser shows view, within place if that is not nil. page is walk.PageFresh, PageUntouched or PageUsed.
	view  int32
	place *walk.Place
	page  string
	// behind is the place that the latest step left, if it moved within the document.
	behind *walk.Place
	// trail lists the steps that have reshaped the present document.
	trail []int32
	// strayed is true once something other than navigation has been used.
	strayed bool
	// boldlyUndone is true once a bold undo, which no path repeats, has been given, and storedUnrecorded once one has stored something.
	boldlyUndone, storedUnrecorded bool
	// clockStopped is true once the page has gone back within its document: Chromium then holds virtual time until the next load.
	clockStopped bool
	// parked is true while the pointer is off the page.
	parked bool
}

// afterLoad is the position once a load has begun: nothing of the old document is left to go back along.
func (p position) afterLoad() position {
	return position{view: p.view, place: p.place, page: p.page, parked: p.parked}
}

// afterDeath is the position in the blank page that replaces a dead one.
func (p position) afterDeath() position { return position{view: p.view, page: p.page} }

// afterHeldWrite is the position in a page that waits for an answer, and so stands for no place.
func (p position) afterHeldWrite() position {
	p.place, p.behind, p.page, p.strayed = nil, nil, walk.PageUsed, true
	return p
}

// look reads the screen into the position.
func (d *driver) look() error {
	for redirects := 0; ; redirects++ {
		view, err := d.browser.Look(d.rec)
		if err == nil {
			d.at.view = view
			return nil
		}
		if !errors.Is(err, chrome.ErrNavigated) || redirects == clock.MaxRedirects {
			return err
		}
		if err := d.wait(clock.AfterLoadMS); err != nil {
			return err
		}
	}
}

// hasShapeOf reports whether the screen has a view's headings and controls.
func (d *driver) hasShapeOf(view int32) bool {
	return d.rec.Structure(d.at.view) == d.rec.Structure(view)
}

// shows reports whether the screen has a view's address as well.
func (d *driver) shows(view int32) bool {
	return d.hasShapeOf(view) && walk.SameAddress(d.rec.Views[d.at.view].URL, d.rec.Views[view].URL)
}

// leaveTrail notes a step that has changed the page.
func (d *driver) leaveTrail(step *walk.Step) {
	d.at.strayed = d.at.strayed || !d.rec.OnlyBrowses(step)
	switch {
	case step.NewDocument:
		d.at.trail = nil
	case d.rec.Structure(step.Before) != d.rec.Structure(step.After):
		d.at.trail = append(d.at.trail, step.ID)
	}
}

// moveOn brings the position up to date after a try that was made in a place.
func (d *driver) moveOn(from *walk.Place, step *walk.Step, outcome walk.Outcome) {
	if !silent(outcome) {
		d.leaveTrail(step)
	}
	d.at.behind = nil
	if outcome.Kind == walk.Navigated && !step.NewDocument {
		// Without an answer, the way back is a load.
		if wentBack, err := d.browser.WentBack(); err == nil {
			d.at.clockStopped = wentBack
			if !d.rec.Elsewhere(step) {
				d.at.behind = from
			}
		}
	}
	onlyPointed := step.Kind == walk.StepClick || step.Kind == walk.StepHover
	switch {
	case !silent(outcome), outcome.ClosedMenu, outcome.LeftMark, !onlyPointed:
		d.at.page = walk.PageUsed
	case d.at.page == walk.PageFresh:
		d.at.page = walk.PageUntouched
	}
}
