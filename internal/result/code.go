package result

import (
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/analyze"
)

// Code is a command's exit code.
type Code int

// The exit codes.
const (
	Clean    Code = 0
	Findings Code = 1
	// NotMeasured is also the code of a command that could not do its work.
	NotMeasured Code = 2
)

// Decide gives the code of a run from two counts: the faults that fail it, and
// the things that it was asked to see and did not. A fault that was seen stands
// whatever else was missed, and a run that missed something is never clean.
func Decide(failing, unseen int) Code {
	switch {
	case failing > 0:
		return Findings
	case unseen > 0:
		return NotMeasured
	}
	return Clean
}

// OK reports whether the run passed.
func (c Code) OK() bool { return c == Clean }

// FailOn is the lowest severity that fails a run: "high", "medium", "low" or Never. Under "" all do.
type FailOn string

// Never lets every finding pass.
const Never FailOn = "never"

// ParseFailOn reads the value of --fail-on.
func ParseFailOn(text string) (FailOn, error) {
	level := FailOn(strings.ToLower(strings.TrimSpace(text)))
	if level != Never && analyze.Severity(level).Rank() == 0 {
		return "", fmt.Errorf("--fail-on %q: want high, medium, low or never", text)
	}
	return level, nil
}

// Fails reports whether a finding of this severity fails the run.
func (f FailOn) Fails(severity analyze.Severity) bool {
	return f != Never && severity.Rank() >= analyze.Severity(f).Rank()
}
