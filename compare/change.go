package compare

import (
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/compare/internal/explain"
	"github.com/pagereel/pagereel/replay"
)

// Kind says what a visitor would notice of a change.
type Kind string

// The kinds of change.
const (
	Appeared  Kind = explain.KindAppeared
	Vanished  Kind = explain.KindVanished
	Text      Kind = explain.KindText
	Layout    Kind = explain.KindLayout
	Clipped   Kind = explain.KindClipped
	Restacked Kind = explain.KindRestacked
	Style     Kind = explain.KindStyle
	Picture   Kind = explain.KindPicture
)

// Kinds describes each kind in one line.
var Kinds = map[Kind]string{
	Appeared:  "Something is shown that was not",
	Vanished:  "Something that was shown is gone",
	Text:      "A text reads differently",
	Layout:    "Something moved, changed size, wraps differently or is arranged differently",
	Clipped:   "More or less of something is cut off",
	Restacked: "Overlapping things are stacked in another order",
	Style:     "A colour, font, border, shadow or other paint differs",
	Picture:   "An image, canvas or drawing shows something else",
}

// Change is one cause, with all that it did on every page and in every profile.
type Change struct {
	// ID depends on the cause and its two values, and not on host, page, profile or generated names.
	ID       string           `json:"id"`
	Kind     Kind             `json:"kind"`
	Severity analyze.Severity `json:"severity"`
	// URL, Profile and State are those of the first of Places.
	URL     string `json:"url"`
	Profile string `json:"profile"`
	State   string `json:"state"`
	// Selector names the element that changed. Elements has a unique selector for it and for
	// others that the cause changed directly, but none for what they pushed.
	Selector string   `json:"selector"`
	Elements []string `json:"elements"`
	// Component is the nearest element, itself included, with a stable id or test id; "" for none.
	Component string `json:"component"`
	Message   string `json:"message"`
	// Cause is nil where it is not known.
	Cause *Cause `json:"cause"`
	// Affected counts the other things that moved or changed with it, in all of Places.
	Affected int `json:"affected"`
	// Places has one entry for each page view that shows the change, the worst first.
	Places []Place `json:"places"`

	// weight is the area that changed, which orders changes of one severity.
	weight float64
}

// Cause is the declaration, or the attribute, that made a change.
type Cause struct {
	// Selector names the element that it applies to, which may be an ancestor of the one that changed.
	Selector string `json:"selector"`
	// Property is a CSS property as the rule wrote it, or an attribute in brackets, such as "[colspan]".
	Property string `json:"property"`
	Before   string `json:"before"`
	After    string `json:"after"`
	// Rule is the file and line, such as "app.css:41", or "style attribute"; "" where it is not known.
	// It is AFTER's, unless the declaration is gone.
	Rule string `json:"rule"`
	// Source has the rule's selector and its stylesheet's whole address.
	Source *analyze.SourceRule `json:"source,omitempty"`
	// Note says why the declaration came or went, where the rule itself is as it was.
	Note string `json:"note,omitempty"`
}

// Place is one page view that shows a change.
type Place struct {
	URL     string `json:"url"`
	Profile string `json:"profile"`
	// State is "rest", or what led to the view, such as "hover", "scrolled" or "step 2 (click #cart)".
	State  string `json:"state"`
	Before Spot   `json:"before"`
	After  Spot   `json:"after"`
}

// Spot is where one side shows a change best.
type Spot struct {
	// Capture is the manifest's id. Snapshot has a screenshot if any that shows the change does.
	Capture  string `json:"capture"`
	Snapshot int32  `json:"snapshot"`
	// Rect outlines the change in that snapshot's viewport, and may lie outside it. On the
	// side that lacks the element, it is where the element would be.
	Rect *replay.Rect `json:"rect,omitempty"`
}

// Unstable is something that differs between the sides and is no change, since one version does not hold it still.
type Unstable struct {
	URL      string `json:"url"`
	Profile  string `json:"profile"`
	Selector string `json:"selector"`
	Reason   string `json:"reason"`
}

// Gap is something of a page view that was not compared.
type Gap struct {
	URL     string `json:"url"`
	Profile string `json:"profile"`
	Reason  string `json:"reason"`
}

// Result is how one version differs from another.
type Result struct {
	// Changes come in order of harm.
	Changes  []Change   `json:"changes"`
	Unstable []Unstable `json:"unstable"`
	// NotMeasured lists the pages and states that could not be compared at all. With any, no change is not "the same".
	NotMeasured []Gap `json:"notMeasured"`
	// Incomplete lists the evidence that compared views lack.
	Incomplete []Gap `json:"incomplete"`
}
