package ledger

// Fix is what `pagereel fix` made of one planted fault that was reported.
type Fix struct {
	Kind    string `json:"kind" col:"kind" doc:"The kind of finding."`
	Form    string `json:"form" col:"form" doc:"How the fault was made."`
	Page    string `json:"page" col:"page" doc:"The page that it was planted in."`
	Profile string `json:"profile" col:"profile" doc:"The profile."`
	Kept    bool   `json:"kept" col:"kept" doc:"A rule was kept for each of its findings."`
	Refuted bool   `json:"refuted" col:"refuted" doc:"It was kept, yet a further load with the stylesheet still had the fault."`
	Why     string `json:"why,omitempty" col:"why" doc:"Why it was not kept, or how it was refuted."`
}
