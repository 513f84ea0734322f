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

// ReadStores reads the storage of a page in which no probe is installed.
func ReadStores(window chrome.Caller) (stores Stores, err error) {
	answer, err := chrome.Call(window, runtime.Evaluate, runtime.EvaluateParams{
		Expression: loadMainWorld("login.js"), ReturnByValue: new(true), AwaitPromise: new(true),
	})
	if err != nil {
		return stores, err
	}
	if answer.ExceptionDetails != nil {
		return stores, fmt.Errorf("the page's storage cannot be read (%s); return to the app before you press Enter", answer.Result.Description)
	}
	err = json.Unmarshal(answer.Result.Value, &stores)
	return stores, err
}
