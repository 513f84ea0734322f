// Package document shapes a run as the JSON that --json prints. docs/ shows its keys, so programs rely on them.
package document

import (
	"slices"

	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/result"
)

// Of returns a Compare for a comparison, a Diff or a Walk for a run of one walk, and a Scan for any other.
func Of(run *result.Run) any {
	switch w := run.OnlyWalk(); {
	case run.Comparison != nil:
		return compareOf(run)
	case w == nil:
		return ScanOf(run)
	case w.Diff != nil:
		return diffOf(run, w)
	default:
		return walkOf(run, w)
	}
}

// Envelope is how the JSON of every command starts.
type Envelope struct {
	Tool    string `json:"tool"`
	Version string `json:"version"`
	Command string `json:"command"`
	OK      bool   `json:"ok"`
}

// EnvelopeOf starts the JSON of a command.
func EnvelopeOf(command string, code result.Code) Envelope {
	return Envelope{"pagereel", version.Number, command, code.OK()}
}

// Gate says how a baseline and waivers sorted the findings.
type Gate struct {
	Baseline string   `json:"baseline,omitempty"`
	New      []Listed `json:"new"`
	Known    []Listed `json:"known"`
	Waived   []Listed `json:"waived"`
	Fixed    []Listed `json:"fixed"`
	Notices  []string `json:"notices"`
}

// Listed names a finding.
type Listed struct {
	ID       string `json:"id"`
	Kind     string `json:"kind"`
	Page     string `json:"page"`
	Profile  string `json:"profile"`
	Selector string `json:"selector"`
	URL      string `json:"url,omitempty"`
	Note     string `json:"note,omitempty"`
}

// GateOf is nil for a run with no baseline and no waivers.
func GateOf(run *result.Run) *Gate {
	if !run.Gated {
		return nil
	}
	g := &Gate{run.ComparedWith, []Listed{}, []Listed{}, []Listed{}, []Listed{}, list(run.Notices)}
	lists := map[result.Status]*[]Listed{"": &g.New, result.New: &g.New, result.Known: &g.Known, result.Waived: &g.Waived, result.Fixed: &g.Fixed}
	for _, f := range slices.Concat(run.Findings, run.Fixed) {
		// The gate had no say in an unjudged finding.
		if listed := lists[f.Status]; listed != nil {
			*listed = append(*listed, Listed{f.ID, f.Kind, f.Page, f.Profile, f.Element(), f.URL, f.Note})
		}
	}
	return g
}

// list keeps an empty slice from becoming JSON's null.
func list[T any](items []T) []T { return append([]T{}, items...) }
