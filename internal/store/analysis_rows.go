package store

import "github.com/pagereel/pagereel/internal/format"

// The tables of an analysis.
var (
	Findings = format.NewTable[FindingRow]("findings", "What the checks reported.")
	Statuses = format.NewTable[StatusRow]("check_status", "What each check could say of each capture.")
)

// FindingRow is one row of the findings table.
type FindingRow struct {
	Capture  string   `col:"capture_id" doc:"The capture."`
	ID       string   `col:"finding_id" doc:"Stable across runs."`
	Kind     string   `col:"kind" doc:"The check's name."`
	Severity string   `col:"severity" doc:"high, medium or low."`
	URL      string   `col:"url" doc:"The page."`
	Profile  string   `col:"profile" doc:"Device and colour scheme."`
	Selector string   `col:"selector" doc:"Names the element."`
	Elements []string `col:"elements" doc:"A selector for each element folded into the finding."`
	Target   string   `col:"target" doc:"The element in words."`
	Message  string   `col:"message" doc:"What was measured, against which threshold."`
	JSON     string   `col:"json" doc:"The whole finding, as --json prints it."`
}

// StatusRow is one row of the check_status table.
type StatusRow struct {
	Capture      string   `col:"capture_id" doc:"The capture."`
	Kind         string   `col:"kind" doc:"The check's name."`
	Status       string   `col:"status" doc:"findings, clean, abstained, no-evidence or failed."`
	Findings     int32    `col:"findings" doc:"Findings reported."`
	Judged       int32    `col:"judged" doc:"Things that the check decided."`
	Abstained    int32    `col:"abstained" doc:"Things that it could not decide."`
	Reasons      []string `col:"reasons" doc:"Why it abstained, or which evidence it lacked."`
	ReasonCounts []int32  `col:"reason_counts" doc:"How often each reason applied."`
	Error        string   `col:"error" doc:"Why it failed."`
	DurationMS   float64  `col:"duration_ms" doc:"Time that the check took."`
	SharedMS     float64  `col:"shared_ms,added" doc:"Time spent on the capture outside any check, as in opening it and decoding screenshots. It is the same on each of its rows."`
}
