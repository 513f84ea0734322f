package walker

import (
	"errors"
	"slices"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/internal/walk"
)

// Once the attempts to get back to a place without a load have failed this many times more than they worked, they stop.
const maxDetours = 4

// stay reports whether the page that is showing can serve a target without a load, and leads it there.
func (d *driver) stay(target *walk.Target) (bool, error) {
	place, behind := target.Place, d.behind
	if d.blank || d.Stalled() || d.Holding() {
		return false, nil
	}
	if d.place == place && d.page != walk.PageUsed {
		return true, nil
	}
	if !d.rec.Settings.FastReentry || d.clockStopped {
		return false, nil
	}
	d.place, d.page, d.behind = nil, walk.PageUsed, nil
	if !d.strayed && d.rec.HasTwin(d.view, target) {
		return true, nil
	}
	if !d.shows(place.View) && d.detours[place] < maxDetours {
		moved, err := d.goBack(place, behind == place)
		if err != nil {
			return false, err
		}
		if d.shows(place.View) {
			d.detours[place]--
		} else if moved {
			d.detours[place]++
		}
	}
	d.place = place
	return d.shows(place.View) && !d.Holding(), nil
}

// goBack makes for a place as a user would, and reports whether it found anything to try.
func (d *driver) goBack(place *walk.Place, justLeft bool) (moved bool, err error) {
	astray := func() bool { return err == nil && !d.shows(place.View) && d.junction(place) < 0 }
	if justLeft && astray() && (len(d.trail) == 0 || !d.rec.Toggles(&d.rec.Steps[d.trail[len(d.trail)-1]])) {
		d.begin("navigate", "", "back")
		moved, err = true, errors.Join(d.probe.TurnBack(), d.rest(d.window()), d.look(false))
		d.trail = nil
	}
	for undone := true; undone && len(d.trail) > 0 && astray(); moved = moved || undone {
		last := d.trail[len(d.trail)-1]
		d.trail = d.trail[:len(d.trail)-1]
		undone, err = d.undo(&d.rec.Steps[last])
	}
	from := d.junction(place)
	if err != nil || from < 0 || d.shows(place.View) {
		return moved, err
	}
	for _, id := range place.Via[from:] {
		if why, err := d.repeat(id); err != nil || why != "" {
			return true, errors.Join(err, d.look(false))
		}
	}
	return true, nil
}

// undo closes what a step opened, and reports whether there was a way to.
func (d *driver) undo(step *walk.Step) (tried bool, err error) {
	switch {
	case d.rec.OpensLayer(step):
		d.begin("press", "", "Escape")
		if err = d.Press("Escape"); errors.Is(err, chrome.ErrNavigated) {
			err = nil
		}
		if err = errors.Join(err, d.playOut(d.window()), d.look(false)); err != nil || !d.shows(step.After) || step.Kind != walk.StepClick || d.rec.Sends(step) {
			return true, err
		}
		fallthrough
	case d.rec.Toggles(step):
		_, err = d.redo(step.ID)
		return true, errors.Join(err, d.look(false))
	}
	return false, nil
}

// junction returns the latest step of a place's path that can be taken from the screen that is showing, or -1.
func (d *driver) junction(place *walk.Place) int {
	for i, id := range slices.Backward(place.Via) {
		step := &d.rec.Steps[id]
		if len(step.Fields) > 0 {
			break
		}
		leads := d.rec.StateID(step.Before) != d.rec.StateID(step.After) && d.rec.StateID(d.view) != d.rec.StateID(step.After)
		if d.shows(d.rec.Steps[step.Place].Before) || leads && d.rec.Offers(d.view, &d.rec.Controls[step.Control]) {
			return i
		}
	}
	return -1
}

// shows reports whether the screen has a view's address, headings and controls.
func (d *driver) shows(view int32) bool {
	return d.rec.Structure(d.view) == d.rec.Structure(view) && walk.SameAddress(d.rec.Views[d.view].URL, d.rec.Views[view].URL)
}

// leaveTrail notes a step that has changed the page.
func (d *driver) leaveTrail(step *walk.Step) {
	d.strayed = d.strayed || !d.rec.OnlyBrowses(step)
	switch {
	case step.NewDocument:
		d.trail = nil
	case d.rec.Structure(step.Before) != d.rec.Structure(step.After):
		d.trail = append(d.trail, step.ID)
	}
}
