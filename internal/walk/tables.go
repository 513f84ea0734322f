// Package walk is the pure half of the walker: what a walk records, and the
// rules for identity, safety, planning and classification. The live driver and
// offline analysis share it, and it needs no browser, network or clock.
package walk

import (
	"slices"

	"github.com/pagereel/pagereel/internal/format"
)

// None is an absent id.
const None = format.None

// The tables that a walk adds to a capture.
var (
	Views    = format.NewTable[View]("walk_views", "Distinct readings of the screen.")
	Controls = format.NewTable[Control]("walk_controls", "Distinct descriptions of controls.")
	Steps    = format.NewTable[Step]("walk_steps", "What the walker did, or chose not to do, in order.")
	Changes  = format.NewTable[Change]("walk_changes", "What changed on the page during each step.")
)

// Tables lists the tables that a walk adds to a capture.
func Tables() []*format.Schema {
	return []*format.Schema{Views.Schema, Controls.Schema, Steps.Schema, Changes.Schema}
}

// View is one row of walk_views.
type View struct {
	ID       int32    `col:"view_id" doc:"Counts from 0."`
	URL      string   `col:"url" doc:"The top document's address."`
	Title    string   `col:"title" doc:"The top document's title."`
	Headings []string `col:"headings" doc:"Visible headings, in document order."`
	Text     string   `col:"text" doc:"Visible text without tooltips, up to 100,000 characters."`
	IDs      []string `col:"element_ids,added" doc:"The ids in the top document, shown or not, up to 2,000. Those that may be generated are left out."`
	Controls []int32  `col:"control_ids" doc:"The controls that a user could reach, in document order."`
}

// Traits of a control.
const (
	TraitDisabled    = "disabled"
	TraitGreyed      = "greyed"
	TraitActive      = "active"
	TraitChecked     = "checked"
	TraitRequired    = "required"
	TraitEmpty       = "empty"
	TraitSubmit      = "submit"
	TraitInvalidForm = "invalid-form"
	TraitPointer     = "pointer"
	TraitPlain       = "plain"
	TraitOperable    = "operable"
	TraitMasked      = "masked"
	TraitUnselected  = "unselected"
	TraitLandmark    = "landmark"
	TraitRim         = "rim"
)

// SelectionNone is the Selection of a list or an item in which nothing is selected.
const SelectionNone = "none"

// Control is one row of walk_controls.
type Control struct {
	ID        int32    `col:"control_id" doc:"Counts from 0."`
	Role      string   `col:"role" doc:"button, link, textbox, combobox, checkbox and the like; clickable for a plain element."`
	Name      string   `col:"name" doc:"What a user would call it, as written in the DOM."`
	Names     []string `col:"other_names" doc:"Every other source of a name: text, value, title, alt, placeholder, and the label around a link with no href."`
	Hints     string   `col:"hints" doc:"Its id, name, class, autocomplete and action attributes, and its icon's."`
	Context   string   `col:"context" doc:"Nearby text that tells it from controls of the same name."`
	Dialog    string   `col:"dialog" doc:"The opening words of the dialog that holds it."`
	Selector  string   `col:"selector" doc:"A CSS selector that matches it alone; >>> enters a shadow root or frame."`
	Path      string   `col:"path" doc:"Its place in the tree, as tags and positions."`
	Tag       string   `col:"tag" doc:"Tag name."`
	Type      string   `col:"type,vocab" doc:"The type of an input or button, as the browser understands it."`
	Href      string   `col:"href" doc:"Where a link leads, or where a submit button sends its form."`
	Form      string   `col:"form" doc:"The path of its form."`
	Traits    []string `col:"traits,vocab" doc:"disabled, greyed (marked as disabled, but not for the browser), active (marked as current), checked, required, empty, submit, invalid-form, pointer (cursor), plain (no control by its markup), operable (has a tabindex or an onclick attribute), masked (by --redact), unselected (by --only), landmark (in nav, header, aside or footer), rim (a larger box with a pointer cursor around one control, which the other columns describe). A replay derives greyed, active and pointer again from the columns below."`
	Listeners []string `col:"listeners,vocab" doc:"The pointer events that it listens to itself."`
	Wiring    string   `col:"wiring" doc:"Source positions of the pointer listeners on it and its ancestors; empty when there are none."`
	Options   []string `col:"options" doc:"Labels of a select's options that are enabled and not chosen."`
	Values    []string `col:"option_values" doc:"The values of those options."`
	Min       string   `col:"min" doc:"A field's min attribute, or its minlength."`
	Declared  int32    `col:"declared_field,null" doc:"Index of the first --field that matches it."`

	Attributes       []string `col:"state_attributes,added,syntax" doc:"As NAME=VALUE: role, disabled, aria-current, -selected, -pressed, -expanded, -checked and -disabled, and data-state, -active and -disabled."`
	Classes          []string `col:"classes,added,syntax" doc:"Its classes."`
	ParentAttributes []string `col:"parent_state_attributes,added,syntax" doc:"The same attributes of its parent."`
	ParentClasses    []string `col:"parent_classes,added,syntax" doc:"Its parent's classes."`
	CommonClasses    []string `col:"common_classes,added,syntax" doc:"Those of its own and its parent's classes that two sibling buttons share, anywhere on the page."`
	OnlyChild        bool     `col:"only_child,added" doc:"Its parent has no other rendered child element."`
	Cursor           string   `col:"cursor,added,vocab" doc:"The keyword of its computed cursor, or url. Empty in a walk that lacks the columns from state_attributes on."`
	Opacity          float32  `col:"opacity,added" doc:"Its own computed opacity."`

	LabelPath  string `col:"label_path,added" doc:"For an a with no href that is drawn as a link inside a label: the path of that label."`
	LabelField string `col:"label_field_path,added" doc:"The path of that label's field, if it is rendered."`
	Selection  string `col:"selection,added,vocab" doc:"For a list box, an option, a checkbox or a radio button: some if it is or holds a selected item, or else none."`
}

