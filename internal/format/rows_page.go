package format

// Span is the run of snapshots, both ends included, through which a row held.
// A thing that changes gets a new row, so an unchanged page is stored once.
type Span struct {
	First int32 `col:"first_snapshot" doc:"First snapshot in which the row holds."`
	Last  int32 `col:"last_snapshot" doc:"Last snapshot in which the row holds."`
}

// Holds reports whether the row describes the given snapshot.
func (s Span) Holds(snapshot int32) bool { return s.First <= snapshot && snapshot <= s.Last }

// Why a snapshot was taken.
const (
	ReasonSettled = "settled" // the page, or a walked state, came to rest
	ReasonReread  = "re-read" // time passed with no input since the previous snapshot
	ReasonStep    = "step"    // after a scripted step
	ReasonHover   = "hover"   // the pointer is on a control
	ReasonFocus   = "focus"   // after Tab
	ReasonAnchor  = "anchor"  // after following an in-page link
	ReasonClick   = "click"   // after a click on a transparent layer
	ReasonWheel   = "wheel"   // after a turn of the wheel
	ReasonScroll  = "scroll"  // a screen below the fold
	ReasonEnd     = "end"     // the last screen of the page or of an inner scroller
)

// How much of the page a snapshot read.
const (
	ReadFull      = "full"
	ReadPartial   = "partial"
	ReadUnchanged = "unchanged"
)

// Snapshot is one row of the snapshots table.
type Snapshot struct {
	ID           int32    `col:"snapshot_id" doc:"Counts from 0 in time order."`
	Visit        int32    `col:"visit_id" doc:"The page view: one document in a scan, one state in a walk. Its snapshots are consecutive."`
	DocumentID   int32    `col:"document_id" doc:"Counts the loads of the top frame."`
	Reason       string   `col:"reason,vocab" doc:"settled, re-read (time passed with no input), step, hover, focus, anchor, click, wheel, scroll or end."`
	Read         string   `col:"read,vocab" doc:"full: the whole page was read. partial: every element's position was read, with the styles of the hovered, focused or mutated elements. unchanged: nothing had mutated, loaded, moved or animated."`
	Action       int32    `col:"action_id,null" doc:"The latest action before the snapshot."`
	PageMS       float64  `col:"page_ms" doc:"The page's clock, which may be virtual, since the capture began."`
	WallMS       float64  `col:"wall_ms" doc:"Real time since the capture began."`
	URL          string   `col:"url" doc:"The top document's address."`
	Title        string   `col:"title" doc:"The top document's title."`
	ScrollX      float32  `col:"scroll_x_px" doc:"Horizontal scroll offset; negative on right-to-left pages."`
	ScrollY      float32  `col:"scroll_y_px" doc:"Vertical scroll offset."`
	InnerWidth   float32  `col:"inner_width_px" doc:"window.innerWidth; grows on an overflowing phone page."`
	InnerHeight  float32  `col:"inner_height_px" doc:"window.innerHeight."`
	ClientWidth  float32  `col:"client_width_px" doc:"Width of the layout viewport, without its scrollbar."`
	ClientHeight float32  `col:"client_height_px" doc:"Height of the layout viewport, without its scrollbar."`
	ScrollWidth  float32  `col:"scroll_width_px" doc:"scrollWidth of the scrolling element."`
	ScrollHeight float32  `col:"scroll_height_px" doc:"scrollHeight of the scrolling element."`
	ScreenWidth  float32  `col:"screen_width_px" doc:"screen.width."`
	Scale        float32  `col:"scale" doc:"visualViewport.scale."`
	Media        []string `col:"media,vocab" doc:"Those of the manifest's media queries that matched."`
	FontsReady   bool     `col:"fonts_ready" doc:"No font was loading."`
	Visibility   string   `col:"visibility,vocab" doc:"document.visibilityState, or prerender."`
	ReadyState   string   `col:"ready_state,vocab" doc:"document.readyState."`
	Charset      string   `col:"charset,vocab" doc:"document.characterSet."`
	Quirks       bool     `col:"quirks" doc:"The document is in quirks mode."`
	Focused      int32    `col:"focused_id,null" doc:"The focused element, through shadow roots and frames."`
	Pictured     bool     `col:"pictured" doc:"The screenshots table has a picture of it."`
	HitsFrom     int32    `col:"hits_snapshot_id,null" doc:"The snapshot whose hit samples hold here: itself, or an earlier one with the same layout."`
	RulesFrom    int32    `col:"rules_snapshot_id,null" doc:"The latest snapshot of the visit, up to this one, at which rules were matched."`
}

// Node types.
const (
	NodeElement  = "element"
	NodeText     = "text"
	NodePseudo   = "pseudo"
	NodeComment  = "comment"
	NodeDocument = "document"
	NodeOther    = "other"
)

