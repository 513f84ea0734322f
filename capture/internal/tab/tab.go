// Package tab records one browser tab: it drives the page's input,
// reads the page through an isolated-world probe, and logs what the page does.
// Scans and walks are scripts over a Tab.
package tab

import (
	"cmp"
	"context"
	"net/url"
	"sync"
	"time"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/recording/session"
)

// Options set up a tab.
type Options struct {
	// Target is the address whose origin gets Headers and, with Isolate, is all that can be reached.
	Target  string
	Profile format.Profile
	Isolate bool
	// AlsoReach lists further origins that Isolate lets through.
	AlsoReach []string
	// RealTime waits for the page's timers instead of skipping to them.
	RealTime    bool
	CPUThrottle float64
	Headers     map[string]string
	State       *session.State
	// Fail, when set, is asked about every request: an HTTP status to answer with, Offline, or 0 to let it pass.
	Fail func(method, url string) int
	// Scripts run in the isolated world of each new top document, after the probe, whose API is the global `reel`.
	Scripts []string
	// CSS is a stylesheet added to each document.
	CSS string
	// Styles are computed properties to record beside the standard ones, or "all".
	Styles []string
	// Redact lists selectors whose text and pixels are masked.
	Redact []string
	// SecretParams are further query parameters to scrub.
	SecretParams []string
	// Writes is which of the writes that the recorder's own input causes are sent. SafeRequests are no writes.
	Writes       safety.Permission
	SafeRequests []safety.Pattern
	// Story is for the page of a Storybook's story, which says itself when it is done, and may rightly show nothing.
	Story bool
	// CallTimeout bounds each command to the browser. The default is chrome.CallTimeout.
	CallTimeout time.Duration
	// MaxElements is the size past which a page is refused. The default is 100,000.
	MaxElements int

	loadEventWait time.Duration
}

// Offline is what Options.Fail returns to drop a request.
const Offline = -1

// Tab is a page under recording, in a browser context of its own unless it is borrowed. Its methods are for one goroutine.
type Tab struct {
	// Log holds the clocks, requests, events and actions; Pages holds the snapshots.
	Log      *record.Log
	Pages    *record.Pages
	Scrubber *scrub.Scrubber
	Session  *chrome.Session
	Clock    *clock.Clock
	Reel     probe.Reel

	options    Options
	reach      chrome.Reach
	manifest   format.Manifest
	properties []string
	stalled    bool
	// opened closes once Session may be used by the event handlers.
	opened chan struct{}

	mu   sync.Mutex
	live liveState
	// frames holds the ids of the child frames and popups.
	frames sync.Map

	guard   *safety.Guard
	causes  *causes
	sockets socketIDs
	// login is the user and password of the target's address, and challenged the requests that were given them.
	login      *url.Userinfo
	challenged sync.Map

	world world
	// base is the last full snapshot, from which partial ones are built.
	base       *record.Tree
	ahead      ahead
	redacted   []format.Box
	targetLook probe.TargetLook
	lastTick   probe.Tick
	darkDesign bool

	// resumedMS is when a borrowed page's present recording began.
	resumedMS float64
}

// liveState is what the browser's events say of the top frame.
type liveState struct {
	// commits counts the documents that the top frame has shown.
	commits int
	// request is the id of the request for the present document; url its address.
	request, url string
	// unreachable is set when that document is the browser's error page.
	unreachable     bool
	loading, parsed bool
	asksForScheme   bool
	drewRandom      bool
	// dialog is set while a borrowed page waits for its driver to answer one.
	dialog bool
	// typing is what that driver has typed into a field so far.
	typing probe.Field
	// holding is set once the document has had a write held whose answer it may need.
	holding bool
	// blocksOn is the address of the latest request for which the page's script stands still.
	blocksOn string
	// parked holds, for each held request, the way to fail it.
	parked []func()
}

func newTab(options Options) *Tab {
	// Chromium throttles by spinning until the clock has moved on, which a paused virtual clock never does.
	options.RealTime = options.RealTime || options.CPUThrottle > 1
	options.CallTimeout = cmp.Or(options.CallTimeout, chrome.CallTimeout)
	t := &Tab{
		Log: record.NewLog(), Pages: record.NewPages(), Scrubber: scrub.New(options.SecretParams...),
		options: options, opened: make(chan struct{}),
	}
	t.guard, t.causes, t.sockets = safety.NewGuard(options.Writes, options.SafeRequests), newCauses(), socketIDs{}
	t.Reel = probe.Reel{World: t.World()}
	t.Clock = clock.New(timed{t}, t.Log, clock.Options{RealTime: options.RealTime, LoadLimit: options.CallTimeout, LoadEventWait: options.loadEventWait})
	return t
}

// Open makes a tab that shows nothing yet. It ends with ctx.
func Open(ctx context.Context, browser *chrome.Browser, options Options) (*Tab, error) {
	t := newTab(options)
	t.learnOptionSecrets()
	t.options.Target, t.login = splitLogin(options.Target)
	t.startManifest(browser.Version())
	var err error
	if options.Isolate {
		if t.reach, err = chrome.ReachOf(append([]string{options.Target}, options.AlsoReach...)...); err != nil {
			return nil, err
		}
	}
	if t.Session, err = browser.Open(ctx, t.reach, t.handle); err != nil {
		return nil, err
	}
	close(t.opened)
	if err := t.setUp(true); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Replace puts a blank page in place of one that has crashed or hangs. What was recorded is kept.
func (t *Tab) Replace() error {
	sameContext, err := t.Session.Replace()
	if err != nil {
		return err
	}
	t.world, t.stalled = world{}, false
	t.Clock.Channels.CloseAll()
	t.change(func(s *liveState) { s.loading, s.parsed, s.parked = false, false, nil })
	return t.setUp(!sameContext)
}

// Close ends the tab. What it recorded can still be committed.
func (t *Tab) Close() { t.Session.Close() }

func (t *Tab) state() liveState {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.live
}

func (t *Tab) change(update func(*liveState)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	update(&t.live)
}

// Documents counts the documents that the top frame has shown; it grows with each load.
func (t *Tab) Documents() int { return t.state().commits }

// URL is the top document's present address.
func (t *Tab) URL() string { return t.state().url }

// Begin logs an action. The requests and events that follow carry its id.
func (t *Tab) Begin(action format.Action) int32 {
	id := t.Log.Begin(action, int32(len(t.Pages.Snapshots))-1)
	t.causes.begin(id, action)
	return id
}

// NewVisit makes the next snapshot the first of another page view.
func (t *Tab) NewVisit() {
	if last := t.Pages.Last(); last != nil && last.Visit == t.Log.Now().Visit {
		t.Log.NewVisit()
	}
}

// Target is the address that the tab was opened for.
func (t *Tab) Target() string { return t.options.Target }
