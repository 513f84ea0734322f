package tab

import (
	"time"

	"github.com/chromedp/cdproto/cdp"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
)

const (
	// How far the page's clock is kept ahead of real time, and how often that is checked during a call.
	minLeadMS = 40
	leadCheck = 20 * time.Millisecond
	// A page may hold rendering until one of its timers fires. After this long its clock is run on, and probes stop waiting.
	framePatience = time.Second
	// A pointer move that has outlasted this many such waits has met a renderer that no longer draws.
	stalledWaits = 3
	// Chromium hands the page a pointer move with no frame after this long.
	moveWithoutFrameMS = 5000
)

// callDrawing sends a command that may need a frame. The compositor's deadlines
// are real times read off the page's clock, so no frame comes while that clock
// is paused in the past. It is moved on whenever real time is about to pass it.
func callDrawing[P, R any](t *Tab, command cdp.Command[P, R], params P) (result R, err error) {
	err = t.whileDrawing(false, func() (err error) {
		result, err = chrome.Call(t.Session, command, params)
		return err
	})
	return result, err
}

func (t *Tab) whileDrawing(movesPointer bool, call func() error) error {
	if err := t.keepAhead(); err != nil {
		return err
	}
	answer := make(chan error, 1)
	go func() { answer <- call() }()
	check := time.NewTicker(leadCheck)
	defer check.Stop()
	for waitingSince, waits := time.Now(), 0; ; {
		select {
		case err := <-answer:
			return err
		case <-check.C:
			// A dead session also ends the call, which reports it.
			_ = t.keepAhead()
			if time.Since(waitingSince) > framePatience {
				// A synchronous request that is being held would stop the page for good.
				t.failHeld()
				_ = t.Reel.ReleaseFrameWaiters()
				if waitingSince = time.Now(); t.Clock.Virtual() && len(answer) == 0 {
					t.MeasureLead()
					step := float64(clock.SliceMS)
					if waits++; waits >= stalledWaits && movesPointer {
						t.stalled, step = true, moveWithoutFrameMS
					}
					_ = t.Clock.Jump(step)
				}
			}
		}
	}
}

func (t *Tab) keepAhead() error {
	now := t.Log.Now()
	if lead := now.PageMS - now.WallMS - t.state().lostLeadMS; t.Clock.Virtual() && lead < minLeadMS {
		return t.Clock.Jump(2*minLeadMS - lead)
	}
	return nil
}

// Stalled reports whether the renderer has stopped drawing. The next Navigate replaces it.
func (t *Tab) Stalled() bool { return t.stalled }
