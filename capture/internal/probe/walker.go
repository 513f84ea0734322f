package probe

import "github.com/pagereel/pagereel/internal/walk"

// Walker is the probe that WalkerScript installs. Its target is the control of the latest Aim.
type Walker struct{ World World }

// InvalidSelectors returns those that the browser cannot parse.
func (w Walker) InvalidSelectors(selectors []string) ([]string, error) {
	return ask[[]string](w.World, "walker.invalid", selectors)
}

// Screen is a reading of the page. Equal digests mean equal screens.
type Screen struct {
	walk.View
	Digest string
	// Numbers lists the controls. Fresh holds those that were not sent before, which are numbered from First.
	Numbers []int
	First   int
	Fresh   []walk.Control
}

// Glance reads the page, and returns its digest, address, title and headings.
// still says that the page has had neither time nor input since the latest Glance or Changes, whose reading then serves.
func (w Walker) Glance(still bool) (Screen, error) {
	return ask[Screen](w.World, "walker.glance", still)
}

var pointerEvents = []string{"click", "mousedown", "mouseup", "pointerdown", "pointerup"}

// Describe adds the text and the controls to the screen of the latest Glance. declared holds the selectors of --field, and only that of --only.
// known is how many controls the caller has kept of earlier answers.
func (w Walker) Describe(screen *Screen, declared []string, only string, known int) error {
	if err := w.World.ShowListeners(call("walker.hear"), pointerEvents); err != nil {
		return err
	}
	return w.World.Eval(call("walker.describe", declared, only, known), screen)
}

// Sighting is where a control was found, and in what state.
type Sighting struct {
	Found, Reachable, Scrolled, Disabled bool
	// Refused is true when the browser would not submit the control's form.
	Refused       bool
	X, Y, ScrollY float64
	// Obstacle is what takes the click at X and Y, where the control shows and is not Reachable.
	Obstacle string
}

// Aim finds a control and makes it the target. It scrolls to one that a click cannot reach.
// still is as for Glance.
func (w Walker) Aim(control *walk.Control, still bool) (Sighting, error) {
	wanted := map[string]string{"name": control.Name, "path": control.Path, "selector": control.Selector, "href": control.Href}
	return ask[Sighting](w.World, "walker.aim", wanted, still)
}

// Touch puts a finger on a point and lifts it, and reports whether the page let a click follow.
func (w Walker) Touch(x, y float64) (clicks bool, err error) {
	return ask[bool](w.World, "walker.touch", x, y)
}

// ClickAside clicks the page's body itself, as a click beside a menu does.
func (w Walker) ClickAside() error { return do(w.World, "walker.clickAside") }

// Prepare gives the target a value, or else gives it the focus and says that the value must be typed.
func (w Walker) Prepare(value string) (mustType bool, err error) {
	return ask[bool](w.World, "walker.prepare", value)
}

// Choose picks an option of the target, by value or else by label.
func (w Walker) Choose(option string) error { return unlessGone(do(w.World, "walker.choose", option)) }

// Blur takes the focus from whatever has it.
func (w Walker) Blur() error { return unlessGone(do(w.World, "walker.blur")) }

// Baseline is the page that a watch compares with.
type Baseline string

// The baselines.
const (
	// Idle is the page as it is now, with no target.
	Idle Baseline = "idle"
	// AtRest is the page as Aim saw it.
	AtRest Baseline = "rest"
	// Approached is the page as it is now that the pointer is on the target.
	Approached Baseline = "approached"
)

// Watch starts to follow the page's changes. From Approached, it returns those since Aim. still is as for Glance.
func (w Walker) Watch(from Baseline, still bool) ([]walk.Change, error) {
	return w.changes(walk.PhaseApproach, "walker.watch", from, still)
}

// Changes returns what the watch has seen.
func (w Walker) Changes() ([]walk.Change, error) { return w.changes(walk.PhaseWatch, "walker.changes") }

// Residue returns how the page differs from what Aim saw.
func (w Walker) Residue() ([]walk.Change, error) {
	return w.changes(walk.PhaseRelease, "walker.residue")
}

// changes makes a call that returns changes. A page that has gone has none.
func (w Walker) changes(phase, function string, args ...any) ([]walk.Change, error) {
	changes, err := ask[[]walk.Change](w.World, function, args...)
	for i := range changes {
		changes[i].Phase = phase
	}
	return changes, unlessGone(err)
}

// Unwatch ends the watch.
func (w Walker) Unwatch() error { return unlessGone(do(w.World, "walker.unwatch")) }

// EndTransitions finishes the page's transitions, lets a frame be drawn, and reports whether there were any.
func (w Walker) EndTransitions() (bool, error) { return ask[bool](w.World, "walker.hurry") }

// AwaitsFrame reports whether the page may have asked for a frame since the latest.
func (w Walker) AwaitsFrame() (bool, error) { return ask[bool](w.World, "reel.awaitsFrame") }

// ClickFate is what became of a click: whether the page cancelled its default action, and whether it added or replaced a history entry.
type ClickFate struct {
	Cancelled, WroteHistory bool
	// Unreached is as in walk.Step.
	Unreached string
}

// ClickFate returns that of the click that is being watched. A page that has gone has none.
func (w Walker) ClickFate() (ClickFate, error) {
	fate, err := ask[ClickFate](w.World, "walker.clickFate")
	return fate, unlessGone(err)
}

// WentBack reports whether the latest input went back through the history.
func (w Walker) WentBack() (bool, error) { return ask[bool](w.World, "walker.wentBack") }

// TurnBack tells the page's router that the address is again what it was before the latest input.
func (w Walker) TurnBack() error { return unlessGone(do(w.World, "walker.turnBack")) }

// Storage is the keys of local and of session storage. A value that is too long to be a setting is nil.
type Storage []map[string]*string

// ReadStorage reads it.
func (w Walker) ReadStorage() (Storage, error) { return ask[Storage](w.World, "walker.storedSettings") }

// LeavePage puts storage back as it was, or for nil empties it, and sees that the next load is no reload.
func (w Walker) LeavePage(kept Storage) error {
	return unlessGone(do(w.World, "walker.leavePage", kept))
}
