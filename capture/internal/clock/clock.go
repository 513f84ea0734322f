// Package clock is the one owner of a page's time. It skips to the page's timers
// while nothing real is pending, and otherwise keeps the page's clock in step with the wall's.
//
// A scan or a walk waits in one of five ways:
//
//   - Pass, for a span of the page's time;
//   - Until, for a condition of its own;
//   - AwaitLoad, for a document that is on its way;
//   - Settle, for a loaded page to come to rest;
//   - AwaitEffects, for all that an input sets off.
//
// WhileDrawing and WhileNavigating keep the page's clock running under a command that needs it, and Standing
// keeps it still under an input.
package clock

import (
	"sync"
	"time"

	"github.com/pagereel/pagereel/capture/internal/chrome"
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

// Options set up a clock.
type Options struct {
	// RealTime never skips.
	RealTime bool
	// LoadLimit is how long a document may take to load.
	LoadLimit time.Duration
	// LoadEventWait is how long a parsed page may hold up its load event; 5 s by default.
	LoadEventWait time.Duration
}

// Clock keeps one tab's time. Its waits are for one goroutine; the methods of Channels for any.
type Clock struct {
	// Channels is told what the page's sockets, streams and workers do.
	Channels *Channels

	page    Page
	log     *record.Log
	options Options
	// virtual is true once the page's clock moves only when it is told to.
	virtual   bool
	timersRan chan struct{}
	// standing is true within Standing.
	standing bool
	// reached is the page's time after the latest jumpInFull.
	reached reading
	// longPolls holds the requests that stay unanswered by design.
	longPolls map[string]bool
	// firstRequest is where the requests since the latest WhileNavigating begin in the log.
	firstRequest int
	// restless is the latest document that kept changing from frame to frame.
	restless int

	mu sync.Mutex
	// lostLeadMS is how much of the log's lead over real time the page's clock does not have.
	lostLeadMS float64
}

// New returns the clock of a page whose requests are in log.
func New(page Page, log *record.Log, options Options) *Clock {
	return &Clock{
		Channels: newChannels(time.Now), page: page, log: log, options: options,
		timersRan: make(chan struct{}, 1), longPolls: map[string]bool{},
	}
}

// Pass lets ms pass on the page's clock.
func (c *Clock) Pass(ms float64, pace Pace) error {
	realStep, undrained := float64(firstStepMS), 0.0
	for left := ms; left > 0; {
		step := min(left, SliceMS)
		if c.followsWall(pace) {
			var err error
			if step, err = c.await(min(left, realStep)); err != nil {
				return err
			}
			realStep = min(2*realStep, longestStepMS)
		} else {
			c.virtual, realStep = true, firstStepMS
		}
		left, undrained = left-step, undrained+step
		drains := left <= 0 || undrained >= 2*longestStepMS
		if drains {
			undrained = 0
		}
		if err := c.step(step, drains); err != nil {
			return err
		}
	}
	return nil
}

// step takes a virtual clock on by ms. A drain tells the page's time too, which spares asking for it.
func (c *Clock) step(ms float64, drains bool) (err error) {
	now, drained := c.page.Now, false
	if drains {
		now = func() (float64, error) {
			if drained, err = true, c.page.Drain(); err != nil || c.page.State().NowMS == 0 {
				return 0, chrome.ErrNavigated
			}
			return c.page.State().NowMS, nil
		}
	}
	if c.virtual {
		if unmoved := c.jumpInFull(ms, now); unmoved != nil {
			return unmoved
		}
	}
	if drains && !drained {
		return c.page.Drain()
	}
	return err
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

func (c *Clock) followsWall(pace Pace) bool {
	switch {
	case c.options.RealTime, pace == Real, c.Channels.Live():
		return true
	case pace == Patient:
		return len(c.log.Awaited()) > 0
	}
	return c.awaitsRequest()
}

// await waits up to ms of real time, less if the network has news.
func (c *Clock) await(ms float64) (passedMS float64, err error) {
	start := time.Now()
	select {
	case <-time.After(time.Duration(ms * float64(time.Millisecond))):
	case <-c.log.NetworkChanged():
	case <-c.page.Done():
		return 0, c.page.Err()
	}
	return max(1, min(ms, float64(time.Since(start).Milliseconds()))), nil
}
