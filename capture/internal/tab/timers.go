package tab

import (
	"errors"
	"time"

	"github.com/chromedp/cdproto/emulation"

	"github.com/pagereel/pagereel/capture/internal/chrome"
)

// A navigation can swallow the budget that was running, and its end is then never announced.
const lostBudgetWait = time.Second

// timers is the tab as its clock sees it.
type timers struct{ tab *Tab }

func (p timers) Done() <-chan struct{} { return p.tab.Session.Done() }

func (p timers) Err() error { return p.tab.Session.Err() }

func (p timers) Drain() error {
	_, err := p.tab.Tick(false)
	return err
}

func (p timers) RunTimers(ms float64) error {
	t := p.tab
	select {
	case <-t.expired:
	default:
	}
	commit := t.Documents()
	// The starvation count keeps a page that posts tasks without end from holding the clock still.
	err := chrome.Do(t.Session, emulation.SetVirtualTimePolicy, emulation.SetVirtualTimePolicyParams{
		Policy: emulation.VirtualTimePolicyAdvance, Budget: &ms, MaxVirtualTimeTaskStarvationCount: 100,
	})
	if err != nil && !errors.Is(t.orNavigated(err), chrome.ErrNavigated) {
		return err
	}
	poll := time.NewTicker(20 * time.Millisecond)
	defer poll.Stop()
	for start := time.Now(); time.Since(start) < lostBudgetWait && t.Documents() == commit; {
		select {
		case <-t.expired:
			return nil
		case <-t.Session.Done():
			return t.Session.Err()
		case <-poll.C:
		}
	}
	return nil
}
