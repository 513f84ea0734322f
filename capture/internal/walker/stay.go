package walker

import (
	"slices"

	"github.com/pagereel/pagereel/internal/walk"
)

// Once the attempts to get back to a place without a load have failed this many times more than they worked, they stop.
const maxDetours = 4

// stay reports whether the page that is showing can serve a target without a load, and leads it there.
func (d *driver) stay(target *walk.Target) (bool, error) {
	place, justLeft := target.Place, d.at.behind == target.Place
	if s := d.browser.Status(); s.blank || s.stalled || d.spoiled() {
		return false, nil
	}
	if d.at.place == place && d.at.page != walk.PageUsed {
		return true, nil
	}
	if !d.rec.Settings.FastReentry || d.at.clockStopped {
		return false, nil
	}
	d.at.place, d.at.page, d.at.behind = nil, walk.PageUsed, nil
	if !d.at.strayed && d.rec.HasTwin(d.at.view, target) {
		return true, nil
	}
	if err := d.detour(place, justLeft); err != nil {
		return false, err
	}
	d.at.place = place
	return d.shows(place.View) && !d.spoiled(), nil
}

// spoiled reports whether only a load can undo what has happened in the page.
func (d *driver) spoiled() bool { return d.browser.Status().holding || d.at.storedUnrecorded }

// detour goes back to a place that is not showing, as long as that tends to work.
func (d *driver) detour(place *walk.Place, justLeft bool) error {
	if d.shows(place.View) || d.ways.detours[place] >= maxDetours {
		return nil
	}
	moved, err := d.goBack(place, justLeft)
	switch {
	case err != nil:
		return err
	case d.shows(place.View):
		d.ways.detours[place]--
	case moved:
		d.ways.detours[place]++
	}
	return nil
}

// goBack makes for a place as a user would, and reports whether it found anything to try.
func (d *driver) goBack(place *walk.Place, justLeft bool) (moved bool, err error) {
	if justLeft && d.astray(place) && !d.justToggled() {
		moved = true
		if err := d.turnBack(); err != nil {
			return moved, err
		}
	}
	undone, err := d.undoTrail(place)
	moved = moved || undone
	if err != nil {
		return moved, err
	}
	from := d.junction(place)
	if from < 0 || d.shows(place.View) {
		return moved, nil
	}
	why, err := d.repeatAll(place.Via[from:])
	if err == nil && why != "" {
		err = d.look()
	}
	return true, err
}

// astray reports whether the screen is neither a place nor on the way to it.
func (d *driver) astray(place *walk.Place) bool { return !d.shows(place.View) && d.junction(place) < 0 }

func (d *driver) justToggled() bool {
	return len(d.at.trail) > 0 && d.rec.Toggles(&d.rec.Steps[last(d.at.trail)])
}

// turnBack does what the browser's Back button would, within the document.
func (d *driver) turnBack() error {
	d.browser.Begin("navigate", "", "back")
	d.at.trail = nil
	if err := d.browser.TurnBack(); err != nil {
		return err
	}
	if err := d.wait(d.window()); err != nil {
		return err
	}
	return d.look()
}

// junction returns the latest step of a place's path that can be taken from the screen that is showing, or -1.
func (d *driver) junction(place *walk.Place) int {
	for i, id := range slices.Backward(place.Via) {
		step := &d.rec.Steps[id]
		if len(step.Fields) > 0 {
			break
		}
		if d.shows(d.rec.Steps[step.Place].Before) {
			return i
		}
		destination := d.rec.StateID(step.After)
		leadsOn := d.rec.StateID(step.Before) != destination && d.rec.StateID(d.at.view) != destination
		if leadsOn && d.rec.Offers(d.at.view, &d.rec.Controls[step.Control]) {
			return i
		}
	}
	return -1
}
