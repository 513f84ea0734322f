package walker

import (
	"errors"
	"time"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/internal/walk"
)

// Spans of the page's own time, which is skipped unless something real is pending.
const (
	afterLoadMS = 1500
	momentMS    = 250
	// watchMS covers debounces and delayed tooltips. It is no round number, so that no timer is due just as the next input comes.
	watchMS = 1050
	// silenceMS is how long a control has before it counts as dead.
	silenceMS = 3000
	sliceMS   = 500
)

const (
	// Databases answer in real time, however far the page's clock is moved.
	realGraceMS = 120
	// An answer is waited for this long.
	requestPatience = 6 * time.Second
	// A page may send its visitor on this many times in a row.
	maxMoves = 5
)

// rest lets ms pass, starts afresh in any document that loads meanwhile, and
// sees out the requests that began with the latest input.
func (d *driver) rest(ms float64) error {
	document, start, moves := d.Documents(), time.Now(), 0
	for left := ms; left > 0; {
		slice := min(left, sliceMS)
		if err := d.Clock.Pass(slice, clock.Skip); err != nil {
			return err
		}
		if err := d.AwaitLoad(); err != nil {
			return err
		}
		switch left -= slice; {
		case d.Documents() != document && moves < maxMoves:
			document, left, moves, d.parked = d.Documents(), max(ms, afterLoadMS), moves+1, false
			if err := d.park(); err != nil {
				return err
			}
		case left <= 0 && time.Since(start) < requestPatience && d.Clock.AwaitsAnswer(d.Log.Resources(d.firstRequest)):
			left = momentMS
		}
	}
	d.MeasureLead()
	return nil
}

// awaitStill reads a page that has just loaded, giving real time to one that is empty or still filling in.
func (d *driver) awaitStill() error {
	const patience, emptyPatience = 8, 25
	if err := d.look(false); err != nil {
		return err
	}
	for tries := 0; tries < emptyPatience; tries++ {
		before := d.rec.Structure(d.view)
		if err := d.linger(); err != nil {
			return err
		}
		if len(d.rec.Views[d.view].Controls) > 0 && (d.rec.Structure(d.view) == before || tries >= patience) {
			break
		}
	}
	return nil
}

// linger lets a moment of real time pass, and reads the screen again.
func (d *driver) linger() error {
	if err := d.Clock.Pass(realGraceMS, clock.Real); err != nil {
		return err
	}
	if err := d.rest(momentMS); err != nil {
		return err
	}
	return d.look(false)
}

// calm draws frames until the page has stopped answering them. Libraries open and close things
// in a chain of frames and transitions, whose tail would otherwise fall into the next step.
func (d *driver) calm() error {
	const frameMS, quietFrames, mostFrames = 16, 3, 16
	limit := mostFrames
	if d.restlessIn == d.Documents() {
		limit = quietFrames
	}
	for frames, quiet := 0, 0; quiet < quietFrames; frames++ {
		if frames == limit {
			d.restlessIn = d.Documents()
			break
		}
		mutations := d.Mutations()
		finished, err := d.probe.EndTransitions()
		if errors.Is(err, chrome.ErrNavigated) {
			return d.rest(afterLoadMS)
		} else if err = errors.Join(err, d.Clock.Pass(frameMS, clock.Skip)); err != nil {
			return err
		}
		if quiet++; finished || d.Mutations() != mutations {
			quiet = 0
		}
	}
	return nil
}

// playOut is rest, and then calm.
func (d *driver) playOut(ms float64) error {
	document := d.Documents()
	if err := d.rest(ms); err != nil || d.Documents() != document {
		return err
	}
	return d.calm()
}

func (d *driver) window() float64 { return max(watchMS, float64(d.rec.Settings.SettleMS)) }

// silent reports whether a step has shown nothing so far.
func silent(outcome walk.Outcome) bool { return outcome.Kind == walk.NoEffect }
