package fix

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/css"
	"github.com/pagereel/pagereel/internal/expect"
)

// effect is what a set of rules is able to change.
type effect struct{ paint, pointer bool }

func effectOf(changes []*change) (e effect) {
	for _, c := range changes {
		for _, d := range css.Declarations(c.declarations) {
			pointer := d.Property == "pointer-events"
			e = effect{e.paint || !pointer, e.pointer || pointer}
		}
	}
	return e
}

// clickKinds are the findings that depend on which element takes a click.
var clickKinds = []string{"click-blocked", "control-covered", "control-unreachable", "dialog-covered", "tap-target-swapped", expect.Kind}

// canCause is false for a finding that such rules can only bring to light.
func (e effect) canCause(f analyze.Finding) bool {
	if f.Kind == "pointer-events-leak" {
		return e.pointer
	}
	return e.paint || slices.Contains(clickKinds, f.Kind)
}
