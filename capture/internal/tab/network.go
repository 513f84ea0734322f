package tab

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/network"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
)

func (t *Tab) handleNetwork(event any) {
	unchanged := func(*format.Resource, record.Moment) {}
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		t.logRequest(e)
	case *network.EventResponseReceived:
		t.logResponse(e)
	case *network.EventResponseReceivedExtraInfo:
		// The only word of the status of an answer that CORS or ORB keeps from the page.
		t.updateRequest(e.RequestID, func(r *format.Resource, _ record.Moment) {
			if r.Status == format.None && e.StatusCode >= 400 {
				r.Status = int32(e.StatusCode)
			}
		})
	case *network.EventDataReceived:
		t.updateRequest(e.RequestID, unchanged)
	case *network.EventLoadingFinished:
		t.endRequest(e.RequestID, func(r *format.Resource, _ record.Moment) { r.Bytes = e.EncodedDataLength })
	case *network.EventLoadingFailed:
		t.logFailure(e)
	case *network.EventWebSocketCreated:
		t.startRequest(e.RequestID, format.Resource{URL: e.URL, Method: "GET", Type: "websocket", Initiator: "script"}, format.None)
	case *network.EventWebSocketHandshakeResponseReceived:
		t.updateRequest(e.RequestID, answeredWith(e.Response.Status, ""))
	case *network.EventWebSocketClosed:
		t.endRequest(e.RequestID, unchanged)
	}
}

type requestChange = func(*format.Resource, record.Moment)

func (t *Tab) updateRequest(id network.RequestID, change requestChange) {
	t.Log.UpdateRequest(string(id), false, change)
}

func (t *Tab) endRequest(id network.RequestID, change requestChange) {
	t.Log.UpdateRequest(string(id), true, change)
}

func answeredWith(status int64, mime string) requestChange {
	return func(r *format.Resource, now record.Moment) {
		r.Status, r.MIME, r.ResponsePageMS, r.ResponseWallMS = int32(status), mime, now.PageMS, now.WallMS
	}
}

func (t *Tab) logResponse(e *network.EventResponseReceived) {
	t.updateRequest(e.RequestID, answeredWith(e.Response.Status, e.Response.MimeType))
	if e.Response.FromServiceWorker && e.Response.Status < 400 {
		// The worker may answer what would have been blocked or broken on the network.
		t.updateRequest(e.RequestID, func(r *format.Resource, _ record.Moment) { r.Tool = "" })
	}
	if r := e.Response; t.Session.Borrowed() && r.Status >= 400 && r.RemoteIPAddress == "" && !r.FromServiceWorker && !r.FromDiskCache {
		// No server gave this answer, so the page's driver did.
		t.updateRequest(e.RequestID, func(r *format.Resource, _ record.Moment) { r.Tool = format.ToolInjected })
	}
	if isShort(e.Response.Headers) {
		t.Log.ExpectShortBody(string(e.RequestID))
	}
}

func (t *Tab) logFailure(e *network.EventLoadingFailed) {
	t.endRequest(e.RequestID, func(r *format.Resource, _ record.Moment) {
		r.Failure, r.Canceled, r.BlockedReason = e.ErrorText, e.Canceled, string(e.BlockedReason)
		if e.CorsErrorStatus != nil {
			r.BlockedReason = "cors"
		}
		if r.BlockedReason == "csp" || r.BlockedReason == "mixed-content" {
			r.Tool = "" // The browser refused it before isolation could.
		}
		if aborted := e.ErrorText == "net::ERR_FAILED" && r.BlockedReason == ""; t.Session.Borrowed() && (aborted || r.BlockedReason == "inspector") {
			r.Tool = format.ToolInjected // This is how the page's driver aborts a request.
		}
	})
}

// traceRequests takes note of the cause of each request of the page or of a child.
func (t *Tab) traceRequests(event any, outlives bool) {
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		t.causes.announce(e, outlives)
	case *network.EventLoadingFinished:
		t.causes.finish(e.RequestID)
	}
}

// isShort reports whether a response says that its body is small enough to have come with its headers.
func isShort(headers network.Headers) bool {
	for name, value := range headers {
		if strings.EqualFold(name, "content-length") {
			return len(fmt.Sprint(value)) <= len("9999")
		}
	}
	return false
}

func (t *Tab) logRequest(e *network.EventRequestWillBeSent) {
	// A worker's script is reported here, but its answer goes to the worker's own session.
	if e.LoaderID == "" && e.Type != network.ResourceTypePreflight {
		return
	}
	for name, value := range e.Request.Headers {
		if name = strings.ToLower(name); strings.Contains(name, "auth") || strings.Contains(name, "token") || strings.HasSuffix(name, "-key") {
			t.Scrubber.AddHeader(name, fmt.Sprint(value))
		}
	}
	redirectStatus := int32(format.None)
	if e.RedirectResponse != nil {
		redirectStatus = int32(e.RedirectResponse.Status)
	}
	t.startRequest(e.RequestID, format.Resource{
		URL: e.Request.URL, Method: e.Request.Method, Type: strings.ToLower(string(e.Type)), TopFrame: e.FrameID == t.Session.TopFrame(),
		Initiator: string(e.Initiator.Type), InitiatorURL: record.URL(cmp.Or(e.Initiator.URL, sourceOf(e.Initiator.Stack))),
	}, redirectStatus)
}

func (t *Tab) startRequest(id network.RequestID, r format.Resource, redirectStatus int32) {
	t.Scrubber.AddURL(r.URL)
	if t.reach.Blocks(r.URL) {
		r.Tool = format.ToolBlocked
	} else if t.options.Fail != nil && r.Type != "websocket" && t.options.Fail(r.Method, r.URL) != 0 {
		r.Tool = format.ToolInjected
	}
	t.Log.StartRequest(string(id), r, redirectStatus)
}

// responseText returns the body that the browser still holds for a URL, or "".
func (t *Tab) responseText(address string) string {
	id := network.RequestID(t.Log.RequestID(address))
	if t.Session.Borrowed() && (id == "" || strings.HasPrefix(string(id), earlierID)) {
		return t.earlierText(address)
	} else if id == "" {
		return ""
	}
	response, err := chrome.Call(t.Session, network.GetResponseBody, network.GetResponseBodyParams{RequestID: id})
	if err != nil {
		return ""
	}
	return string(response.Body)
}
