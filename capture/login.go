package capture

import (
	"context"
	"errors"
	"fmt"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/internal/session"
	"github.com/pagereel/pagereel/internal/walk"
)

const readStores = `(() => {
  const items = (store) => Object.entries(store).map(([name, value]) => ({ name, value }));
  return { origin: location.origin, local: items(localStorage), session: items(sessionStorage) };
})()`

// LoginOptions say how Login opens its window.
type LoginOptions struct {
	// Isolate lets the window reach only the page's own host and port.
	Isolate bool
}

// Login opens url in a browser window for a person to sign in, and returns the
// cookies and storage that the window holds when signedIn returns. Nothing
// that is typed is read.
func Login(ctx context.Context, url string, options LoginOptions, signedIn func(context.Context) error) (*StorageState, error) {
	var reach chrome.Reach
	if options.Isolate {
		var err error
		if reach, err = chrome.ReachOf(url); err != nil {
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

	var started struct {
		Error string `json:"errorText"`
	}
	if err := window.Call("Page.navigate", chrome.Params{"url": url}, &started); err != nil {
		return nil, err
	}
	if started.Error != "" {
		return nil, fmt.Errorf("%s could not be opened (%s)", walk.Origin(url), started.Error)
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
	return readSession(window)
}

func readSession(window *chrome.Session) (*StorageState, error) {
	var jar struct {
		Cookies []session.Cookie `json:"cookies"`
	}
	var page struct {
		Result struct {
			Value struct {
				Origin  string         `json:"origin"`
				Local   []session.Item `json:"local"`
				Session []session.Item `json:"session"`
			} `json:"value"`
		} `json:"result"`
	}
	err := errors.Join(
		window.CallBrowser("Storage.getCookies", chrome.Params{"browserContextId": window.ContextID}, &jar),
		window.Call("Runtime.evaluate", chrome.Params{"expression": readStores, "returnByValue": true}, &page),
	)
	if err != nil {
		return nil, fmt.Errorf("reading the session: %w", err)
	}
	state := &StorageState{Cookies: append([]session.Cookie{}, jar.Cookies...), Origins: []session.LocalStore{}, SessionStorage: []session.SessionStore{}}
	stores := page.Result.Value
	if len(stores.Local) > 0 {
		state.Origins = append(state.Origins, session.LocalStore{Origin: stores.Origin, Items: stores.Local})
	}
	if len(stores.Session) > 0 {
		state.SessionStorage = append(state.SessionStorage, session.SessionStore{Origin: stores.Origin, Items: stores.Session})
	}
	return state, nil
}
