// Package result decides whether a run passed. Every command and output takes its ok and its exit code from Decide.
package result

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
