package capture

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/recording/session"
	"github.com/pagereel/pagereel/internal/walk"
)

// LoginOptions say how Login opens its window.
type LoginOptions struct {
	// Isolate lets the window reach only the page's own host and port.
	Isolate bool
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
	return readSession(window, options.Warn)
}

func readSession(window *chrome.Session, warn func(string)) (*StorageState, error) {
	var jar struct {
		Cookies []session.Cookie `json:"cookies"`
	}
	var page struct {
		Result struct {
			// Description is that of an exception.
			Description string `json:"description"`
			Value       struct {
				Origin    string          `json:"origin"`
				Local     []session.Item  `json:"local"`
				Session   []session.Item  `json:"session"`
				IndexedDB json.RawMessage `json:"indexedDB"`
				Unsaved   []string        `json:"unsaved"`
			} `json:"value"`
		} `json:"result"`
	}
	err := window.CallBrowser("Storage.getCookies", chrome.Params{"browserContextId": window.ContextID}, &jar)
	if err == nil {
		err = window.Call("Runtime.evaluate", chrome.Params{"expression": probe.Login, "returnByValue": true, "awaitPromise": true}, &page)
	}
	stores := page.Result.Value
	if err == nil && stores.Origin == "" {
		err = fmt.Errorf("the page's storage cannot be read (%s); return to the app before you press Enter", page.Result.Description)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the session: %w", err)
	}
	if len(stores.Unsaved) > 0 && warn != nil {
		warn("IndexedDB holds values that cannot be saved (" + strings.Join(stores.Unsaved, ", ") + "); a sign-in that rests on them will not be restored")
	}
	state := &StorageState{Cookies: append([]session.Cookie{}, jar.Cookies...), Origins: []session.LocalStore{}, SessionStorage: []session.SessionStore{}}
	if len(stores.Local)+len(stores.IndexedDB) > 0 {
		state.Origins = append(state.Origins, session.LocalStore{Origin: stores.Origin, Items: stores.Local, IndexedDB: stores.IndexedDB})
	}
	if len(stores.Session) > 0 {
		state.SessionStorage = append(state.SessionStorage, session.SessionStore{Origin: stores.Origin, Items: stores.Session})
	}
	return state, nil
}
