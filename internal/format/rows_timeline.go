package format

// What the tool did to a request.
const (
	ToolBlocked  = "blocked"
	ToolInjected = "injected"
	ToolHeld     = "held"
)

// Resource is one row of the resources table.
type Resource struct {
	ID             int32   `col:"resource_id" doc:"Counts from 0 in order of start. Each hop of a redirect is a row."`
	DocumentID     int32   `col:"document_id" doc:"The load of the top frame that it belongs to."`
	Action         int32   `col:"action_id,null" doc:"The latest action before it started."`
	URL            string  `col:"url" doc:"Without its fragment; a data: URL is cut short."`
	Method         string  `col:"method,vocab" doc:"HTTP method."`
	Type           string  `col:"type,vocab" doc:"document, stylesheet, image, media, font, script, xhr, fetch, eventsource, websocket, ping, other and the like."`
	TopFrame       bool    `col:"top_frame" doc:"The top frame asked for it."`
	Initiator      string  `col:"initiator,vocab" doc:"parser, script, preload, other and the like."`
	InitiatorURL   string  `col:"initiator_url" doc:"The document, stylesheet or script that asked."`
	Status         int32   `col:"status,null" doc:"HTTP status; null when no answer came."`
	MIME           string  `col:"mime" doc:"Media type of the answer."`
	RedirectedTo   int32   `col:"redirected_to_id,null" doc:"The next hop."`
	Failure        string  `col:"failure,vocab" doc:"Network error, such as net::ERR_CONNECTION_REFUSED."`
	BlockedReason  string  `col:"blocked_reason,vocab" doc:"Why the browser refused it: csp, mixed-content, cors and the like."`
	Canceled       bool    `col:"canceled" doc:"The page or a navigation gave it up."`
	Tool           string  `col:"tool,vocab" doc:"blocked (by isolation), injected (a failure on purpose) or held (a write that was kept from the server); empty when the tool left it alone."`
	Bytes          float64 `col:"transfer_bytes" doc:"Bytes received."`
	StartPageMS    float64 `col:"start_page_ms" doc:"Start, on the page's clock."`
	StartWallMS    float64 `col:"start_wall_ms" doc:"Start, in real time. Servers live in real time, so use this for a request's age."`
	ResponsePageMS float64 `col:"response_page_ms" doc:"Arrival of the headers, on the page's clock."`
	ResponseWallMS float64 `col:"response_wall_ms" doc:"Arrival of the headers, in real time."`
	EndPageMS      float64 `col:"end_page_ms" doc:"End, on the page's clock; null while pending."`
	EndWallMS      float64 `col:"end_wall_ms" doc:"End, in real time; null while pending."`
}

// Event types. docs/format.md says how each fills the shared columns.
const (
	EventLayoutShift = "layout-shift"
	EventCSP         = "csp-violation"
	EventConsole     = "console"
	EventException   = "exception"
	EventMutation    = "mutation"
	EventDialog      = "dialog"
	EventDownload    = "download"
	EventPopup       = "popup"
	EventFileChooser = "file-chooser"
	EventHistory     = "history"
	EventNavigation  = "navigation"
	EventLoad        = "load"
	EventLoadError   = "load-error"
	EventFontsLoaded = "fonts-loaded"
	EventScroll      = "scroll"
	EventFocus       = "focus"
	EventInput       = "input"
	EventStorage     = "storage"
	EventStory       = "story"
	EventCall        = "call"
	EventWrite       = "write"
)

// Flags of a write that the recorder's own input caused. One that is not held was sent.
const (
	FlagHeld        = "held"
	FlagDestructive = "destructive"
	FlagReport      = "report"
)

// Event is one row of the events table.
type Event struct {
	Visit  int32     `col:"visit_id" doc:"The visit."`
	Action int32     `col:"action_id,null" doc:"The latest action before it."`
	PageMS float64   `col:"page_ms" doc:"When, on the page's clock. Rows ascend by it."`
	WallMS float64   `col:"wall_ms" doc:"When the recorder learned of it, in real time."`
	Type   string    `col:"type,vocab" doc:"What happened; see Event types."`
	Name   string    `col:"name,vocab" doc:"The variety within the type."`
	Text   string    `col:"text" doc:"Message, key or attribute name."`
	URL    string    `col:"url" doc:"The address concerned."`
	Source string    `col:"source" doc:"The script or document that caused it."`
	Value  float64   `col:"value" doc:"Score or count."`
	Node   int32     `col:"node_id,null" doc:"The element concerned."`
	Nodes  []int32   `col:"node_ids" doc:"Further elements; -1 is one that is gone."`
	Rects  []float32 `col:"rects_px" doc:"Viewport rectangles: x, y, width and height for each."`
	Flags  []string  `col:"flags,vocab" doc:"Facts such as prevented or recent-input; tool marks an effect of the recorder's own doing."`
}

// Who chose an action.
const (
	OriginStep     = "step"
	OriginStandard = "standard"
	OriginWalk     = "walk"
)

// Action is one row of the actions table.
type Action struct {
	ID        int32   `col:"action_id" doc:"Counts from 0 in time order."`
	Visit     int32   `col:"visit_id" doc:"The visit in which it began."`
	Origin    string  `col:"origin,vocab" doc:"step, standard or walk."`
	Kind      string  `col:"kind,vocab" doc:"navigate, click, hover, unhover, press, type, select, anchor, wheel, scroll, wait, wait-for, or idle (a window with no input)."`
	Node      int32   `col:"node_id,null" doc:"The element aimed at."`
	Selector  string  `col:"selector" doc:"The selector that named it."`
	Value     string  `col:"value" doc:"Key, text, URL, fragment or distance."`
	X         float32 `col:"x_px" doc:"Viewport x of the pointer."`
	Y         float32 `col:"y_px" doc:"Viewport y of the pointer."`
	Receiver  int32   `col:"receiver_id,null" doc:"The element that received the input."`
	Prevented bool    `col:"prevented" doc:"The page called preventDefault()."`
	Skipped   string  `col:"skipped" doc:"Why it was planned but not done; empty when it was done."`
	Before    int32   `col:"before_snapshot_id,null" doc:"The last snapshot before it."`
	After     int32   `col:"after_snapshot_id,null" doc:"The first snapshot after it."`
	PageMS    float64 `col:"page_ms" doc:"Start, on the page's clock."`
	WallMS    float64 `col:"wall_ms" doc:"Start, in real time."`
	EndPageMS float64 `col:"end_page_ms" doc:"Start of the next action, or the end of the capture, on the page's clock."`
	EndWallMS float64 `col:"end_wall_ms" doc:"The same, in real time."`
}
