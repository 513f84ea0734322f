package clock_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/clock/clocktest"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
)

// fetch starts a request that the server answers after some real time.
func fetch(p *clocktest.Page, takes time.Duration) {
	p.Log.StartRequest("1", format.Resource{Method: "GET", URL: "http://app.test/data", Type: "fetch"}, format.None)
	time.AfterFunc(takes, func() {
		p.Log.UpdateRequest("1", true, func(r *format.Resource, _ record.Moment) { r.Status = 200 })
	})
}

// mutate changes the DOM at an interval of the page's time, so many times.
func mutate(p *clocktest.Page, everyMS float64, times int) {
	for i := 1; i <= times; i++ {
		p.After(everyMS*float64(i), func() { p.Present.Mutations++ })
	}
}

func pass(ms float64, pace clock.Pace) func(*clocktest.Page) error {
	return func(p *clocktest.Page) error { return p.Clock.Pass(ms, pace) }
}

func settle(p *clocktest.Page) error { return p.Clock.Settle() }

func awaitLoad(p *clocktest.Page) error { return p.Clock.AwaitLoad() }

func awaitEffects(ms float64, endTransitions func() (bool, error)) func(*clocktest.Page) error {
	return func(p *clocktest.Page) error {
		return p.Clock.AwaitEffects(clock.Effects{MS: ms, OnLoad: func() error { return nil }, EndTransitions: endTransitions, AwaitsFrame: func() (bool, error) { return true, nil }})
	}
}

func TestEachWaitTakesItsTime(t *testing.T) {
	still := func(*clocktest.Page) {}
	transitions := func(running bool, err error) func() (bool, error) {
		return func() (bool, error) { return running, err }
	}
	fetching := func(takes time.Duration) func(*clocktest.Page) { return func(p *clocktest.Page) { fetch(p, takes) } }
	var redirecting func(*clocktest.Page)
	redirecting = func(p *clocktest.Page) {
		p.After(400, func() {
			p.Load()
			redirecting(p)
		})
	}
	for name, c := range map[string]struct {
		page           func(*clocktest.Page)
		wait           func(*clocktest.Page) error
		pageMS, wallMS float64
	}{
		"Pass skips while nothing is pending":    {still, pass(5000, clock.Skip), 5000, 0},
		"Pass at a real pace skips nothing":      {still, pass(300, clock.Real), 300, 300},
		"Pass keeps real time until an answer":   {fetching(700 * time.Millisecond), pass(5000, clock.Skip), 5000, 700},
		"Pass gives up on an old request":        {fetching(time.Hour), pass(20_000, clock.Skip), 20_000, 10_000},
		"Pass, if patient, does not":             {fetching(time.Hour), pass(20_000, clock.Patient), 20_000, 20_000},
		"AwaitLoad is free on a loaded page":     {still, awaitLoad, 0, 0},
		"AwaitLoad does without a late asset":    {func(p *clocktest.Page) { p.Present.Loading = true }, awaitLoad, 5000, 5000},
		"Settle is short on a still page":        {still, settle, 1500, 0},
		"Settle outlasts the DOM's changes":      {func(p *clocktest.Page) { mutate(p, 200, 10) }, settle, 2500, 0},
		"Settle gives up on a restless page":     {func(p *clocktest.Page) { mutate(p, 200, 100) }, settle, 4000, 0},
		"Settle gives up on fonts":               {func(p *clocktest.Page) { p.Present.FontsReady = false }, settle, 4000, 0},
		"AwaitEffects starts afresh after loads": {func(p *clocktest.Page) { p.After(400, p.Load) }, awaitEffects(1000, nil), 500 + clock.AfterLoadMS, 0},
		"AwaitEffects follows only so many":      {redirecting, awaitEffects(1000, nil), 500*clock.MaxRedirects + clock.AfterLoadMS, 0},
		"AwaitEffects stays for an answer":       {fetching(1900 * time.Millisecond), awaitEffects(1000, nil), 2000, 1900},
		"AwaitEffects does not stay for ever":    {fetching(time.Hour), awaitEffects(1000, nil), 6000, 6000},
		"AwaitEffects ends on 3 quiet frames":    {still, awaitEffects(1000, transitions(false, nil)), 1000 + 3*16, 0},
		"AwaitEffects draws at most 16":          {still, awaitEffects(1000, transitions(true, nil)), 1000 + 16*16, 0},
		"AwaitEffects loses a page in a frame":   {still, awaitEffects(1000, transitions(false, chrome.ErrNavigated)), 1000 + clock.AfterLoadMS, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := clocktest.New()
				p.Load()
				c.page(p)
				if err := c.wait(p); err != nil {
					t.Fatal(err)
				}
				// In real time the clock moves in steps, and may overshoot by one.
				step := min(c.wallMS, 50)
				got := p.Log.Now()
				if got.PageMS < c.pageMS || got.PageMS > c.pageMS+step || got.WallMS < c.wallMS || got.WallMS > c.wallMS+step {
					t.Errorf("took %v ms of the page's time and %v of real time, want %v and %v", got.PageMS, got.WallMS, c.pageMS, c.wallMS)
				}
			})
		})
	}
}

