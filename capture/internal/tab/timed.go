package tab

import (
	"errors"

	"github.com/chromedp/cdproto/emulation"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
)

// timed is the tab as its clock sees it.
type timed struct{ tab *Tab }

func (p timed) State() clock.State {
	s, tick := p.tab.state(), p.tab.lastTick
	return clock.State{Documents: s.commits, Loading: s.loading, Parsed: s.parsed, Mutations: tick.Mutations, FontsReady: tick.FontsReady, NowMS: tick.NowMS}
}

func (p timed) StartTimers(ms float64) error {
	// The starvation count keeps a page that posts tasks without end from holding the clock still.
	policy := emulation.SetVirtualTimePolicyParams{Policy: emulation.VirtualTimePolicyAdvance, MaxVirtualTimeTaskStarvationCount: 100}
	if ms > 0 {
		policy.Budget = &ms
	}
	err := chrome.Do(p.tab.Session, emulation.SetVirtualTimePolicy, policy)
	if err != nil && !errors.Is(p.tab.orNavigated(err), chrome.ErrNavigated) {
		return err
	}
	return nil
}

func (p timed) Now() (float64, error) {
	if err := p.tab.enterWorld(); err != nil {
		return 0, err
	}
	return p.tab.Reel.Now()
}

func (p timed) Drain() error {
	_, err := p.tab.Tick(false)
	return err
}

func (p timed) NextIdle() error { return p.tab.Reel.NextIdle() }

func (p timed) Unblock() {
	// A synchronous request that is being held would stop the page for good.
	p.tab.failHeld()
	_ = p.tab.Reel.ReleaseFrameWaiters()
}

func (p timed) TakeAsLoaded() {
	p.tab.change(func(s *liveState) { s.parsed, s.loading = true, false })
}

func (p timed) Done() <-chan struct{} { return p.tab.Session.Done() }

func (p timed) Err() error { return p.tab.Session.Err() }
