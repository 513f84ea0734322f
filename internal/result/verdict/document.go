package verdict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/result"
)

// FailOn is the lowest severity that fails a run: "high", "medium", "low" or "never".
type FailOn string

// ParseFailOn reads the value of --fail-on.
func ParseFailOn(text string) (FailOn, error) {
	level := strings.ToLower(strings.TrimSpace(text))
	if level != "never" && analyze.Severity(level).Rank() == 0 {
		return "", fmt.Errorf("--fail-on %q: want high, medium, low or never", text)
	}
	return FailOn(level), nil
}

// Fails reports whether a finding of this severity fails the run.
func (f FailOn) Fails(severity analyze.Severity) bool {
	return f != "never" && severity.Rank() >= analyze.Severity(f).Rank()
}

// Document is what `scan --json` and `replay --json` print.
type Document struct {
	Tool     string            `json:"tool"`
	Version  string            `json:"version"`
	Command  string            `json:"command"`
	OK       bool              `json:"ok"`
	Verdict  string            `json:"verdict"`
	Findings []analyze.Finding `json:"findings"`
	Coverage Coverage          `json:"coverage"`
	Runs     []string          `json:"runs"`
	// Error is why the command could not do its work.
	Error string `json:"error,omitempty"`
	// Gate says how a baseline and waivers sorted the findings, when any were given.
	Gate any `json:"gate,omitempty"`

	// ExitCode is 0 exactly when OK is true.
	ExitCode result.Code `json:"-"`
}

// Coverage says what a result does not vouch for.
type Coverage struct {
	// Captured counts the page views that were measured.
	Captured    int   `json:"captured"`
	NotMeasured []Gap `json:"notMeasured"`
	// Incomplete lists measured page views with evidence cut short.
	Incomplete []Gap `json:"incomplete"`
	// Abstained counts, by check, the things that it could not decide.
	// NoEvidence and Failed count the page views on which it did not run.
	Abstained  map[string]int `json:"abstained"`
	NoEvidence map[string]int `json:"noEvidence"`
	Failed     map[string]int `json:"failed"`
	LeftOut    map[string]int `json:"leftOut,omitempty"`
	// Writes lists what the standard interactions made pages send, all of which was held back.
	Writes []safety.Write `json:"writes,omitempty"`
}

// Gap is a page view and what is missing of it.
type Gap struct {
	URL     string `json:"url"`
	Profile string `json:"profile,omitempty"`
	Reason  string `json:"reason"`
}

// Document judges the result. A finding for which excused returns true is
// listed but does not fail the run; excused may be nil.
func (r *Result) Document(command string, failOn FailOn, excused func(analyze.Finding) bool) *Document {
	d := &Document{
		Tool: "pagereel", Version: version.Number, Command: command,
		Findings: r.Findings(), Coverage: r.coverage(), Runs: append([]string{}, r.Runs...),
	}
	failing := 0
	for _, f := range d.Findings {
		if failOn.Fails(f.Severity) && (excused == nil || !excused(f)) {
			failing++
		}
	}
	d.ExitCode = result.Decide(failing+len(r.Unmet), len(d.Coverage.NotMeasured)+len(d.Coverage.Failed))
	d.OK, d.Verdict = d.ExitCode.OK(), strings.Join(append(slices.Clone(r.Unmet), d.sentence(failing)), "; ")
	return d
}

func (r *Result) coverage() Coverage {
	c := Coverage{
		Captured: r.counted, NotMeasured: []Gap{}, Incomplete: []Gap{}, LeftOut: r.LeftOut,
		Abstained: map[string]int{}, NoEvidence: map[string]int{}, Failed: map[string]int{},
	}
	for _, capture := range r.Captures {
		if capture.NotMeasured != "" {
			c.NotMeasured = append(c.NotMeasured, Gap{cmp.Or(capture.URL, capture.Dir), capture.Profile, capture.NotMeasured})
			continue
		}
		c.Captured++
		for _, write := range capture.Writes {
			c.Writes = safety.Tally(c.Writes, write)
		}
		for _, gap := range capture.Gaps {
			c.Incomplete = append(c.Incomplete, Gap{capture.URL, capture.Profile, gap})
		}
	}
	for check, sum := range r.tally() {
		c.Abstained[check], c.NoEvidence[check], c.Failed[check] = sum.abstained, sum.noEvidence, sum.failed
	}
	for _, counts := range []map[string]int{c.Abstained, c.NoEvidence, c.Failed} {
		maps.DeleteFunc(counts, func(_ string, count int) bool { return count == 0 })
	}
	for _, run := range r.Partial {
		c.NotMeasured = append(c.NotMeasured, Gap{Reason: "the run " + run + " was interrupted before its last page; --resume finishes it"})
	}
	c.NotMeasured = append(c.NotMeasured, r.Unseen...)
	return c
}

func (d *Document) sentence(failing int) string {
	views := Count(d.Coverage.Captured, "page view")
	var parts []string
	switch {
	case d.Coverage.Captured == 0 && len(d.Findings) > 0:
		parts = append(parts, Count(len(d.Findings), "finding")+", and no page view was measured to its end")
	case d.Coverage.Captured == 0:
		parts = append(parts, "nothing was measured")
	case d.Command == "capture":
		parts = append(parts, "recorded "+views)
	case len(d.Findings) == 0:
		parts = append(parts, "no findings in "+views)
	case failing == len(d.Findings):
		parts = append(parts, Count(failing, "finding")+" in "+views)
	default:
		parts = append(parts, fmt.Sprintf("%s in %s, %d failing", Count(len(d.Findings), "finding"), views, failing))
	}
	if n := len(d.Coverage.NotMeasured); n > 0 && d.Coverage.Captured > 0 {
		parts = append(parts, fmt.Sprintf("%d not measured", n))
	}
	if n := len(d.Coverage.Failed); n > 0 {
		parts = append(parts, Count(n, "check")+" failed to run")
	}
	if n := len(d.Coverage.NoEvidence); n > 0 {
		parts = append(parts, Count(n, "check")+" lacked evidence")
	}
	return strings.Join(parts, "; ")
}

// Count writes "1 finding" or "2 findings".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Failure is the document of a command that ended in an error, so that a
// program that asked for JSON gets JSON, and never takes it for clean.
func Failure(command, message string) *Document {
	d := (&Result{Captures: []Capture{{NotMeasured: message}}}).Document(command, "never", nil)
	d.Verdict, d.Error = message, message
	return d
}
