// Package capture records pages in Chromium. It stores observations and never
// verdicts; package replay reads what it writes.
package capture

import "github.com/pagereel/pagereel/capture/internal/chrome"

// Browser is a running browser that records any number of pages, also at once.
// If it dies, the next recording starts another.
type Browser struct {
	chrome *chrome.Browser
}

// Launch starts the browser named by PAGEREEL_BROWSER, or else the first of
// the headless shell, Chromium, Chrome and Edge that is installed.
func Launch() (*Browser, error) { return Connect("") }

// Connect uses the running browser that has this DevTools address, such as
// http://localhost:9222. With an empty address it is Launch.
func Connect(address string) (*Browser, error) {
	browser, err := chrome.Launch(chrome.Options{Remote: address})
	if err != nil {
		return nil, err
	}
	return &Browser{browser}, nil
}

// Close ends a launched browser, or lets go of a connected one.
func (b *Browser) Close() { b.chrome.Close() }
