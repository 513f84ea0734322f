package clock

import "time"

const (
	// How far the page's clock is kept ahead of real time, and how often that is checked during a command.
	minLeadMS = 40
	leadCheck = 20 * time.Millisecond
	// A page may hold rendering until one of its timers fires. After this long its clock is run on, and probes stop waiting.
	framePatience = time.Second
	// A pointer move that has outlasted this many such waits has met a renderer that no longer draws.
	stalledWaits = 3
	// Chromium hands the page a pointer move with no frame after this long.
	moveWithoutFrameMS = 5000
)

// WhileDrawing runs a command that may need a frame. The compositor's deadlines
// are real times read off the page's clock, so no frame comes while that clock
// is paused in the past. It is moved on whenever real time is about to pass it.
//
// A command that moves the pointer shows whether the renderer has stalled.
func (c *Clock) WhileDrawing(movesPointer bool, command func() error) (stalled bool, err error) {
	if err := c.keepAhead(); err != nil {
		return false, err
	}
	answer := start(command)
	check := time.NewTicker(leadCheck)
	defer check.Stop()
	for waitingSince, waits := time.Now(), 0; ; {
		select {
		case err := <-answer:
			return stalled, err
		case <-check.C:
		}
		// A dead page also ends the command, which reports it.
		_ = c.keepAhead()
		if time.Since(waitingSince) <= framePatience {
			continue
		}
		c.page.Unblock()
		waitingSince = time.Now()
		if !c.virtual || len(answer) > 0 {
			continue
		}
		c.MeasureLead()
		waits++
		step := float64(SliceMS)
		if movesPointer && waits >= stalledWaits {
			stalled, step = true, moveWithoutFrameMS
		}
		_ = c.jump(step)
	}
}

// Standing runs commands that need no frame with no timer firing among them, so that all that
// the page does meanwhile is their doing. Only a command that outlasts framePatience moves the clock.
func (c *Clock) Standing(commands func() error) error {
	if err := c.keepAhead(); err != nil {
		return err
	}
	c.standing = true
	defer func() { c.standing = false }()
	return commands()
}

func (c *Clock) keepAhead() error {
	if c.standing {
		return nil
	}
	now := c.log.Now()
	c.mu.Lock()
	lead := now.PageMS - now.WallMS - c.lostLeadMS
	c.mu.Unlock()
	if c.virtual && lead < minLeadMS {
		return c.jump(2*minLeadMS - lead)
	}
	return nil
}

// MeasureLead reads how far the page's clock really is ahead of real time. The
// log's count drifts upward, since a navigation can cut a slice short.
func (c *Clock) MeasureLead() {
	if !c.virtual {
		return
	}
	pageMS, err := c.page.Now()
	if err != nil {
		return // The count stays as it is.
	}
	now, lead := c.log.Now(), pageMS-float64(time.Now().UnixMilli())
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lostLeadMS = max(c.lostLeadMS, now.PageMS-now.WallMS-lead)
}
