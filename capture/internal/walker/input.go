package walker

import (
	"errors"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/walk"
)

// clicks reports whether a step's input is a click, for which the pointer first comes to the control.
func clicks(step *walk.Step) bool { return step.Kind == walk.StepClick || step.Kind == walk.StepFill }

// reach fills in a step's fields, finds its control and brings the pointer there, or marks the step as skipped.
func (d *driver) reach(step *walk.Step) (probe.Sighting, error) {
	if err := d.fillFields(step); err != nil {
		return probe.Sighting{}, err
	}
	control := &d.rec.Controls[step.Control]
	spot, err := d.aimAt(control)
	step.ScrollY = spot.ScrollY
	if err != nil {
		return spot, err
	}
	switch {
	case !spot.Found:
		step.Skipped, step.Detail = walk.SkipNotReached, "it was not on the screen when the walk came back for it"
	case spot.Disabled:
		step.Skipped, step.Detail = walk.SkipDisabled, "it was disabled when its turn came"
	case spot.Refused && step.Kind != walk.StepHover:
		step.Skipped, step.Detail = walk.SkipNeedsInput, "the browser refuses the form with the values that the walk has for it; declare them with --field"
	case !spot.Reachable && (spot.Obstacle == "" || !clicks(step)):
		step.Skipped, step.Detail = walk.SkipCovered, "a click cannot reach it: something lies over it, or it ignores the pointer"
	case clicks(step):
		step.Obstacle = spot.Obstacle
		_, err = d.hover(control, spot)
	}
	return spot, err
}

// aimAt finds a control, scrolling to it if need be, and makes it the probe's target.
func (d *driver) aimAt(control *walk.Control) (probe.Sighting, error) {
	control = d.rec.Renamed(control, d.at.view)
	first, err := d.browser.Aim(control)
	if err != nil || !first.Found || first.Reachable {
		return first, err
	}
	// What scrolling sets off, such as lazy pictures and sticky bars, must not count as the control's doing.
	d.browser.Begin("scroll", control.Selector, "")
	if err := d.browser.DrawFrame(); err != nil {
		return first, err
	}
	if err := d.wait(d.window()); err != nil {
		return first, err
	}
	second, err := d.browser.Aim(control)
	second.Scrolled = first.Scrolled
	return second, err
}

// fillFields fills in the fields of a step, other than its own control.
func (d *driver) fillFields(step *walk.Step) error {
	for _, id := range step.Fields {
		if id == step.Control {
			continue
		}
		spot, err := d.aimAt(&d.rec.Controls[id])
		if err == nil && spot.Found {
			err = d.fill(&d.rec.Controls[id])
		}
		if err != nil {
			return err
		}
	}
	if step.Kind != walk.StepFill {
		return nil
	}
	// What the typing sets off must not vouch for the button.
	return d.wait(d.window())
}

// fill gives the probe's target the value that the settings have for a field.
func (d *driver) fill(field *walk.Control) error {
	value, _ := walk.ValueFor(&d.rec.Settings, field)
	logged := value
	if field.IsSecret() {
		logged = ""
	}
	d.browser.Begin("type", field.Selector, logged)
	return d.browser.Fill(value, field.IsSecret())
}

// giveInput gives a step's own input to the control that reach has found.
func (d *driver) giveInput(step *walk.Step, spot probe.Sighting) error {
	hovers := step.Kind == walk.StepHover
	expected := intent{mayHarm: !hovers && d.rec.Doubts(step), signsIn: d.rec.SignsIn(step), movesPointer: hovers}
	err := d.browser.Supervise(expected, func() (err error) {
		step.FirstAction, err = d.act(step, spot)
		return err
	})
	if errors.Is(err, chrome.ErrNavigated) {
		return nil
	}
	return err
}

func (d *driver) act(step *walk.Step, spot probe.Sighting) (firstAction int32, err error) {
	control := &d.rec.Controls[step.Control]
	switch step.Kind {
	case walk.StepHover:
		return d.hover(control, spot)
	case walk.StepSelect:
		option := control.Values[step.Option]
		firstAction = d.browser.Begin("select", control.Selector, option)
		return firstAction, d.browser.Choose(option)
	case walk.StepEnter:
		firstAction = d.log.Now().Action + 1
		if err := d.fill(control); err != nil {
			return firstAction, err
		}
		d.browser.Begin("press", control.Selector, "Enter")
		return firstAction, d.browser.Press("Enter")
	}
	firstAction = d.browser.Begin("click", control.Selector, "")
	return firstAction, d.browser.ClickInPlace(spot.X, spot.Y)
}

func (d *driver) hover(control *walk.Control, spot probe.Sighting) (action int32, err error) {
	action = d.browser.Begin("hover", control.Selector, "")
	d.at.parked = false
	return action, d.browser.MoveMouse(spot.X, spot.Y)
}

// park takes the pointer off the page, unless it is off already.
func (d *driver) park() error {
	if d.at.parked {
		return nil
	}
	return d.parkAfresh()
}

// parkAfresh is park for a new document, which has yet to hear where the pointer is.
func (d *driver) parkAfresh() error {
	d.at.parked = true
	return d.browser.MoveMouseAway()
}

// underPointer reports whether a place is open only while the pointer stays in it.
func (d *driver) underPointer(place *walk.Place) bool {
	return len(place.Via) > 0 && d.rec.Steps[last(place.Via)].Kind == walk.StepHover
}
