package clock

import "time"

const (
	// A navigation can swallow the time given to the timers, whose end is then never announced.
	lostTimersWait, lostTimersCheck = time.Second, 20 * time.Millisecond
	// The page tells its time in whole milliseconds.
	readingErrorMS = 2
)

// reading is the time on a document's own clock.
type reading struct {
	document int
	ms       float64
}

// jump moves the page's clock on by ms, whatever is pending, and leaves it paused.
// It asks nothing of the document, which may be between two loads.
func (c *Clock) jump(ms float64) error {
	_, err := c.grant(ms)
	return err
}

// jumpInFull is jump, and sees by now that the document's clock got there.
//
// Chromium never withdraws time that it has granted. Time left unspent across a navigation ends
// within the next jump and pauses it, which leaves that jump's own end for the one after: unless
// it is used up, the document runs at half speed for the rest of its life.
func (c *Clock) jumpInFull(ms float64, now func() (float64, error)) error {
	from := c.reached
	paused, err := c.grant(ms)
	for paused && err == nil {
		s := c.page.State()
		if s.Loading || !s.Parsed {
			return nil
		}
		nowMS, unread := now()
		if unread != nil {
			return nil // The document has gone. If the page is dead, its next command says so.
		}
		c.reached = reading{s.Documents, nowMS}
		if s.Documents != from.document || nowMS+readingErrorMS >= from.ms+ms {
			return nil
		}
		paused, err = c.runTimers(0)
	}
	return err
}

// grant gives the page ms more. It reports whether the page has paused again.
func (c *Clock) grant(ms float64) (paused bool, err error) {
	c.virtual = true
	c.log.Advance(0)
	defer c.log.Advance(ms)
	select {
	case <-c.timersRan:
	default:
	}
	return c.runTimers(ms)
}

func (c *Clock) runTimers(ms float64) (paused bool, err error) {
	document := c.page.State().Documents
	if err := c.page.StartTimers(ms); err != nil {
		return false, err
	}
	check := time.NewTicker(lostTimersCheck)
	defer check.Stop()
	for start := time.Now(); time.Since(start) < lostTimersWait && c.page.State().Documents == document; {
		select {
		case <-c.timersRan:
			return true, nil
		case <-c.page.Done():
			return false, c.page.Err()
		case <-check.C:
		}
	}
	return false, nil
}