func TestUntilSaysWhetherItsConditionCameInTime(t *testing.T) {
	for readyMS, want := range map[float64]bool{1000: true, 1001: false} {
		p, ready := clocktest.New(), false
		p.After(readyMS, func() { ready = true })
		met, err := p.Clock.Until(func() (bool, error) { return ready, nil }, clock.Limit{MS: 1000, StepMS: 100})
		if met != want || err != nil {
			t.Errorf("ready after %v ms: met is %t (%v), want %t", readyMS, met, err, want)
		}
	}
}

func TestALoadThatNeverEndsIsAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := clocktest.New()
		p.Present.Loading = true
		if err := p.Clock.AwaitLoad(); err == nil || !strings.Contains(err.Error(), "still loading after "+clocktest.LoadLimit.String()) {
			t.Errorf("got %v", err)
		}
	})
}

func TestAWaitEndsWithItsPage(t *testing.T) {
	for _, pace := range []clock.Pace{clock.Skip, clock.Real} {
		p := clocktest.New()
		p.End(chrome.ErrCrashed)
		if err := p.Clock.Pass(60_000, pace); !errors.Is(err, chrome.ErrCrashed) {
			t.Errorf("at pace %d: got %v", pace, err)
		}
	}
}

func TestNoTimerFiresUnderASlowInput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, polls := clocktest.New(), 0
		if err := p.Clock.Pass(1, clock.Skip); err != nil {
			t.Fatal(err)
		}
		p.After(300, func() { polls++ })
		slowCommand := func() error {
			_, err := p.Clock.WhileDrawing(false, func() error {
				<-time.After(600 * time.Millisecond)
				return nil
			})
			return err
		}
		if err := p.Clock.Standing(slowCommand); err != nil || polls != 0 {
			t.Errorf("%d polls under the input (%v)", polls, err)
		}
		if err := slowCommand(); err != nil || polls != 1 {
			t.Errorf("%d polls after the input, want 1 (%v)", polls, err)
		}
	})
}

func TestOnlyAPointerMoveThatGetsNoFrameMeansAStall(t *testing.T) {
	for _, c := range []struct {
		movesPointer bool
		takes        time.Duration
		stalled      bool
	}{{true, 2500 * time.Millisecond, false}, {true, 3500 * time.Millisecond, true}, {false, 3500 * time.Millisecond, false}} {
		synctest.Test(t, func(t *testing.T) {
			p := clocktest.New()
			if err := p.Clock.Pass(1, clock.Skip); err != nil {
				t.Fatal(err)
			}
			stalled, err := p.Clock.WhileDrawing(c.movesPointer, func() error {
				<-time.After(c.takes)
				return nil
			})
			if stalled != c.stalled || err != nil {
				t.Errorf("%+v: stalled is %t (%v)", c, stalled, err)
			}
			if now := p.Log.Now(); now.PageMS < now.WallMS {
				t.Errorf("%+v: the page's clock, at %v ms, lags real time, at %v", c, now.PageMS, now.WallMS)
			}
		})
	}
}

func TestAQuietPageGetsOnlyTheFramesThatItAsksFor(t *testing.T) {
	for asks, want := range map[bool]int{false: 1, true: 3} {
		synctest.Test(t, func(t *testing.T) {
			p, frames := clocktest.New(), 0
			p.Load()
			err := p.Clock.AwaitEffects(clock.Effects{
				MS:             100,
				EndTransitions: func() (bool, error) { frames++; return false, nil },
				AwaitsFrame:    func() (bool, error) { return asks, nil },
			})
			if err != nil || frames != want {
				t.Errorf("a page that asks for frames (%v) got %d, want %d: %v", asks, frames, want, err)
			}
		})
	}
}
