package tab

import (
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/pagereel/pagereel/internal/format"
)

// A popup is left open this long, since its opener often writes into it.
const popupLife = 500 * time.Millisecond

// handleWindows logs downloads and popups. Neither is followed.
func (t *Tab) handleWindows(event any) {
	switch e := event.(type) {
	case *browser.EventDownloadWillBegin:
		if t.ownsFrame(string(e.FrameID)) {
			t.change(func(s *liveState) { s.downloads++ })
			t.logURL(format.EventDownload, "", e.URL)
		}
	case *page.EventFrameAttached:
		t.frames.Store(string(e.FrameID), true)
	case *page.EventWindowOpen:
		t.logURL(format.EventPopup, "", e.URL)
	case *target.EventTargetCreated:
		info := e.TargetInfo
		if info.Type == "page" && string(info.BrowserContextID) == t.Session.ContextID && string(info.TargetID) != t.Session.TargetID {
			t.frames.Store(string(info.TargetID), true)
			time.AfterFunc(popupLife, func() { _ = t.Session.CallBrowser("Target.closeTarget", params{"targetId": info.TargetID}, nil) })
		}
	}
}

// ownsFrame tells this tab's downloads from those of others: the browser reports them all to everyone.
func (t *Tab) ownsFrame(id string) bool {
	_, known := t.frames.Load(id)
	return known || id == t.Session.TargetID
}