// Node is one row of the nodes table.
type Node struct {
	ID int32 `col:"node_id" doc:"Stable across the snapshots of one document."`
	Span
	Parent     int32    `col:"parent_id,null" doc:"Parent in the flat tree: shadow content hangs under its host, slotted content under its slot, a frame's document under the frame element."`
	Position   int32    `col:"position" doc:"Index among the parent's children."`
	Type       string   `col:"type,vocab" doc:"element, text, pseudo, comment, document or other."`
	Tag        string   `col:"tag,vocab" doc:"Lower-case element name; ::before and the like for a pseudo-element; #text, #comment or #document."`
	Text       string   `col:"text" doc:"Data of a text node or comment (empty inside script and style), generated text of a pseudo-element, URL of a document."`
	Surrogates []int32  `col:"surrogates" doc:"Set when the text held a lone UTF-16 surrogate, which UTF-8 cannot carry: the original code unit of each U+FFFD in text, in order."`
	AttrNames  []string `col:"attr_names,vocab" doc:"Attribute names."`
	AttrValues []string `col:"attr_values,syntax" doc:"Attribute values, in the same order."`
	Host       int32    `col:"shadow_host_id,null" doc:"Host of the shadow tree that holds the node."`
	ShadowMode string   `col:"shadow_mode,vocab" doc:"open or closed inside a shadow tree."`
	Value      string   `col:"value" doc:"Live value of an input or text area."`
	States     []string `col:"states,vocab" doc:"Those of modal, popover-open, hover, focus-visible, disabled, invalid, checked and selected that held."`
	Listeners  []string `col:"listeners,vocab" doc:"Event types with a listener on the node; the top document's row includes those on window."`
	Style      int32    `col:"style_id,null" doc:"Computed style; null for a node that has no box."`
}

// Style is one row of the styles table.
type Style struct {
	ID     int32   `col:"style_id" doc:"One distinct set of computed values."`
	Values []int32 `col:"value_ids" doc:"A row of style_values for each of the manifest's styleProperties, in that order."`
}

// StyleValue is one row of the style_values table.
type StyleValue struct {
	ID    int32  `col:"value_id" doc:"Counts from 0."`
	Value string `col:"value,syntax" doc:"A computed value, as the browser wrote it."`
}

// Box is one row of the boxes table.
type Box struct {
	Node int32 `col:"node_id" doc:"The node."`
	Span
	X            float32   `col:"x_px" doc:"Left edge of the border box after transforms, in the top document's coordinates, also for fixed elements and inside frames."`
	Y            float32   `col:"y_px" doc:"Top edge, likewise."`
	Width        float32   `col:"width_px" doc:"Width after transforms; for an inline, of the union of its lines."`
	Height       float32   `col:"height_px" doc:"Height, likewise."`
	OffsetWidth  float32   `col:"offset_width_px" doc:"offsetWidth: the border box before transforms."`
	OffsetHeight float32   `col:"offset_height_px" doc:"offsetHeight."`
	ClientWidth  float32   `col:"client_width_px" doc:"clientWidth; null for text."`
	ClientHeight float32   `col:"client_height_px" doc:"clientHeight."`
	ScrollWidth  float32   `col:"scroll_width_px" doc:"scrollWidth."`
	ScrollHeight float32   `col:"scroll_height_px" doc:"scrollHeight."`
	ScrollX      float32   `col:"scroll_x_px" doc:"scrollLeft."`
	ScrollY      float32   `col:"scroll_y_px" doc:"scrollTop."`
	PaintOrder   int32     `col:"paint_order,null" doc:"Higher paints later; nodes painted together share a number."`
	Stacking     bool      `col:"stacking_context" doc:"The node starts a stacking context."`
	Lines        []float32 `col:"lines_px" doc:"Line boxes of text: x, y, width and height for each, with x and y relative to x_px and y_px."`
}

// What a point was sampled for.
const (
	HitText    = "text"
	HitControl = "control"
	HitDialog  = "dialog"
	HitTarget  = "target"
	HitGrid    = "grid"
)

// Hit is one row of the hits table.
type Hit struct {
	Snapshot int32   `col:"snapshot_id" doc:"When the point was sampled."`
	Purpose  string  `col:"purpose,vocab" doc:"The part of the sampling plan: text, control, dialog, target or grid."`
	Node     int32   `col:"node_id,null" doc:"The element that the point was chosen for; null for the grid."`
	X        float32 `col:"x_px" doc:"Viewport x."`
	Y        float32 `col:"y_px" doc:"Viewport y."`
	Stack    []int32 `col:"stack" doc:"elementsFromPoint, topmost first, through open shadow roots and same-origin frames. It may name an element that the snapshot does not hold."`
}

// Screenshot is one row of the screenshots table.
type Screenshot struct {
	Snapshot int32  `col:"snapshot_id,null" doc:"The snapshot that it shows, if any."`
	Action   int32  `col:"action_id,null" doc:"The latest action before it."`
	MIME     string `col:"mime,vocab" doc:"Media type of image."`
	Image    []byte `col:"image" doc:"The viewport: inner_width_px by inner_height_px, scaled to the image's size."`
}
