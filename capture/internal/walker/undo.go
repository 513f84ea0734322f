package walker

import (
	"errors"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/internal/walk"
)

// undoTrail takes back the latest steps while the screen is astray, and reports whether it took back any.
func (d *driver) undoTrail(place *walk.Place) (undone bool, err error) {
	for len(d.at.trail) > 0 && d.astray(place) {
		step := &d.rec.Steps[last(d.at.trail)]
		d.at.trail = d.at.trail[:len(d.at.trail)-1]
		ways := d.waysToUndo(step)
		if len(ways) == 0 {
			closed, err := d.guessLayer(step)
			return undone || closed, err
		}
		undone = true
		for _, way := range ways {
			if err := d.undoBy(way, step); err != nil {
				return true, err
			}
			if !d.shows(step.After) || d.browser.Status().holding {
				break
			}
		}
	}
	return undone, nil
}

// waysToUndo lists the inputs that may take a step back, the most harmless first.
func (d *driver) waysToUndo(step *walk.Step) (ways []func() error) {
	click := func(plan walk.Step, found bool) {
		if found {
			ways = append(ways, func() error {
				_, err := d.redo(plan)
				return err
			})
		}
	}
	switch {
	case d.rec.OpensLayer(step):
		ways = append(ways, d.pressEscape)
		click(d.planner.Closer(step))
		if step.Kind == walk.StepClick && !d.rec.Sends(step) {
			click(d.planner.Again(step))
		}
		ways = append(ways, d.clickAside)
	case d.rec.Toggles(step):
		click(d.planner.Again(step))
	}
	return ways
}

// Once guessLayer has failed this many times more than it worked, it stops.
const maxWrongGuesses = 2

// guessLayer takes controls that a step showed for a menu that no markup gives away, and reports whether a click beside them closed it.
func (d *driver) guessLayer(step *walk.Step) (closed bool, err error) {
	if d.ways.wrongGuesses >= maxWrongGuesses || !d.rec.MayOpenLayer(step) {
		return false, nil
	}
	err = d.undoBy(d.clickAside, step)
	if closed = !d.shows(step.After); closed {
		d.ways.wrongGuesses--
	} else {
		d.ways.wrongGuesses++
	}
	return closed, err
}

// undoBy gives one of those inputs and reads the screen.
func (d *driver) undoBy(way func() error, step *walk.Step) error {
	undoing := *step
	undoing.FirstAction = d.log.Now().Action + 1
	if err := way(); err != nil {
		return err
	}
	undoing.WaitAction = d.log.Now().Action
	undoing.LastAction = undoing.WaitAction
	d.copyLog()
	// A step that wrote is on record, and so already keeps what follows it out of any path.
	if !d.rec.Writes(step) && d.rec.Writes(&undoing) {
		d.at.wroteUnrecorded = true
	}
	return d.look()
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