// Is reports whether the control has a trait.
func (c *Control) Is(trait string) bool { return slices.Contains(c.Traits, trait) }

// Kinds of step.
const (
	StepLoad   = "load"
	StepIdle   = "idle"
	StepClick  = "click"
	StepSelect = "select"
	StepFill   = "fill"
	StepEnter  = "enter"
	StepHover  = "hover"
)

// How much had happened to the page before a step.
const (
	PageFresh     = "fresh"
	PageUntouched = "untouched"
	PageUsed      = "used"
)

// Step is one row of walk_steps.
type Step struct {
	ID           int32    `col:"step_id" doc:"Counts from 0 in time order."`
	Kind         string   `col:"kind,vocab" doc:"load (the entry page), idle (a window with no input, which opens a state or a menu), click, select, fill (type, then click), enter (type, then press Enter) or hover."`
	Target       int32    `col:"target_id,null" doc:"Shared by every try of one control in one place."`
	State        int32    `col:"state_step_id,null" doc:"The idle step that opened the state."`
	Place        int32    `col:"place_step_id,null" doc:"The idle step that opened the menu within the state, or else the state."`
	Via          []int32  `col:"via_step_ids" doc:"The steps that lead here from the entry page."`
	Control      int32    `col:"control_id,null" doc:"The control."`
	Option       int32    `col:"option,null" doc:"Index of the option chosen."`
	Fields       []int32  `col:"field_ids" doc:"The controls that were filled in first."`
	Typed        []string `col:"typed" doc:"What went into each; empty for a password."`
	Page         string   `col:"page,vocab" doc:"fresh (just loaded and led here), untouched (nothing has changed it since) or used."`
	Neighbour    int32    `col:"primer_step_id,null" doc:"A step repeated just before, to give this control something to do."`
	Before       int32    `col:"before_view_id,null" doc:"The screen before."`
	After        int32    `col:"after_view_id,null" doc:"The screen after. Where a write was held it is the screen before, or what a load of the link's address shows."`
	NewDocument  bool     `col:"new_document" doc:"Another document replaced the page."`
	FirstAction  int32    `col:"first_action_id,null" doc:"The action that gave the input."`
	WaitAction   int32    `col:"wait_action_id,null" doc:"The action that began the wait after the input."`
	LastAction   int32    `col:"last_action_id,null" doc:"The last action of that wait."`
	ScrollY      float64  `col:"scroll_y_px" doc:"How far the page and the panels around the control were scrolled."`
	WindowMS     float64  `col:"window_ms" doc:"How long the page was watched, on its own clock."`
	Visit        int32    `col:"visit_id,null" doc:"For an idle step, the visit that holds its snapshots."`
	Skipped      string   `col:"skipped,vocab" doc:"Why it was not done; empty when it was."`
	Detail       string   `col:"detail" doc:"More about why."`
	Limit        string   `col:"limit_hit,vocab" doc:"The budget that stopped it, or that kept the walk out of the screen it led to."`
	InferredFrom int32    `col:"inferred_from_step_id,null" doc:"The step that tried the same shared control in another state, in place of this one."`
	StrayedTo    int32    `col:"strayed_to_view_id,null,added" doc:"The screen that the way back to its place led to instead, so that it was not tried."`
	Cancelled    bool     `col:"click_cancelled,added" doc:"For a click on a link: the page cancelled its default action."`
	WroteHistory bool     `col:"wrote_history,added" doc:"For a click on a link: the page added or replaced a history entry, even with the same address."`
	Obstacle     string   `col:"obstacle,added" doc:"For a press on a control that shows and that no click reaches: the selector of the clear element that took it, or pointer-events: none."`
	Unreached    string   `col:"unreached,added,vocab" doc:"What the control points at and its click did not reach: fragment (no element has the name), panel (still hidden, and nothing moved) or field (a namesake was ticked in its place)."`
}

