package walker

import (
	"errors"
	"slices"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/internal/walk"
)

// undo is an input that may take a step back.
type undo struct {
	give func() error
	// bold marks one that may do more than that, as a Close that saves does.
	bold bool
}

// undoTrail takes back the latest steps while the screen is astray, and reports whether it took back any.
func (d *driver) undoTrail(place *walk.Place) (undone bool, err error) {
	for len(d.at.trail) > 0 && d.astray(place) && !d.spoiled() {
		step := &d.rec.Steps[last(d.at.trail)]
		d.at.trail = d.at.trail[:len(d.at.trail)-1]
		undos := d.undosOf(step)
		if len(undos) == 0 {
			closed, err := d.guessLayer(step)
			return undone || closed, err
		}
		undone = true
		if _, err := d.takeBack(step, undos...); err != nil {
			return true, err
		}
	}
	return undone, nil
}

// undosOf lists a step's undos in the order in which to try them.
func (d *driver) undosOf(step *walk.Step) []undo {
	click := func(plan walk.Step, bold bool) undo {
		return undo{bold: bold, give: func() error {
			_, err := d.redo(plan)
			return err
		}}
	}
	again := click(*step, false)
	if reverse, found := d.planner.RenamedToggle(step); found {
		again = click(reverse, true)
	}
	if !d.rec.OpensLayer(step) {
		if d.rec.Toggles(step) {
			return []undo{again}
		}
		return nil
	}
	undos := []undo{{give: d.pressEscape}}
	if closer, found := d.planner.Closer(step); found {
		undos = append(undos, click(closer, true))
	}
	if step.Kind == walk.StepClick && !d.rec.Sends(step) {
		undos = append(undos, again)
	}
	return append(undos, undo{d.clickAside, true})
}

// Once guessLayer has failed this many times more than it worked, it stops.
const maxWrongGuesses = 2

// guessLayer takes controls that a step showed for a menu that no markup gives away, and reports whether a click beside them closed it.
func (d *driver) guessLayer(step *walk.Step) (closed bool, err error) {
	if d.ways.wrongGuesses >= maxWrongGuesses || !d.rec.MayOpenLayer(step) {
		return false, nil
	}
	if closed, err = d.takeBack(step, undo{d.clickAside, true}); closed {
		d.ways.wrongGuesses--
	} else {
		d.ways.wrongGuesses++
	}
	return closed, err
}

// takeBack gives undos until the screen is no longer the one that a step left, and reports whether that came about.
// The bold ones are given only while the guard holds every write.
func (d *driver) takeBack(step *walk.Step, undos ...undo) (left bool, err error) {
	for _, u := range slices.DeleteFunc(undos, func(u undo) bool { return u.bold && d.rec.Settings.AllowWrites }) {
		before := d.log.Now().Action
		if err := inTurn(u.give, d.look); err != nil {
			return false, err
		}
		if u.bold {
			d.copyLog()
			d.at.boldlyUndone = true
			// A step that wrote is on record, and so already keeps what follows it out of any path.
			d.at.storedUnrecorded = !d.rec.Writes(step) && d.rec.StoresAfter(before)
		}
		if left = !d.shows(step.After); left || d.spoiled() {
			break
		}
	}
	return left, nil
}

func (d *driver) pressEscape() error {
	d.browser.Begin("press", "", "Escape")
	return d.dismiss(func() error { return d.browser.Press("Escape") })
}

func (d *driver) clickAside() error {
	d.browser.Begin("click", "body", "")
	return d.dismiss(d.browser.ClickAside)
}

// dismiss gives an input that goes to no control, and waits for its effects.
func (d *driver) dismiss(give func() error) error {
	if err := d.browser.Supervise(intent{}, give); err != nil && !errors.Is(err, chrome.ErrNavigated) {
		return err
	}
	d.browser.Begin("wait", "", "")
	return d.waitUntilStill(d.window())
}
