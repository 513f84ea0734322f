package capture

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/page"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/script"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/recording/session"
	"github.com/pagereel/pagereel/internal/recording/steps"
	"github.com/pagereel/pagereel/internal/walk"
)

// LoginOptions say how a sign-in opens its page.
type LoginOptions struct {
	// Isolate lets the window reach only the page's own host and port.
	Isolate bool
	// AlsoReach lists further origins that Isolate lets through.
	AlsoReach []string
	// Warn, when set, is told of stored values that no file can hold.
	Warn func(message string)
}

// Login opens url in a browser window for a person to sign in, and returns the
// cookies and storage that the window holds when signedIn returns. Nothing
// that is typed is read.
func Login(ctx context.Context, url string, options LoginOptions, signedIn func(context.Context) error) (*StorageState, error) {
	var reach chrome.Reach
	if options.Isolate {
		var err error
		if reach, err = chrome.ReachOf(append([]string{url}, options.AlsoReach...)...); err != nil {
			return nil, err
		}
	}
	browser, err := chrome.Launch(chrome.Options{Window: true})
	if err != nil {
		return nil, fmt.Errorf("login needs a full browser and a display: %w", err)
	}
	defer browser.Close()
	window, err := browser.Open(ctx, reach, func(any) {})
	if err != nil {
		return nil, err
	}
	defer window.Close()

	started, err := chrome.Call(window, page.Navigate, page.NavigateParams{URL: url})
	if err != nil {
		return nil, err
	}
	if started.ErrorText != "" {
		return nil, fmt.Errorf("%s could not be opened (%s)", walk.Origin(url), started.ErrorText)
	}
	waiting, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		<-window.Done()
		stop(errors.New("the window was closed before the session was saved; leave it open until you have pressed Enter"))
	}()
	if err := signedIn(waiting); err != nil {
		return nil, err
	}
	return readSession(window, options.Warn)
}

// LoginBySteps is Login with no window: it opens url and performs the steps. It fails if they end on a password field.
func (b *Browser) LoginBySteps(ctx context.Context, url string, list []Step, options LoginOptions) (*StorageState, error) {
	// IndexedDB answers nothing while the page's clock is paused.
	tabOptions, err := Options{Isolate: options.Isolate, AlsoReach: options.AlsoReach, RealTime: true}.forTab(url)
	if err = errors.Join(err, steps.Validate(list)); err != nil {
		return nil, err
	}
	t, err := tab.Open(ctx, b.chrome, tabOptions)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	if err := script.New(t, list).SignIn(); err != nil {
		return nil, errors.New(t.Scrubber.Text(err.Error()))
	}
	return readSession(t.Session, options.Warn)
}

func readSession(window *chrome.Session, warn func(string)) (*StorageState, error) {
	cookies, err := window.Cookies()
	if err != nil {
		return nil, fmt.Errorf("reading the session: %w", err)
	}
	stores, err := probe.ReadStores(window)
	if err != nil {
		return nil, fmt.Errorf("reading the session: %w", err)
	}
	if len(stores.Unsaved) > 0 && warn != nil {
		warn("IndexedDB holds values that cannot be saved (" + strings.Join(stores.Unsaved, ", ") + "); a sign-in that rests on them will not be restored")
	}
	state := &StorageState{Cookies: cookies, Origins: []session.LocalStore{}, SessionStorage: []session.SessionStore{}}
	if len(stores.Local)+len(stores.IndexedDB) > 0 {
		state.Origins = append(state.Origins, session.LocalStore{Origin: stores.Origin, Items: stores.Local, IndexedDB: stores.IndexedDB})
	}
	if len(stores.Session) > 0 {
		state.SessionStorage = append(state.SessionStorage, session.SessionStore{Origin: stores.Origin, Items: stores.Session})
	}
	return state, nil
}
