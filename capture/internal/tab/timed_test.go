package tab

import (
	"math"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
)

// leaveUnspent grants a budget while endless tasks hold the clock still. A navigation on a busy machine has the same result.
func leaveUnspent(t *testing.T, tab *Tab, ms float64) {
	t.Helper()
	set := func(policy emulation.SetVirtualTimePolicyParams) {
		must(t, chrome.Do(tab.Session, emulation.SetVirtualTimePolicy, policy))
	}
	runInPage(t, tab, `var loop = new MessageChannel(); loop.port1.onmessage = () => loop.port2.postMessage(0); loop.port2.postMessage(0)`)
	set(emulation.SetVirtualTimePolicyParams{Policy: emulation.VirtualTimePolicyAdvance, Budget: &ms, MaxVirtualTimeTaskStarvationCount: math.MaxInt32})
	set(emulation.SetVirtualTimePolicyParams{Policy: emulation.VirtualTimePolicyPause})
	runInPage(t, tab, `loop.port1.onmessage = null`)
}

func TestAnUnspentBudgetDoesNotSlowThePagesClock(t *testing.T) {
	tab := openServing(t, `<!doctype html><p>Still`, "")
	must(t, tab.Navigate(tab.Target()))
	must(t, tab.Clock.Pass(clock.SliceMS, clock.Skip))
	for _, c := range []struct {
		unspentMS, passMS float64
		pace              clock.Pace
	}{{5, 3000, clock.Skip}, {1, 3000, clock.Skip}, {249, 3000, clock.Skip}, {250, 3000, clock.Skip}, {700, 3000, clock.Skip}, {5, 400, clock.Real}} {
		leaveUnspent(t, tab, c.unspentMS)
		before, err := timed{tab}.Now()
		must(t, err)
		must(t, tab.Clock.Pass(c.passMS, c.pace))
		after, err := timed{tab}.Now()
		must(t, err)
		if math.Abs(after-before-c.passMS) > 10 {
			t.Errorf("with %v ms unspent, %v ms passed as %v", c.unspentMS, c.passMS, after-before)
		}
	}
}
