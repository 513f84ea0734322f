// Package clocktest has a page for tests that need a clock and no browser.
// Under testing/synctest, its real time costs nothing either.
package clocktest

import (
	"cmp"
	"slices"
	"time"

	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/record"
)

// LoadLimit is that of a Page's clock.
const LoadLimit = 30 * time.Second

// Page is a clock.Page that has only timers. It is for one goroutine.
type Page struct {
	Clock *clock.Clock
	Log   *record.Log
	// Present is what State returns, for the test and its timers to change.
	Present clock.State

	// elapsedMS is the time that the timers have been given.
	elapsedMS float64
	timers    []timer
	done      chan struct{}
	err       error
}

type timer struct {
	dueMS float64
	run   func()
}

// New returns a page that shows no document yet.
func New() *Page {
	p := &Page{Log: record.NewLog(), done: make(chan struct{})}
	p.Clock = clock.New(p, p.Log, clock.Options{LoadLimit: LoadLimit})
	return p
}

// After is the page's setTimeout.
func (p *Page) After(ms float64, run func()) {
	p.timers = append(p.timers, timer{p.elapsedMS + ms, run})
	slices.SortStableFunc(p.timers, func(a, b timer) int { return cmp.Compare(a.dueMS, b.dueMS) })
}

// Load shows another document, loaded, which has none of the old one's timers.
func (p *Page) Load() {
	p.Clock.NewDocument()
	p.Present, p.timers = clock.State{Documents: p.Present.Documents + 1, Parsed: true, FontsReady: true}, nil
}

// End makes the page take no more commands, for a reason.
func (p *Page) End(why error) {
	p.err, p.timers = why, nil
	close(p.done)
}

// Revive undoes End.
func (p *Page) Revive() { p.err, p.done = nil, make(chan struct{}) }

// StartTimers runs those that come due within ms.
func (p *Page) StartTimers(ms float64) error {
	end := p.elapsedMS + ms
	for len(p.timers) > 0 && p.timers[0].dueMS <= end {
		next := p.timers[0]
		p.timers, p.elapsedMS = p.timers[1:], next.dueMS
		next.run()
	}
	p.elapsedMS = end
	p.Clock.TimersRan()
	return p.err
}

// Now is as far ahead of real time as the log says.
func (p *Page) Now() (float64, error) {
	now := p.Log.Now()
	return float64(time.Now().UnixMilli()) + now.PageMS - now.WallMS, p.err
}

// Drain only tells the time.
func (p *Page) Drain() (err error) {
	p.Present.NowMS, err = p.Now()
	return err
}

// The rest of clock.Page.

func (p *Page) State() clock.State    { return p.Present }
func (p *Page) NextIdle() error       { return p.err }
func (p *Page) Unblock()              {}
func (p *Page) TakeAsLoaded()         { p.Present.Parsed, p.Present.Loading = true, false }
func (p *Page) Done() <-chan struct{} { return p.done }
func (p *Page) Err() error            { return p.err }
