package document

import (
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/result"
)

// Scan is what scan, capture and replay print, and any command that ends in an error.
type Scan struct {
	Envelope
	Verdict  string            `json:"verdict"`
	Findings []analyze.Finding `json:"findings"`
	Coverage Coverage          `json:"coverage"`
	Runs     []string          `json:"runs"`
	// Error is why the command could not do its work.
	Error string `json:"error,omitempty"`
	Gate  *Gate  `json:"gate,omitempty"`
}

// Coverage says what a result does not vouch for.
type Coverage struct {
	// Captured counts the page views that were measured.
	Captured    int          `json:"captured"`
	NotMeasured []result.Gap `json:"notMeasured"`
	// Incomplete lists measured page views with evidence cut short.
	Incomplete []result.Gap `json:"incomplete"`
	// Abstained counts, by check, the things that it could not decide.
	// NoEvidence and Failed count the page views on which it did not run.
	Abstained  map[string]int `json:"abstained"`
	NoEvidence map[string]int `json:"noEvidence"`
	Failed     map[string]int `json:"failed"`
	LeftOut    map[string]int `json:"leftOut,omitempty"`
	// Writes lists what the recorder's own input made pages send, or try to.
	Writes []safety.Write `json:"writes,omitempty"`
}

// ScanOf lists a run's findings, whatever made them.
func ScanOf(run *result.Run) Scan {
	totals := run.Totals()
	d := Scan{
		Envelope: EnvelopeOf(run.Command, run.Code()), Verdict: run.Verdict(), Findings: []analyze.Finding{},
		Runs: list(run.IDs), Error: run.Error, Gate: GateOf(run),
		Coverage: Coverage{
			Captured: run.Measured(), NotMeasured: run.NotMeasured(), Incomplete: run.Incomplete(),
			Abstained: totals.Abstained(), NoEvidence: totals.NoEvidence(), Failed: totals.Failed(),
			LeftOut: run.LeftOut, Writes: run.Writes(),
		},
	}
	for _, f := range run.Findings {
		d.Findings = append(d.Findings, f.Finding)
	}
	return d
}
