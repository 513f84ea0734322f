// Package clock is the one owner of a page's time. It skips to the page's timers
// while nothing real is pending, and otherwise keeps the page's clock in step with the wall's.
package clock

import (
	"time"

	"github.com/pagereel/pagereel/capture/internal/record"
)

const (
	// SliceMS is the longest jump. A longer one loses layout shifts; slices with a frame between them keep them.
	SliceMS = 250
	// In real time the page's clock moves in steps that grow from the first to the second.
	firstStepMS, longestStepMS = 2, 50
)

// Pace says when time may be skipped.
type Pace int

const (
	// Skip passes time at once, except while something real is pending.
	Skip Pace = iota
	// Patient is Skip, but waits for a request however old it is.
	Patient
	// Real skips nothing.
	Real
)

// Page is what a clock drives.
type Page interface {
	// RunTimers moves the page's clock on by ms at once, and leaves it paused.
	RunTimers(ms float64) error
	// Drain lets the page draw what has changed, and logs its events.
	Drain() error
	// Done closes, and Err says why, when the page can take no more commands.
	Done() <-chan struct{}
	Err() error
}

// Clock keeps one tab's time. Its methods are for one goroutine; those of Channels for any.
type Clock struct {
	// Channels is told what the page's sockets, streams and workers do.
	Channels *Channels

	page     Page
	log      *record.Log
	realTime bool
	virtual  bool
	// longPolls holds the requests that stay unanswered by design.
	longPolls map[string]bool
}

// New returns the clock of a page whose requests are in log. With realTime it never skips.
func New(page Page, log *record.Log, realTime bool) *Clock {
	return &Clock{Channels: newChannels(time.Now), page: page, log: log, realTime: realTime, longPolls: map[string]bool{}}
}

// Virtual reports whether the page's clock moves only when it is told to.
func (c *Clock) Virtual() bool { return c.virtual }

// Pass lets ms pass on the page's clock.
func (c *Clock) Pass(ms float64, pace Pace) error {
	realStep := float64(firstStepMS)
	for left, undrained := ms, 0.0; left > 0; {
		step, err := min(left, SliceMS), error(nil)
		if c.followsWall(pace) {
			step, err = c.Follow(min(left, realStep))
			realStep = min(2*realStep, longestStepMS)
		} else {
			realStep, err = firstStepMS, c.Jump(step)
		}
		left, undrained = left-step, undrained+step
		if err == nil && (left <= 0 || undrained >= 2*longestStepMS) {
			undrained, err = 0, c.page.Drain()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Limit bounds a wait on the page's clock, and says how it is spent.
type Limit struct {
	MS, StepMS float64
	Pace       Pace
}

// Until lets time pass, a step at a time, until done says so. It reports whether that came within the limit.
func (c *Clock) Until(done func() (bool, error), limit Limit) (bool, error) {
	for spent := 0.0; ; spent += limit.StepMS {
		if met, err := done(); met || err != nil || spent >= limit.MS {
			return met, err
		}
		if err := c.Pass(limit.StepMS, limit.Pace); err != nil {
			return false, err
		}
	}
}

// Follow waits up to ms of real time, less if the network has news, and moves the page's clock as far.
// Unlike Pass it asks nothing of the document, which may be between two loads.
func (c *Clock) Follow(ms float64) (passedMS float64, err error) {
	start := time.Now()
	select {
	case <-time.After(time.Duration(ms * float64(time.Millisecond))):
	case <-c.log.NetworkChanged():
	case <-c.page.Done():
		return 0, c.page.Err()
	}
	passedMS = max(1, min(ms, float64(time.Since(start).Milliseconds())))
	if !c.virtual {
		return passedMS, nil
	}
	return passedMS, c.Jump(passedMS)
}

// Jump moves the page's clock on by ms, whatever is pending.
func (c *Clock) Jump(ms float64) error {
	c.virtual = true
	c.log.Advance(0)
	defer c.log.Advance(ms)
	return c.page.RunTimers(ms)
}

func (c *Clock) followsWall(pace Pace) bool {
	switch {
	case c.realTime, pace == Real, c.Channels.Live():
		return true
	case pace == Patient:
		return len(c.log.Awaited()) > 0
	}
	return c.AwaitsRequest()
}
