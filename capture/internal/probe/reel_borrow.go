package probe

import "github.com/pagereel/pagereel/internal/format"

// BorrowerScript starts the reel probe in a document that is under way. It then finishes no animation.
func BorrowerScript() string { return IsolatedScript(nil, "", []string{call("reel.borrow").Plain()}) }

// TypingBinding takes each Field that TypingScript reports.
const TypingBinding = "pagereelTyped"

// TypingScript runs in the isolated world of each of a borrowed page's documents, between recordings too.
func TypingScript() string {
	return scoped(load("reel/fields.js", "") + call("reportTyping", TypingBinding).Plain())
}

// Leave stops the probe of BorrowerScript.
func (r Reel) Leave() error { return r.World.EvalAtOnce(call("reel.leave"), nil) }

// ReadDevice returns the profile that the page is shown in, which has no name.
func (r Reel) ReadDevice() (format.Profile, error) {
	return ask[format.Profile](r.World, "reel.readDevice")
}

// Request is what a page remembers of one.
type Request struct {
	URL, Type, MIME string
	// Status is 0 when it is not known.
	Status int64
}

// ListRequests returns the requests that the page remembers.
func (r Reel) ListRequests() ([]Request, error) { return ask[[]Request](r.World, "reel.listRequests") }

// IsSettling reports whether a font or a picture is loading, a canvas is being drawn, or an animation ends within ms.
func (r Reel) IsSettling(ms float64) (bool, error) { return ask[bool](r.World, "reel.isSettling", ms) }
