package tab

import (
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/pagereel/pagereel/internal/format"
)

// handleWindows logs downloads and popups. Neither is followed.
func (t *Tab) handleWindows(event any) {
	switch e := event.(type) {
	case *browser.EventDownloadWillBegin:
		if t.ownsFrame(e.FrameID) {
			t.logURL(format.EventDownload, "", e.URL)
		}
	case *page.EventFrameAttached:
		t.frames.Store(e.FrameID, true)
	case *page.EventWindowOpen:
		t.logURL(format.EventPopup, "", e.URL)
	}
}

// ownsFrame tells this tab's downloads from those of others: the browser reports them all to everyone.
func (t *Tab) ownsFrame(id cdp.FrameID) bool {
	_, known := t.frames.Load(id)
	return known || id == t.Session.TopFrame()
}
