package tab

import (
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
)

// ahead is what was asked for along with the latest snapshot's tree. Either part may be nil.
type ahead struct {
	screen func() (page.CaptureScreenshotResult, error)
	rules  *probe.Rules
}

// callSoon starts a command, and returns the wait for its answer.
func callSoon[P, R any](s *chrome.Session, command cdp.Command[P, R], params P) func() (R, error) {
	answer := sync.OnceValues(func() (R, error) { return chrome.Call(s, command, params) })
	go func() { _, _ = answer() }()
	return answer
}

// askAhead has the page work on its picture and rules while its tree is carried and decoded, since a
// borrowed page's driver is waiting. In skipped time a picture needs the clock, and so a turn of its own.
func (t *Tab) askAhead() error {
	t.ahead.screen = callSoon(t.Session, page.CaptureScreenshot, screenshotOf(nil))
	rules, err := t.Reel.ReadRules(t.foreignSheets())
	if err == nil {
		t.ahead.rules = &rules
	}
	return err
}

func (t *Tab) askScreen(clip *page.Viewport) (page.CaptureScreenshotResult, error) {
	if asked := t.ahead.screen; asked != nil {
		t.ahead.screen = nil
		return asked()
	}
	return callDrawing(t, page.CaptureScreenshot, screenshotOf(clip))
}

func (t *Tab) askRules() (probe.Rules, error) {
	if asked := t.ahead.rules; asked != nil {
		t.ahead.rules = nil
		return *asked, nil
	}
	return t.Reel.ReadRules(t.foreignSheets())
}
