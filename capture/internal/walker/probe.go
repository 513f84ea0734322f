package walker

import (
	"errors"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/walk"
)

// aimAt finds a control, scrolling to it if need be, and makes it the probe's target.
func (d *driver) aimAt(control *walk.Control) (a probe.Sighting, err error) {
	control = d.rec.Renamed(control, d.view)
	if a, err = d.probe.Aim(control); err != nil || !a.Found || a.Reachable {
		return a, err
	}
	// What scrolling sets off, such as lazy pictures and sticky bars, must not count as the control's doing.
	d.begin("scroll", control.Selector, "")
	if _, err := d.Tick(true); err != nil {
		return a, err
	}
	scrolled := a.Scrolled
	if err := d.rest(d.window()); err != nil {
		return a, err
	}
	a, err = d.probe.Aim(control)
	a.Scrolled = scrolled
	return a, err
}

// look reads the screen into d.view. reuse says that the watch has only just read it.
func (d *driver) look(reuse bool) error {
	for moves := 0; ; moves++ {
		err := d.readView(reuse)
		if !errors.Is(err, chrome.ErrNavigated) || moves == maxMoves {
			return err
		}
		if err := d.rest(afterLoadMS); err != nil {
			return err
		}
	}
}

func (d *driver) readView(reuse bool) error {
	seen, err := d.probe.Glance(reuse)
	if err != nil {
		return err
	}
	id, known := d.views[seen.Digest]
	if !known {
		if err := d.probe.Describe(&seen, d.declared); err != nil {
			return err
		}
		id = d.rec.AddView(seen.View, seen.Controls)
		d.views[seen.Digest] = id
	}
	d.view = id
	return nil
}
