package walker

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/walk"
)

// Script is the walker's probe, for the tab's isolated world. It masks the text of the redact selectors.
func Script(redact []string) string {
	var source strings.Builder
	source.WriteString(probe.Walker)
	if len(redact) > 0 {
		selector, _ := json.Marshal(":is(" + strings.Join(redact, ",") + ")")
		source.WriteString("walker.redaction.selector = " + string(selector) + ";")
	}
	return source.String()
}

var pointerEvents = []string{"click", "mousedown", "mouseup", "pointerdown", "pointerup"}

// aim is what the probe says of a control that it was asked to find.
type aim struct {
	Found, Reachable, Scrolled, Disabled bool
	// Refused is true when the browser would not submit the control's form.
	Refused       bool
	X, Y, ScrollY float64
}

// aimAt finds a control, scrolling to it if need be, and makes it the probe's target.
func (d *driver) aimAt(control *walk.Control) (a aim, err error) {
	control = d.rec.Renamed(control, d.view)
	wanted := map[string]string{"name": control.Name, "path": control.Path, "selector": control.Selector, "href": control.Href}
	if err := d.Eval(&a, "walker.aim", wanted); err != nil || !a.Found || a.Reachable {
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
	a = aim{}
	err = d.Eval(&a, "walker.aim", wanted)
	a.Scrolled = scrolled
	return a, err
}

// look reads the screen into d.view. reuse says that the watch has only just read it.
func (d *driver) look(reuse bool) error {
	for moves := 0; ; moves++ {
		err := d.readView(reuse)
		if !errors.Is(err, tab.ErrNavigated) || moves == maxMoves {
			return err
		}
		if err := d.rest(afterLoadMS); err != nil {
			return err
		}
	}
}

func (d *driver) readView(reuse bool) error {
	var seen struct {
		walk.View
		Digest   string
		Controls []walk.Control
	}
	if err := d.Eval(&seen, "walker.glance", reuse); err != nil {
		return err
	}
	id, known := d.views[seen.Digest]
	if !known {
		if err := d.ShowListeners("walker.hear", pointerEvents); err != nil {
			return err
		}
		if err := d.Eval(&seen, "walker.describe", d.declared); err != nil {
			return err
		}
		id = d.rec.AddView(seen.View, seen.Controls)
		d.views[seen.Digest] = id
	}
	d.view = id
	return nil
}

// changes calls a function of the probe that returns changes. A page that has gone has none.
func (d *driver) changes(phase, function string, args ...any) ([]walk.Change, error) {
	var changes []walk.Change
	if err := d.Eval(&changes, function, args...); err != nil && !errors.Is(err, tab.ErrNavigated) {
		return nil, err
	}
	for i := range changes {
		changes[i].Phase = phase
	}
	return changes, nil
}

// tell calls a function of the probe that matters only while the page is still there.
func (d *driver) tell(function string, args ...any) error {
	if err := d.Eval(nil, function, args...); !errors.Is(err, tab.ErrNavigated) {
		return err
	}
	return nil
}
