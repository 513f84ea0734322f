package tab

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
)

func (t *Tab) handleNetwork(event any) {
	update := func(id network.RequestID, ended bool, change func(*format.Resource, record.Moment)) {
		t.Log.UpdateRequest(string(id), ended, change)
	}
	answered := func(status int64, mime string) func(*format.Resource, record.Moment) {
		return func(r *format.Resource, now record.Moment) {
			r.Status, r.MIME, r.ResponsePageMS, r.ResponseWallMS = int32(status), mime, now.PageMS, now.WallMS
		}
	}
	nothing := func(*format.Resource, record.Moment) {}
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		t.logRequest(e)
	case *network.EventResponseReceived:
		update(e.RequestID, false, answered(e.Response.Status, e.Response.MimeType))
		if isShort(e.Response.Headers) {
			t.Log.ExpectShortBody(string(e.RequestID))
		}
	case *network.EventResponseReceivedExtraInfo:
		// The only word of the status of an answer that CORS or ORB keeps from the page.
		update(e.RequestID, false, func(r *format.Resource, _ record.Moment) {
			if r.Status == format.None && e.StatusCode >= 400 {
				r.Status = int32(e.StatusCode)
			}
		})
	case *network.EventDataReceived:
		update(e.RequestID, false, nothing)
	case *network.EventLoadingFinished:
		update(e.RequestID, true, func(r *format.Resource, _ record.Moment) { r.Bytes = e.EncodedDataLength })
	case *network.EventLoadingFailed:
		update(e.RequestID, true, func(r *format.Resource, _ record.Moment) {
			r.Failure, r.Canceled, r.BlockedReason = e.ErrorText, e.Canceled, string(e.BlockedReason)
			if e.CorsErrorStatus != nil {
				r.BlockedReason = "cors"
			}
			if r.BlockedReason == "csp" || r.BlockedReason == "mixed-content" {
				r.Tool = "" // The browser refused it before isolation could.
			}
		})
	case *network.EventWebSocketCreated:
		t.startRequest(e.RequestID, format.Resource{URL: e.URL, Method: "GET", Type: "websocket", Initiator: "script"}, format.None)
	case *network.EventWebSocketHandshakeResponseReceived:
		update(e.RequestID, false, answered(e.Response.Status, ""))
	case *network.EventWebSocketClosed:
		update(e.RequestID, true, nothing)
	case *network.EventWebSocketFrameSent:
		t.Log.AddEvent(record.NewEvent(format.EventCall, "websocket", "send"), 0)
	case *fetch.EventRequestPaused:
		go t.release(e)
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
	if e.LoaderID == "" && e.Type != "Preflight" {
		return
	}
	for name, value := range e.Request.Headers {
		if name = strings.ToLower(name); strings.Contains(name, "auth") || strings.Contains(name, "token") || strings.HasSuffix(name, "-key") {
			t.Scrubber.AddSecret(fmt.Sprint(value))
		}
	}
	redirectStatus := int32(format.None)
	if e.RedirectResponse != nil {
		redirectStatus = int32(e.RedirectResponse.Status)
	}
	t.startRequest(e.RequestID, format.Resource{
		URL: e.Request.URL, Method: e.Request.Method, Type: strings.ToLower(string(e.Type)), TopFrame: string(e.FrameID) == t.Session.TargetID,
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

// release lets an intercepted request go on, with the extra headers if it is for the target's origin, or breaks it.
func (t *Tab) release(e *fetch.EventRequestPaused) {
	request, status := params{"requestId": e.RequestID}, 0
	if t.options.Fail != nil && !t.reach.Blocks(e.Request.URL) {
		status = t.options.Fail(e.Request.Method, e.Request.URL)
	}
	switch {
	case status == Offline:
		request["errorReason"] = "InternetDisconnected"
		t.send("Fetch.failRequest", request)
	case status != 0:
		request["responseCode"] = status
		request["responseHeaders"] = []params{{"name": "Content-Type", "value": "application/json"}}
		request["body"] = base64.StdEncoding.EncodeToString([]byte(`{"error":"failed on purpose by pagereel"}`))
		t.send("Fetch.fulfillRequest", request)
	default:
		if len(t.options.Headers) > 0 && sameOrigin(e.Request.URL, t.options.Target) {
			request["headers"] = withHeaders(e.Request.Headers, t.options.Headers)
		}
		t.send("Fetch.continueRequest", request)
	}
}

func withHeaders(own network.Headers, extra map[string]string) []params {
	merged := map[string]params{}
	for name, value := range own {
		merged[strings.ToLower(name)] = params{"name": name, "value": value}
	}
	for name, value := range extra {
		merged[strings.ToLower(name)] = params{"name": name, "value": value}
	}
	var list []params
	for _, header := range merged {
		list = append(list, header)
	}
	return list
}

func sameOrigin(a, b string) bool {
	first, errA := url.Parse(a)
	second, errB := url.Parse(b)
	host := func(u *url.URL) string {
		return strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	}
	return errA == nil && errB == nil && first.Scheme == second.Scheme && host(first) == host(second)
}

// responseText returns the body that the browser still holds for a URL, or "".
func (t *Tab) responseText(address string) string {
	var response struct {
		Body   string `json:"body"`
		Base64 bool   `json:"base64Encoded"`
	}
	id := t.Log.RequestID(address)
	if id == "" || t.Session.Call("Network.getResponseBody", params{"requestId": id}, &response) != nil {
		return ""
	}
	if response.Base64 {
		text, _ := base64.StdEncoding.DecodeString(response.Body)
		return string(text)
	}
	return response.Body
}
