package format

// Image is one row of the images table.
type Image struct {
	Node int32 `col:"node_id" doc:"An img element."`
	Span
	URL           string  `col:"url" doc:"currentSrc, or else src."`
	State         string  `col:"state,vocab" doc:"empty (no source), loading, loaded, or broken (complete, and decode() rejects)."`
	NaturalWidth  float32 `col:"natural_width_px" doc:"naturalWidth."`
	NaturalHeight float32 `col:"natural_height_px" doc:"naturalHeight."`
}

// Font is one row of the fonts table.
type Font struct {
	Span
	Family  string `col:"family" doc:"Family name, without quotes."`
	Weight  string `col:"weight,vocab" doc:"font-weight descriptor."`
	Style   string `col:"style,vocab" doc:"font-style descriptor."`
	Range   string `col:"unicode_range,vocab" doc:"unicode-range descriptor."`
	Display string `col:"display,vocab" doc:"font-display descriptor."`
	Status  string `col:"status,vocab" doc:"unloaded, loading, loaded or error."`
}

// Media is one row of the media table.
type Media struct {
	Node int32 `col:"node_id" doc:"A video or audio element."`
	Span
	URL          string   `col:"url" doc:"currentSrc."`
	ErrorCode    int32    `col:"error_code,null" doc:"MediaError.code."`
	NetworkState int32    `col:"network_state" doc:"networkState."`
	ReadyState   int32    `col:"ready_state" doc:"readyState."`
	Paused       bool     `col:"paused" doc:"It was not playing."`
	SourceURLs   []string `col:"source_urls" doc:"Resolved src of the element, or of each source child."`
	SourceTypes  []string `col:"source_types" doc:"Their type attributes."`
	CanPlay      []string `col:"can_play,vocab" doc:"canPlayType() of each type."`
	LacksH264    bool     `col:"lacks_h264,added" doc:"The recording browser cannot play H.264 with AAC, as some Chromium builds cannot."`
}

// Animation is one row of the animations table.
type Animation struct {
	Node int32 `col:"node_id" doc:"The animated element."`
	Span
	Pseudo     string   `col:"pseudo,vocab" doc:"The pseudo-element that is animated, if any."`
	Name       string   `col:"name" doc:"Animation name or transitioned property."`
	Properties []string `col:"properties,vocab" doc:"The animated properties."`
	Timeline   string   `col:"timeline,vocab" doc:"time or scroll."`
}

// Link is one row of the links table.
type Link struct {
	Node int32 `col:"node_id" doc:"A link element whose rel includes stylesheet."`
	Span
	URL          string `col:"url" doc:"Resolved href."`
	MediaMatches bool   `col:"media_matches" doc:"Its media attribute matched."`
	Disabled     bool   `col:"disabled" doc:"It was disabled."`
	HasSheet     bool   `col:"has_sheet" doc:"link.sheet was set, which Chromium also does after a 404."`
}
