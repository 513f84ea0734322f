package tab

import (
	"encoding/json"

	"github.com/chromedp/cdproto/runtime"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/safety"
)

// guardMessage tells sockets.js whether a WebSocket message may leave. The protocol has no way to pause one.
func (t *Tab) guardMessage(from chrome.Sender, e *runtime.EventBindingCalled, outlives bool) {
	var message struct {
		ID        int
		URL, Text string
	}
	if json.Unmarshal([]byte(e.Payload), &message) != nil {
		return
	}
	request := safety.Request{Method: safety.Message, URL: message.URL, Type: "websocket", Body: message.Text}
	held := t.holds(request, t.causes.present(outlives))
	if !held && !request.KeepsAlive() {
		t.Log.AddEvent(record.NewEvent(format.EventCall, "websocket", "send"), 0)
		t.Clock.Channels.Sent(t.sockets.idOf(message.URL))
	}
	chrome.Send(from, runtime.Evaluate, runtime.EvaluateParams{Expression: probe.SocketRuling(message.ID, !held), ContextID: e.ExecutionContextID})
}
