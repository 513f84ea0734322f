package format

// The tables of every capture.
var (
	Snapshots   = NewTable[Snapshot]("snapshots", "Each moment at which the page was read.").bulky()
	Nodes       = NewTable[Node]("nodes", "The whole tree: one row for each version of each node.").bulky()
	Styles      = NewTable[Style]("styles", "Distinct computed styles.")
	StyleValues = NewTable[StyleValue]("style_values", "Distinct computed values.")
	Boxes       = NewTable[Box]("boxes", "Geometry: one row for each version of each box.").bulky()
	Hits        = NewTable[Hit]("hits", "What the browser found under sampled points. An unsampled point is unknown.").bulky()
	Sheets      = NewTable[Sheet]("sheets", "Distinct stylesheets.")
	Rules       = NewTable[Rule]("rules", "The rules of each stylesheet.").bulky()
	SheetUses   = NewTable[SheetUse]("sheet_uses", "Which stylesheets a snapshot had.")
	RuleMatches = NewTable[RuleMatch]("rule_matches", "The elements that the browser matched to each rule.").bulky()
	Images      = NewTable[Image]("images", "The state of each image element.")
	Fonts       = NewTable[Font]("fonts", "The state of each font face.")
	MediaStates = NewTable[Media]("media", "The state of each video and audio element.")
	Animations  = NewTable[Animation]("animations", "Animations still running after the finite ones were finished.")
	Links       = NewTable[Link]("links", "The state of each stylesheet link.")
	Resources   = NewTable[Resource]("resources", "Network requests. No header or body is stored.").bulky()
	Events      = NewTable[Event]("events", "What the page did.")
	Actions     = NewTable[Action]("actions", "What the recorder did, or chose not to do.")
	Screenshots = NewTable[Screenshot]("screenshots", "Pictures of the viewport.").bulky()
)

// PageTables lists the tables of every capture. A walk adds its own.
func PageTables() []*Schema {
	return []*Schema{
		Snapshots.Schema, Nodes.Schema, Styles.Schema, StyleValues.Schema, Boxes.Schema, Hits.Schema,
		Sheets.Schema, Rules.Schema, SheetUses.Schema, RuleMatches.Schema,
		Images.Schema, Fonts.Schema, MediaStates.Schema, Animations.Schema, Links.Schema,
		Resources.Schema, Events.Schema, Actions.Schema, Screenshots.Schema,
	}
}

// Page holds the rows of every table in PageTables.
type Page struct {
	Snapshots   []Snapshot
	Nodes       []Node
	Styles      []Style
	StyleValues []StyleValue
	Boxes       []Box
	Hits        []Hit
	Sheets      []Sheet
	Rules       []Rule
	SheetUses   []SheetUse
	RuleMatches []RuleMatch
	Images      []Image
	Fonts       []Font
	Media       []Media
	Animations  []Animation
	Links       []Link
	Resources   []Resource
	Events      []Event
	Actions     []Action
	Screenshots []Screenshot
}

// AddTo adds every table to a capture that is being written.
func (p *Page) AddTo(w *Writer) {
	Add(w, Snapshots, p.Snapshots)
	Add(w, Nodes, p.Nodes)
	Add(w, Styles, p.Styles)
	Add(w, StyleValues, p.StyleValues)
	Add(w, Boxes, p.Boxes)
	Add(w, Hits, p.Hits)
	Add(w, Sheets, p.Sheets)
	Add(w, Rules, p.Rules)
	Add(w, SheetUses, p.SheetUses)
	Add(w, RuleMatches, p.RuleMatches)
	Add(w, Images, p.Images)
	Add(w, Fonts, p.Fonts)
	Add(w, MediaStates, p.Media)
	Add(w, Animations, p.Animations)
	Add(w, Links, p.Links)
	Add(w, Resources, p.Resources)
	Add(w, Events, p.Events)
	Add(w, Actions, p.Actions)
	Add(w, Screenshots, p.Screenshots)
}
