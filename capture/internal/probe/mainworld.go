package probe

import (
	"encoding/json"
	"fmt"

	"github.com/chromedp/cdproto/runtime"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/internal/recording/session"
)

// Stores is what the storage of a page's origin holds.
type Stores struct {
	Origin         string
	Local, Session []session.Item
	IndexedDB      json.RawMessage
	// Unsaved names the kinds of value in IndexedDB that no file can hold.
	Unsaved []string
}

// ReadStores reads the storage of a page, which needs no probe.
func ReadStores(window chrome.Caller) (Stores, error) {
	return askMainWorld[Stores](window, loadMainWorld("login.js"), "the page's storage cannot be read (%s); return to the app before the session is saved")
}

// Story is how a Storybook's story has fared.
type Story struct {
	Over bool
	// Error is what it threw, and Phase is render or play.
	Phase, Error string
}

// ReadStory asks the page's Storybook.
func ReadStory(window chrome.Caller) (Story, error) {
	return askMainWorld[Story](window, "(() => {\n"+loadMainWorld("story.js")+"return readStory();\n})()", "Storybook cannot be asked about its story (%s)")
}

// askMainWorld evaluates a script among the page's own. thrown is the message for an exception, with a %s for it.
func askMainWorld[R any](window chrome.Caller, expression, thrown string) (result R, err error) {
	answer, err := chrome.Call(window, runtime.Evaluate, runtime.EvaluateParams{Expression: expression, ReturnByValue: new(true), AwaitPromise: new(true)})
	switch {
	case err != nil && chrome.SaysNavigated(err):
		return result, chrome.ErrNavigated
	case err != nil:
		return result, err
	case answer.ExceptionDetails != nil:
		return result, fmt.Errorf(thrown, answer.Result.Description)
	}
	err = json.Unmarshal(answer.Result.Value, &result)
	return result, err
}
