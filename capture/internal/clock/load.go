package clock

import (
	"cmp"
	"fmt"
	"math"
	"time"
)

const (
	// AfterLoadMS is the least page time that a document gets after its load.
	AfterLoadMS = 1500
	// A load is looked at this often.
	loadStepMS = 5
	// A parsed page whose load event is held up by some asset is read without it.
	loadEventWait = 5 * time.Second
	// How long DOM and network must be still for a page to be at rest, and the most page time spent on that.
	quietMS, maxQuietMS = 500, 3000
)

// WhileNavigating runs a command that starts a navigation, which never ends while the page's clock is paused.
func (c *Clock) WhileNavigating(command func() error) error {
	c.firstRequest = c.log.RequestCount()
	answer := start(command)
	for len(answer) == 0 {
		if err := c.followLoad(); err != nil {
			return err
		}
	}
	return <-answer
}

// followLoad lets a moment of real time pass, and takes the page's clock as far.
func (c *Clock) followLoad() error {
	ms, err := c.await(loadStepMS)
	if err != nil || !c.virtual {
		return err
	}
	return c.jump(ms)
}

func start(command func() error) <-chan error {
	answer := make(chan error, 1)
	go func() { answer <- command() }()
	return answer
}

// AwaitLoad waits for a navigation that the page began, if there is one.
func (c *Clock) AwaitLoad() error { return c.AwaitLoadOf(0) }

// AwaitLoadOf is AwaitLoad for a document that may not have come yet, counted as in State.
func (c *Clock) AwaitLoadOf(document int) error {
	began, parsedAt := time.Now(), time.Now()
	for {
		s := c.page.State()
		arrived := s.Documents >= document
		if !s.Parsed || !arrived {
			parsedAt = time.Now()
		}
		heldUp := time.Since(parsedAt) > cmp.Or(c.options.LoadEventWait, loadEventWait)
		if arrived && (!s.Loading || heldUp) {
			c.page.TakeAsLoaded()
			return nil
		}
		if time.Since(began) > c.options.LoadLimit {
			// A page that hangs fails here, with the better reason.
			if err := c.page.Drain(); err != nil {
				return err
			}
			return fmt.Errorf("the page was still loading after %s (a script that never ends, or a file that never arrives)", c.options.LoadLimit)
		}
		if err := c.followLoad(); err != nil {
			return err
		}
	}
}

// Settle waits until a freshly loaded page is at rest: fonts ready, and DOM and
// network still for half a second. A page that never is gets three seconds.
func (c *Clock) Settle() error {
	if !c.virtual {
		// Idle callbacks never fire in virtual time, so those of the load get their turn first.
		if err := c.page.NextIdle(); err != nil {
			return err
		}
	}
	if err := c.Pass(AfterLoadMS-quietMS, Skip); err != nil {
		return err
	}
	began, slices, stillSince := time.Now(), 0, 0
	mutations, requests := c.page.State().Mutations, c.log.RequestCount()
	_, err := c.Until(func() (bool, error) {
		s, pending, requestsNow := c.page.State(), c.awaitsRequest(), c.log.RequestCount()
		if pending || !s.FontsReady || s.Mutations != mutations || requestsNow != requests {
			stillSince = slices
		}
		mutations, requests = s.Mutations, requestsNow
		atRest := (slices-stillSince)*SliceMS >= quietMS
		worthWaiting := pending && time.Since(began).Milliseconds() <= requestPatienceMS
		overdue := slices*SliceMS >= maxQuietMS && !worthWaiting
		slices++
		return atRest || overdue, c.AwaitLoad()
	}, Limit{MS: math.Inf(1), StepMS: SliceMS})
	return err
}
