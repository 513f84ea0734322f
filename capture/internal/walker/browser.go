package walker

import (
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/walk"
)

// browser is all that the driver needs of a tab, beside its clock and its log.
// A call that the document's departure cuts short may return chrome.ErrNavigated.
type browser interface {
	documents
	input
	screen
}

// documents loads pages and records them.
type documents interface {
	Status() status
	// Navigate opens an address and waits for its load.
	Navigate(address string) error
	// Replace puts a blank page in place of a dead one.
	Replace() error
	// KeepStorage notes the storage that a sign-in brought, for Forget to put back.
	KeepStorage() error
	// Forget undoes what the walk has stored in the browser, with the databases of an origin unless that is "".
	Forget(databasesOf string) error
	// Begin logs an action; the requests and events that follow carry its id.
	Begin(kind, selector, value string) int32
	// NewVisit starts another page view, and Observe records it for the visual checks.
	NewVisit()
	Observe() error
}

// input acts on the page. Fill and Choose act on the control of the latest Aim.
type input interface {
	// Supervise runs give, which gives a step's own input, and stops a handler that never ends.
	Supervise(expected intent, give func() error) error
	MoveMouse(x, y float64) error
	MoveMouseAway() error
	ClickInPlace(x, y float64) error
	ClickAside() error
	Press(key string) error
	Fill(value string, secret bool) error
	Choose(option string) error
	Blur() error
	TurnBack() error
}

// screen reads the page. Most of it is probe.Walker's.
type screen interface {
	// Look adds the screen to the recording as a view.
	Look(rec *walk.Recording) (view int32, err error)
	Aim(control *walk.Control) (probe.Sighting, error)
	Watch(from probe.Baseline) ([]walk.Change, error)
	Changes() ([]walk.Change, error)
	ClickFate() (probe.ClickFate, error)
	Residue() ([]walk.Change, error)
	Unwatch() error
	WentBack() (bool, error)
	DrawFrame() error
	EndTransitions() (bool, error)
	AwaitsFrame() (bool, error)
}

// status is how a tab stands.
type status struct {
	// document grows with each load.
	document int
	// stalled says that the renderer has stopped drawing, and holding that the document has had a write held.
	stalled, holding bool
	// blank is true from the replacement of a dead page until the next load.
	blank bool
	// ended is why the tab can take no more commands; nil while it lives.
	ended error
}

// intent is what to expect of an input.
type intent struct {
	// mayHarm and signsIn are for the guard.
	mayHarm, signsIn bool
	// movesPointer marks the one input that takes a frame, and so the page's time.
	movesPointer bool
}
