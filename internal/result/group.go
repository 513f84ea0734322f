package result

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/words"
)

// urgency orders the statuses. Those that can fail a run are 0.
var urgency = map[Status]int{Unjudged: 1, Known: 2, Waived: 3, Fixed: 4}

// Group folds findings into faults: those of one kind on one element, across pages, profiles and statuses,
// so that a broken footer is one fault, and likewise those that measure one "sharedCause".
// A fault's first finding stands for it, and fails the run if any does. Faults that need attention come first.
func Group(findings []Entry) [][]Entry {
	var groups [][]Entry
	index := map[faultKey]int{}
	for _, f := range findings {
		k := faultOf(f)
		if _, seen := index[k]; !seen {
			index[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], f)
	}
	urgentFirst := func(a, b Entry) int { return cmp.Or(urgency[a.Status]-urgency[b.Status], WorstFirst(a, b)) }
	for _, group := range groups {
		// Among equals, one in the light scheme leads.
		slices.SortStableFunc(group, func(a, b Entry) int {
			return cmp.Or(urgentFirst(a, b), strings.Count(a.Profile, "dark")-strings.Count(b.Profile, "dark"))
		})
	}
	slices.SortStableFunc(groups, func(a, b []Entry) int { return cmp.Or(urgentFirst(a[0], b[0]), len(b)-len(a)) })
	return groups
}

type faultKey struct{ kind, element, description string }

func faultOf(f Entry) faultKey {
	if f.Control != nil || f.Change != nil {
		// The walk has folded its controls and regressions already, and its verdict counts them.
		return faultKey{kind: f.Kind, element: f.ID}
	}
	if cause, shared := f.Measured["sharedCause"].(string); shared {
		return faultKey{kind: f.Kind, description: cause}
	}
	k := faultKey{f.Kind, f.Element(), f.Description()}
	if strings.Contains(k.description, `"`) {
		// Its text identifies the element, whose position may differ from page to page.
		k.element = WithoutPositions(k.element)
	}
	return k
}

// CountFaults writes "2 faults", or "2 faults (5 findings)" where the numbers differ. noun is "fault", or a sort of fault.
func CountFaults(faults [][]Entry, noun string) string {
	findings := 0
	for _, fault := range faults {
		findings += len(fault)
	}
	if findings == len(faults) {
		return words.Count(len(faults), noun)
	}
	return fmt.Sprintf("%s (%s)", words.Count(len(faults), noun), words.Count(findings, "finding"))
}

func (r *Run) failingFaults(faults [][]Entry) (count int) {
	for _, fault := range faults {
		if r.Fails(fault[0]) {
			count++
		}
	}
	return count
}
