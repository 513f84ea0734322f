package probe

// This file holds the calls of Reel that choose and prepare a scan's input.

// Aim is where to put the pointer for an element.
type Aim struct {
	X, Y float64
	// Clear is true when the element is on top there.
	Clear bool
}

// AimAt brings an element on screen if need be; nil when it has no place there.
func (r Reel) AimAt(element Handle) (*Aim, error) { return ask[*Aim](r.World, "reel.aimAt", element) }

// AimAtOffset aims at an offset from the corner of an element that is on screen; nil when the element is not there.
func (r Reel) AimAtOffset(element Handle, offset [2]float64) (*Aim, error) {
	return ask[*Aim](r.World, "reel.aimAtOffset", element, offset)
}

// Matches is how many rendered elements a selector has, and the first of them or None.
type Matches struct {
	First Handle
	Count int
}

// MatchStep finds the elements that a step's selector names.
func (r Reel) MatchStep(selector string) (Matches, error) {
	return ask[Matches](r.World, "reel.matchStep", selector)
}

// EnterField focuses a field with its content selected, so that typing replaces it.
func (r Reel) EnterField(field Handle) (isSelect bool, err error) {
	kind, err := ask[string](r.World, "reel.enterField", field)
	return kind == "select", err
}

// ChooseOption picks a select's option by value or label, and reports whether there is one.
func (r Reel) ChooseOption(field Handle, option string) (bool, error) {
	return ask[bool](r.World, "reel.chooseOption", field, option)
}

// Focused returns the element that has the focus, or None.
func (r Reel) Focused() (Handle, error) { return ask[Handle](r.World, "reel.focusedHandle") }

// ChooseHovers returns controls that would each look different under the pointer.
func (r Reel) ChooseHovers(most int) ([]Handle, error) {
	return ask[[]Handle](r.World, "reel.chooseHovers", most)
}

// Anchor is a link within a page.
type Anchor struct {
	Link, Target Handle
	Fragment     string
	Names        []string
}

// ChooseAnchors returns plain links within the page whose target can be seen.
func (r Reel) ChooseAnchors(most int) ([]Anchor, error) {
	return ask[[]Anchor](r.World, "reel.chooseAnchors", most)
}

// Layer is a see-through element, and a point where it lies over a control.
type Layer struct {
	Layer Handle
	X, Y  float64
}

// ChooseLayer returns the largest layer of the latest view, or nil.
func (r Reel) ChooseLayer() (*Layer, error) { return ask[*Layer](r.World, "reel.chooseLayer") }

// ChooseScrollers returns the page's main inner scrollers.
func (r Reel) ChooseScrollers(most int) ([]Handle, error) {
	return ask[[]Handle](r.World, "reel.chooseScrollers", most)
}

// Extent is the scroll state of the page or of an element.
type Extent struct {
	Top, Height, Max float64
	// Locked is true when the page's overflow keeps a visitor from scrolling it.
	Locked bool
}

// ExtentOf measures an element, or the page for None.
func (r Reel) ExtentOf(scroller Handle) (Extent, error) {
	return ask[Extent](r.World, "reel.scrollWithin", scroller, nil)
}

// ScrollTo scrolls an element, or the page for None.
func (r Reel) ScrollTo(scroller Handle, top float64) error {
	return do(r.World, "reel.scrollWithin", scroller, top)
}

// RememberScroll notes the scroll offsets for RestoreScroll.
func (r Reel) RememberScroll() error { return do(r.World, "reel.rememberScroll") }

// RestoreScroll puts back what RememberScroll noted.
func (r Reel) RestoreScroll() error { return do(r.World, "reel.restoreScroll") }

// WheelWasInVain reports whether the page has stayed at top although its content runs past the screen.
func (r Reel) WheelWasInVain(top float64) (bool, error) {
	return ask[bool](r.World, "reel.wheelWasInVain", top)
}
