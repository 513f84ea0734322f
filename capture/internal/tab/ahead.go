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

// On a larger page a picture that waits behind the tree could run out of time.
const maxElementsAhead = 20_000

// askAhead has the page work on its picture while its tree is carried and decoded. A dense screen's must wait
// for the snapshot, which says how far to zoom out. Rules are asked for too where that moves no skipped clock.
func (t *Tab) askAhead(elements int) error {
	if p := t.options.Profile; t.Session.Borrowed() || (!p.Mobile && p.PixelRatio <= 1 && elements <= maxElementsAhead) {
		t.ahead.screen = callSoon(t.Session, page.CaptureScreenshot, screenshotOf(nil))
	}
	if !t.Session.Borrowed() {
		return nil
	}
	rules, err := t.Reel.ReadRules(t.foreignSheets(), t.Pages.Rules.Digests())
	if err == nil {
		t.ahead.rules = &rules
	}
	return err
}

func (t *Tab) askScreen(clip *page.Viewport) (shot page.CaptureScreenshotResult, err error) {
	if asked := t.ahead.screen; asked != nil {
		t.ahead.screen = nil
		err = t.whileDrawing(false, func() (err error) {
			shot, err = asked()
			return err
		})
		return shot, err
	}
	return callDrawing(t, page.CaptureScreenshot, screenshotOf(clip))
}

func (t *Tab) askRules() (probe.Rules, error) {
	if asked := t.ahead.rules; asked != nil {
		t.ahead.rules = nil
		return *asked, nil
	}
	return t.Reel.ReadRules(t.foreignSheets(), t.Pages.Rules.Digests())
}
