package walker

import "github.com/pagereel/pagereel/capture/internal/clock"

// Spans of the page's own time, which is skipped unless something real is pending.
const (
	momentMS = 250
	// watchMS covers debounces and delayed tooltips. It is no round number, so that no timer is due just as the next input comes.
	watchMS = 1050
	// silenceMS is how long a control has before it counts as dead.
	silenceMS = 3000
	// releaseMS is for what closes once the pointer has left.
	releaseMS = 500
)

// Databases answer in real time, however far the page's clock is moved.
const realMomentMS = 120

// window is how long an input is watched at first.
func (d *driver) window() float64 { return max(watchMS, float64(d.rec.Settings.SettleMS)) }

// wait gives ms to the effects of an input or a load.
func (d *driver) wait(ms float64) error {
	return d.clock.AwaitEffects(clock.Effects{MS: ms, OnLoad: d.parkAfresh})
}

// waitUntilStill is wait, and then frames until the page has stopped answering them.
func (d *driver) waitUntilStill(ms float64) error {
	return d.clock.AwaitEffects(clock.Effects{MS: ms, OnLoad: d.parkAfresh, EndTransitions: d.browser.EndTransitions, AwaitsFrame: d.browser.AwaitsFrame})
}

// lookUntil reads the screen, and again after each of at most so many moments of real time, until done says so.
// done is told how many moments have passed, and whether the screen kept its shape through the latest.
func (d *driver) lookUntil(most int, done func(moments int, steady bool) bool) error {
	moments := 0
	_, err := d.clock.Until(func() (bool, error) {
		before := d.at.view
		if moments > 0 {
			if err := d.wait(momentMS); err != nil {
				return false, err
			}
		}
		if err := d.look(); err != nil {
			return false, err
		}
		met := done(moments, moments > 0 && d.hasShapeOf(before))
		moments++
		return met, nil
	}, clock.Limit{MS: float64(most) * realMomentMS, StepMS: realMomentMS, Pace: clock.Real})
	return err
}

// lookUntilFilledIn reads a page that has just loaded, giving real time to one that is empty or still filling in.
func (d *driver) lookUntilFilledIn() error {
	const patience, emptyPatience = 8, 25
	return d.lookUntil(emptyPatience, func(moments int, steady bool) bool {
		hasControls := len(d.rec.Views[d.at.view].Controls) > 0
		return hasControls && (steady || moments > patience)
	})
}

// lookUntilLike reads the screen until it has the shape of an earlier view, or is near it and has stopped changing.
func (d *driver) lookUntilLike(expected int32) error {
	const patience = 10
	return d.lookUntil(patience, func(_ int, steady bool) bool {
		return d.hasShapeOf(expected) || (steady && d.rec.Resembles(d.at.view, expected))
	})
}
