package tab

import (
	"net/url"
	"strings"

	"github.com/chromedp/cdproto/network"
)

// socketIDs finds the latest WebSocket to each address. It is used only by the event listener.
type socketIDs map[string]network.RequestID

func (s socketIDs) idOf(address string) string { return string(s[address]) }

// followChannels tells the clock what the sockets and streams of the page or of a child do.
func (t *Tab) followChannels(event any) {
	channels := t.Clock.Channels
	switch e := event.(type) {
	case *network.EventWebSocketCreated:
		t.sockets[e.URL] = e.RequestID
		t.openChannel(string(e.RequestID), e.URL)
	case *network.EventRequestWillBeSent:
		if e.Type == network.ResourceTypeEventSource {
			t.openChannel(string(e.RequestID), e.Request.URL)
		}
	case *network.EventResponseReceived:
		if e.Type != network.ResourceTypeEventSource && isStream(e.Response.MimeType) {
			t.openChannel(string(e.RequestID), e.Response.URL)
		}
	case *network.EventWebSocketFrameReceived:
		channels.Heard(string(e.RequestID))
	case *network.EventDataReceived:
		channels.Heard(string(e.RequestID))
	case *network.EventWebSocketClosed:
		channels.Close(string(e.RequestID))
	case *network.EventLoadingFinished:
		channels.Close(string(e.RequestID))
	case *network.EventLoadingFailed:
		channels.Close(string(e.RequestID))
	}
}

// followWorker takes a report of shims.js, which sees a worker's messages from the page's side.
func (t *Tab) followWorker(id, turn, script string) {
	switch channels := t.Clock.Channels; turn {
	case "open":
		t.openChannel(id, script)
	case "sent":
		channels.Sent(id)
	case "heard":
		channels.Heard(id)
	case "close":
		channels.Close(id)
	}
}

// openChannel names a channel by its path and its page's, since one socket may have news for only some pages.
func (t *Tab) openChannel(id, address string) {
	t.Clock.Channels.Open(id, pathOf(t.URL())+" "+pathOf(address))
}

func pathOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Path
}

func isStream(mime string) bool {
	return mime == "text/event-stream" || strings.HasSuffix(mime, "ndjson") || strings.HasSuffix(mime, "stream+json")
}
