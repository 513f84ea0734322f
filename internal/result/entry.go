package result

import (
	"regexp"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

// Entry places a finding in a run.
type Entry struct {
	analyze.Finding
	// View is what was asked for, and Page the key of the page that shows the fault.
	// They differ after a redirect or a step, and in a walk.
	View *View
	Page string
	// Control is set when a walk found a control broken, and Change when the finding takes two walks to see.
	Control *graph.BrokenControl
	Change  *graph.Change
	// Command reproduces the finding against the live page.
	Command string

	Status Status
	// Note says why it has that status.
	Note string
}

// Status is what a baseline or a waiver made of a finding. It is empty where none applied.
type Status string

// The statuses of a finding or a change.
const (
	New    Status = "new"
	Known  Status = "known"
	Waived Status = "waived"
	Fixed  Status = "fixed"
	// Accepted is for a change that the baseline holds.
	Accepted Status = "accepted"
	// Unjudged is for a fault that a diff's baseline, or a comparison's BEFORE, could have missed, so that it may be old.
	Unjudged Status = "unjudged"
)

// Accepted reports whether a baseline or a waiver covers the finding.
func (e Entry) Accepted() bool { return e.Status == Known || e.Status == Waived }

// Excused reports whether the finding passes whatever its severity.
func (e Entry) Excused() bool { return e.Status != "" && e.Status != New }

// Element is how baselines, waivers, labels and reports name the faulty element:
// a control by its name, which outlasts its place, and all else by its selector.
func (e Entry) Element() string {
	if e.Control != nil {
		return e.Target
	}
	return e.Selector
}

// Description tells the element from others that Element would name too.
func (e Entry) Description() string {
	switch {
	case e.Control != nil:
		return e.Selector
	case e.Within != "":
		return e.Target + " inside " + e.Within
	}
	return e.Target
}

var positions = regexp.MustCompile(`:nth-[a-z-]+\(\d+\)`)

// WithoutPositions drops what a selector says of an element's place among its siblings.
func WithoutPositions(selector string) string { return positions.ReplaceAllString(selector, "") }

// WorstFirst orders findings by severity.
func WorstFirst(a, b Entry) int { return b.Severity.Rank() - a.Severity.Rank() }
