package ledger

// Band is a fault that was planted in a page for a band of widths only.
type Band struct {
	Capture  string `json:"capture" col:"capture_id" doc:"The first capture of the search."`
	Kind     string `json:"kind" col:"kind" doc:"The kind of finding that it should give."`
	Selector string `json:"selector" col:"selector" doc:"The element that a finding must name."`
	From     int32  `json:"from" col:"from_px" doc:"The narrowest width that has it."`
	To       int32  `json:"to" col:"to_px" doc:"The widest."`
	Took     bool   `json:"took" col:"took" doc:"The page itself confirmed it, at a width in the band."`
	Proof    string `json:"proof,omitempty" col:"proof" doc:"What the page measured."`
}
