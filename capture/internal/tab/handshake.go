package tab

import (
	"crypto/rand"
	"net/url"

	"github.com/chromedp/cdproto/network"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
)

// What handshake.js asks. No page can know these.
var headersOn, headersOff = rand.Text(), rand.Text()

// handshakeScript gets the extra headers onto the target's own sockets. The protocol cannot
// pause a handshake, and the headers that it adds to every request would reach other origins too.
func (t *Tab) handshakeScript() string {
	target, err := url.Parse(t.options.Target)
	if err != nil || len(t.options.Headers) == 0 {
		return ""
	}
	return probe.HandshakeScript(hostOf(target), headersOn, headersOff)
}

// switchHeaders acts on a prompt of handshake.js, and reports whether it was one.
func (t *Tab) switchHeaders(message string) bool {
	if message != headersOn && message != headersOff {
		return false
	}
	headers := network.Headers{}
	if message == headersOn {
		for name, value := range t.options.Headers {
			headers[name] = value
		}
	}
	chrome.Send(t.Session, network.SetExtraHTTPHeaders, network.SetExtraHTTPHeadersParams{Headers: headers})
	return true
}