// What a click left unreached.
const (
	UnreachedFragment = "fragment"
	UnreachedPanel    = "panel"
	UnreachedField    = "field"
)

// NewStep returns a step of one kind that refers to nothing yet.
func NewStep(kind string) Step {
	return Step{
		ID: None, Kind: kind, Target: None, State: None, Place: None, Control: None, Option: None, Neighbour: None,
		Before: None, After: None, FirstAction: None, WaitAction: None, LastAction: None, Visit: None, InferredFrom: None, StrayedTo: None,
	}
}

// Phases of a step.
const (
	PhaseApproach = "approach"
	PhaseWatch    = "watch"
	PhaseRelease  = "release"
)

// Facets of an element that can change.
const (
	FacetShown     = "shown"
	FacetHidden    = "hidden"
	FacetText      = "text"
	FacetAttribute = "attribute"
	FacetValue     = "value"
	FacetScroll    = "scroll"
	FacetLook      = "look"
	FacetFocus     = "focus"
)

// Where a changed element lies from the step's control.
const (
	RelationSelf   = "self"
	RelationInside = "inside"
	RelationAround = "around"
)

// Traits of a change.
const (
	TraitDirect   = "direct"
	TraitTooltip  = "tooltip"
	TraitFloating = "floating"
	TraitDialog   = "dialog"
	TraitGraphic  = "graphic"
	TraitControl  = "control"
)

// Change is one row of walk_changes.
type Change struct {
	Step     int32    `col:"step_id" doc:"The step."`
	Phase    string   `col:"phase,vocab" doc:"approach (the pointer arrives), watch (from the input on) or release (what is left once pointer and focus have gone)."`
	Path     string   `col:"path" doc:"The element's place in the tree."`
	Within   string   `col:"within_id,added" doc:"The id of the element, or of the nearest one around it."`
	Facet    string   `col:"facet,vocab" doc:"shown, hidden, order, text, attribute, value, scroll, look, focus, selection, title, sheet (the constructed stylesheets of its document or shadow root, as a digest), or overflow when rows were left out."`
	Name     string   `col:"name" doc:"The attribute; for shown and hidden, the element's class."`
	Before   string   `col:"before" doc:"The old text or value, cut short; for class, the names lost. A field's value is never stored."`
	After    string   `col:"after" doc:"The first new one; for class, the names gained."`
	Relation string   `col:"relation,vocab" doc:"self, inside or around the step's control; otherwise empty."`
	Traits   []string `col:"traits,vocab" doc:"direct (made while the input event was being handled), tooltip, floating (out of the flow), dialog (is or holds a dialog, menu or popover), graphic (is or holds a picture), control (is or holds one). A replay derives tooltip again from the columns below."`
	FirstMS  float64  `col:"first_ms" doc:"When it was first seen, from the start of the phase."`
	LastMS   float64  `col:"last_ms" doc:"When it last changed."`
	Times    int32    `col:"times" doc:"How many readings saw it change."`

	OuterRoles  []string `col:"outer_roles,added,syntax" doc:"The role attributes of the element and of those around it."`
	InnerRoles  []string `col:"inner_roles,added,syntax" doc:"For an element that came, went or floats: the roles of it and of all within it, also those that a control has by its tag."`
	HasText     bool     `col:"has_text,added" doc:"Such an element shows text outside any role=tooltip within it."`
	TooltipText string   `col:"tooltip_text,added" doc:"The text of the first role=tooltip in such an element, cut short."`
	DrawnByCSS  bool     `col:"drawn_by_css,added" doc:"The text is that of the control's ::before and ::after."`
}

// Is reports whether the change has a trait.
func (c *Change) Is(trait string) bool { return slices.Contains(c.Traits, trait) }
