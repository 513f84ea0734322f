package document

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/result"
)

// Compare is what compare prints, also when it ends in an error.
type Compare struct {
	Envelope
	Verdict string      `json:"verdict"`
	Before  result.Side `json:"before"`
	After   result.Side `json:"after"`
	// Changes has the most important first, and so those that are accepted or waived last.
	Changes []result.Change `json:"changes"`
	// Findings holds those that BEFORE lacks.
	Findings []analyze.Finding `json:"findings"`
	Coverage CompareCoverage   `json:"coverage"`
	Notices  []string          `json:"notices"`
	Error    string            `json:"error,omitempty"`
	Gate     *Gate             `json:"gate,omitempty"`
}

// CompareCoverage adds what differs between the sides and is no change. Captured counts the page views that were compared.
type CompareCoverage struct {
	Coverage
	Unstable []compare.Unstable `json:"unstable"`
}

func compareOf(run *result.Run) Compare {
	scan, c := ScanOf(run), run.Comparison
	return Compare{
		Envelope: scan.Envelope, Verdict: scan.Verdict, Before: c.Before, After: c.After,
		Changes: list(slices.Concat(run.OpenChanges(), run.ExcusedChanges())), Findings: scan.Findings,
		Coverage: CompareCoverage{scan.Coverage, list(c.Unstable)}, Notices: list(run.Notices), Error: scan.Error, Gate: scan.Gate,
	}
}
