package tab

import (
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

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
	t.frames.Store(cdp.FrameID(child.ID), true)
	chrome.Send(child, network.Enable, network.EnableParams{})
	chrome.Send(child, runtime.Enable, cdp.Empty{})
	chrome.Send(child, runtime.AddBinding, runtime.AddBindingParams{Name: probe.SocketBinding})
	// A dedicated worker's requests are paused in its page's session.
	if child.Type != chrome.Worker {
		chrome.Send(child, fetch.Enable, t.interception())
	}
	if child.Type == chrome.Popup || child.Type == chrome.Frame {
		chrome.Send(child, page.Enable, page.EnableParams{})
		chrome.Send(child, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: probe.SocketScript(), RunImmediately: new(true)})
	} else {
		chrome.Send(child, runtime.Evaluate, runtime.EvaluateParams{Expression: probe.SocketScript()})
	}
	if child.Type == chrome.Popup {
		// Its first request must be counted with the input that opened it.
		t.Clock.Channels.Open(child.ID, child.ID)
		time.AfterFunc(popupLife, func() {
			_ = chrome.Do(t.Session.Browser(), target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(child.ID)})
		})
	}
}
