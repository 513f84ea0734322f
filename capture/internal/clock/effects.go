package clock

import (
	"errors"
	"time"

	"github.com/pagereel/pagereel/capture/internal/chrome"
)

const (
	// MaxRedirects is how many times in a row a page may send its visitor on, by script or meta refresh.
	MaxRedirects = 5
	// A wait for effects looks for a new document this often.
	effectsStepMS = 500
	// An answer that the page has asked for is awaited this long.
	answerPatience = 6 * time.Second
	// A page is still after this many frames with no change, and gets at most that many.
	frameMS, quietFrames, mostFrames = 16, 3, 16
)

// Effects says how to wait for what an input or a load sets off.
type Effects struct {
	// MS is the page time that they get.
	MS float64
	// OnLoad is called for each document that loads meanwhile.
	OnLoad func() error
	// EndTransitions, when set, adds frames at the end until the page is still. It finishes the
	// running transitions, draws a frame, and reports whether there were any.
	EndTransitions func() (bool, error)
	// AwaitsFrame, which goes with it, reports whether the page may have asked for a frame since the latest.
	AwaitsFrame func() (bool, error)
}

// AwaitEffects lets time pass, starts afresh in any document that loads meanwhile,
// and stays for the answers that the page has asked for.
func (c *Clock) AwaitEffects(e Effects) error {
	document := c.page.State().Documents
	if err := c.passAcrossLoads(e.MS, e.OnLoad); err != nil {
		return err
	}
	if e.EndTransitions == nil || c.page.State().Documents != document {
		return nil
	}
	err := c.drawUntilStill(e)
	if errors.Is(err, chrome.ErrNavigated) {
		return c.passAcrossLoads(AfterLoadMS, e.OnLoad)
	}
	return err
}

func (c *Clock) passAcrossLoads(ms float64, onLoad func() error) error {
	document, began, redirects := c.page.State().Documents, time.Now(), 0
	for left := ms; left > 0; {
		step := min(left, effectsStepMS)
		left -= step
		if err := c.Pass(step, Skip); err != nil {
			return err
		}
		if err := c.AwaitLoad(); err != nil {
			return err
		}
		if present := c.page.State().Documents; present != document && redirects < MaxRedirects {
			document, left = present, max(ms, AfterLoadMS)
			redirects++
			if err := onLoad(); err != nil {
				return err
			}
		} else if left <= 0 && time.Since(began) < answerPatience && c.awaitsAnswer() {
			left = SliceMS
		}
	}
	c.MeasureLead()
	return nil
}

// drawUntilStill draws frames until the page has stopped answering them. Libraries open and close
// things in a chain of frames and transitions, whose tail would otherwise fall into the next step.
func (c *Clock) drawUntilStill(e Effects) error {
	most := mostFrames
	if c.restless == c.page.State().Documents {
		most = quietFrames
	}
	quiet := 0
	for range most {
		mutations := c.page.State().Mutations
		running, err := c.drawIfAwaited(e, quiet > 0)
		if err != nil {
			return err
		}
		if err := c.Pass(frameMS, Skip); err != nil {
			return err
		}
		quiet++
		if running || c.page.State().Mutations != mutations {
			quiet = 0
		}
		if quiet == quietFrames {
			return nil
		}
	}
	c.restless = c.page.State().Documents
	return nil
}

// drawIfAwaited spares a quiet page the frames that it has not asked for, each of which takes real time.
func (c *Clock) drawIfAwaited(e Effects, quiet bool) (transitions bool, err error) {
	if quiet {
		if awaited, err := e.AwaitsFrame(); !awaited || err != nil {
			return false, err
		}
	}
	return e.EndTransitions()
}
