package probe

import "github.com/pagereel/pagereel/internal/format"

// BorrowerScript starts the reel probe in a document that is under way. It then finishes no animation.
func BorrowerScript() string { return IsolatedScript(nil, "", []string{call("reel.borrow").Plain()}) }

// Leave stops the probe of BorrowerScript.
func (r Reel) Leave() error { return r.World.EvalAtOnce(call("reel.leave"), nil) }

// Device is what a page is shown on. Its profile has no name.
type Device struct {
	format.Profile
	Hidden bool
}

// ReadDevice reads it.
func (r Reel) ReadDevice() (Device, error) { return ask[Device](r.World, "reel.readDevice") }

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
