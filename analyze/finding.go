package analyze

import (
	"time"

	"github.com/pagereel/pagereel/replay"
)

// Severity says how much a fault costs a visitor.
type Severity string

// The severities.
const (
	High   Severity = "high"   // needed content or controls cannot be read, seen or used
	Medium Severity = "medium" // visibly wrong, but usable
	Low    Severity = "low"    // a small visible effect
)

// Rank orders severities: 3 for High, 1 for Low, and 0 for anything else.
func (s Severity) Rank() int {
	switch s {
	case High:
		return 3
	case Medium:
		return 2
	case Low:
		return 1
	}
	return 0
}

// Finding is one fault on one page in one profile, with its like folded in.
type Finding struct {
	// ID does not depend on host, port, generated names, measured values or position among siblings.
	ID       string   `json:"id"`
	Kind     string   `json:"kind"`
	Severity Severity `json:"severity"`
	URL      string   `json:"url"`
	Profile  string   `json:"profile"`
	// Selector is short, and may match more than the faulty elements. Within
	// names the shadow host or frame that it applies in, if any.
	Selector string `json:"selector"`
	Within   string `json:"within,omitempty"`
	// Component names the nearest element, the first faulty one included, with a stable id or test id; "" for none.
	Component string `json:"component"`
	// Elements has a unique selector for each folded element, and Count is their
	// number. " >>> " steps into a shadow tree or frame.
	Elements []string `json:"elements"`
	Count    int      `json:"count"`
	// Target describes the first element, such as `p "Open daily"`.
	Target     string         `json:"target"`
	Message    string         `json:"message"`
	Measured   map[string]any `json:"measured"`
	Threshold  *Threshold     `json:"threshold,omitempty"`
	Suggestion *Suggestion    `json:"suggestion,omitempty"`
	// Basis is what the verdict rests on: "measured", "pixels" or "baseline".
	Basis string `json:"basis"`
	// State is "rest", "hover" or "focus", and Scheme is "light" or "dark".
	State  string      `json:"state"`
	Scheme string      `json:"scheme"`
	Rule   *SourceRule `json:"likelyRule,omitempty"`
	// Capture, Visit and Snapshot say where the fault shows best, and Rect is the
	// first element's box in that snapshot's viewport; nil when it has none.
	Capture  string       `json:"capture"`
	Visit    int32        `json:"visit"`
	Snapshot int32        `json:"snapshot"`
	Rect     *replay.Rect `json:"rect,omitempty"`
}

// Threshold is the limit that a measurement crossed.
type Threshold struct {
	Value  float64 `json:"value"`
	Unit   string  `json:"unit"`
	Source string  `json:"source"`
	// Setting is the name that changes it, such as "text-invisible.ratio".
	Setting string `json:"setting,omitempty"`
}

// Suggestion is what to change: declarations for a selector, advice, or both.
type Suggestion struct {
	Selector string `json:"selector,omitempty"`
	CSS      string `json:"css,omitempty"`
	Note     string `json:"note,omitempty"`
}

// SourceRule is the CSS rule that most likely caused a fault.
type SourceRule struct {
	Selector string `json:"selector"`
	// File is the address of the stylesheet, or of the document that holds it.
	File string `json:"file,omitempty"`
	// Line counts from 1; 0 for a rule with no source text.
	Line int `json:"line,omitempty"`
}

// Outcome is what became of one check on one capture.
type Outcome string

// The outcomes.
const (
	Found      Outcome = "findings"
	Clean      Outcome = "clean"       // everything that the check applies to was judged
	Abstained  Outcome = "abstained"   // no finding, but something could not be judged
	NoEvidence Outcome = "no-evidence" // the capture lacks what the check needs
	Failed     Outcome = "failed"      // the check panicked
)

// Status is the account of one check on one capture.
type Status struct {
	Check   string  `json:"check"`
	Outcome Outcome `json:"status"`
	// Judged and Abstained count elements, or pages for a check of the whole page.
	Judged    int `json:"judged"`
	Abstained int `json:"abstained"`
	// Reasons splits Abstained by reason code.
	Reasons map[string]int `json:"reasons,omitempty"`
	// Error says what failed, or which evidence is missing.
	Error string `json:"error,omitempty"`
}

// Result is the analysis of one capture.
type Result struct {
	// Findings is never nil. The most severe come first.
	Findings []Finding `json:"findings"`
	// Statuses has a row for each check, by name.
	Statuses []Status `json:"statuses"`
	// Durations holds each check's running time, and PixelTime the time spent
	// decoding screenshots, which Durations leaves out. Only these vary between runs.
	Durations map[string]time.Duration `json:"-"`
	PixelTime time.Duration            `json:"-"`
}
