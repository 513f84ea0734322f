package tab

import (
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
)

// A popup is left open this long, since its opener often writes into it.
const popupLife = 500 * time.Millisecond

// handleChild puts popups, workers and frames in other processes behind the tab's guard. Nothing else of them is recorded.
func (t *Tab) handleChild(child *chrome.Child, event any) {
	outlives := child.Type != chrome.Worker && child.Type != chrome.Frame
	switch e := event.(type) {
	case chrome.Attached:
		t.prepareChild(child)
	case chrome.Detached:
		t.Clock.Channels.Close(child.ID)
	case *runtime.EventBindingCalled:
		t.guardMessage(child, e, outlives)
	default:
		t.traceRequests(event, outlives)
		t.followChannels(event)
		t.handleFetch(child, event)
	}
}

func (t *Tab) prepareChild(child *chrome.Child) {
	t.frames.Store(child.ID, true)
	child.Send("Network.enable", nil)
	child.Send("Runtime.enable", nil)
	child.Send("Runtime.addBinding", params{"name": socketBinding})
	// A dedicated worker's requests are paused in its page's session.
	if child.Type != chrome.Worker {
		child.Send("Fetch.enable", t.interception())
	}
	if child.Type == chrome.Popup || child.Type == chrome.Frame {
		child.Send("Page.enable", nil)
		child.Send("Page.addScriptToEvaluateOnNewDocument", params{"source": probe.Sockets, "runImmediately": true})
	} else {
		child.Send("Runtime.evaluate", params{"expression": probe.Sockets})
	}
	if child.Type == chrome.Popup {
		// Its first request must be counted with the input that opened it.
		t.Clock.Channels.Open(child.ID, child.ID)
		time.AfterFunc(popupLife, func() { _ = t.Session.CallBrowser("Target.closeTarget", params{"targetId": child.ID}, nil) })
	}
}
