package tab

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/safety"
)

// nowhere is an address that browsers refuse for its port, before any look-up or connection.
const nowhere = "http://held.invalid:1/"

// guardRequest sends a paused request, or holds it back if it is a write that is not allowed.
func (t *Tab) guardRequest(from chrome.Sender, e *fetch.EventRequestPaused) {
	request := requestOf(e)
	if !request.Concerns() {
		t.release(from, e)
		return
	}
	t.causes.of(e.NetworkID, func(why cause) {
		if !t.holds(request, why) {
			t.release(from, e)
			return
		}
		t.endRequest(why.row, func(r *format.Resource, _ record.Moment) { r.Tool = format.ToolHeld })
		t.hold(from, e.RequestID, request)
	})
}

// hold keeps a request from the server in the way that disturbs the page least.
func (t *Tab) hold(from chrome.Sender, id fetch.RequestID, request safety.Request) {
	switch {
	case request.Type == "document", request.URL == t.state().blocksOn:
		// An aborted navigation leaves the page where it is, and a synchronous request must end.
		failRequest(from, id, network.ErrorReasonAborted)
	case request.Reports():
		chrome.Send(from, fetch.FulfillRequest, fetch.FulfillRequestParams{RequestID: id, ResponseCode: http.StatusNoContent, ResponseHeaders: []*fetch.HeaderEntry{
			{Name: "Access-Control-Allow-Origin", Value: cmp.Or(request.Headers["origin"], "*")},
			{Name: "Access-Control-Allow-Credentials", Value: "true"},
		}})
	default:
		// The page sees a slow server, so it shows no error and does not retry. Chromium sends a paused
		// request when its debugger leaves, so this one is sent nowhere, and its failure is what stays paused.
		chrome.Send(from, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: id, URL: nowhere, InterceptResponse: new(true)})
	}
}

// Holding reports whether the present document has had a write held. It is then no longer what a visitor would see.
func (t *Tab) Holding() bool { return t.state().holding }

// park leaves the failure of a held request paused.
func (t *Tab) park(from chrome.Sender, id fetch.RequestID) {
	t.change(func(s *liveState) {
		s.parked = append(s.parked, func() { failRequest(from, id, network.ErrorReasonAborted) })
	})
}

// failHeld ends the wait of every held request.
func (t *Tab) failHeld() {
	var parked []func()
	t.change(func(s *liveState) { parked, s.parked = s.parked, nil })
	for _, fail := range parked {
		fail()
	}
}

// holds asks the guard about a request or a socket's message, and logs it if it is a write of the recorder's causing.
func (t *Tab) holds(request safety.Request, why cause) bool {
	decision := t.guard.Decide(request, why.Cause)
	if !decision.Write {
		return false
	}
	event := record.NewEvent(format.EventWrite, request.Method, "")
	event.URL = request.URL
	for _, flag := range []struct {
		name string
		set  bool
	}{{format.FlagHeld, decision.Held}, {format.FlagDestructive, decision.Destructive}, {format.FlagReport, request.Reports()}} {
		if flag.set {
			event.Flags = append(event.Flags, flag.name)
		}
	}
	t.change(func(s *liveState) { s.holding = s.holding || (decision.Held && !request.Reports()) })
	t.Scrubber.AddURL(request.URL)
	t.Log.AddEventUnder(why.action, event)
	return decision.Held
}

func requestOf(e *fetch.EventRequestPaused) safety.Request {
	var body strings.Builder
	for _, entry := range e.Request.PostDataEntries {
		body.Write(entry.Bytes)
	}
	if e.Request.HasPostData && body.Len() == 0 {
		// A file or a stream cannot be read here, so it equals no other body.
		body.WriteString(rand.Text())
	}
	return safety.Request{
		Method: e.Request.Method, URL: e.Request.URL, Type: strings.ToLower(string(e.ResourceType)),
		Headers: lowerCased(e.Request.Headers), Body: body.String(),
	}
}
