package verdict

import (
	"cmp"
	"maps"

	"github.com/pagereel/pagereel/analyze"
)

// tally sums the statuses of measured captures, by check.
type tally map[string]checkTally

type checkTally struct {
	abstained, noEvidence, failed int
	reasons                       map[string]int
	firstError                    string
}

func (t tally) add(c Capture) {
	if c.NotMeasured != "" {
		return
	}
	for _, s := range c.Statuses {
		sum := t[s.Check]
		switch s.Outcome {
		case analyze.NoEvidence:
			sum.noEvidence++
		case analyze.Failed:
			sum.failed++
		default:
			sum.abstained += s.Abstained
		}
		sum.firstError = cmp.Or(sum.firstError, s.Error)
		if sum.reasons == nil {
			sum.reasons = map[string]int{}
		}
		for reason, count := range s.Reasons {
			sum.reasons[reason] += count
		}
		t[s.Check] = sum
	}
}

// AddBriefly adds a capture, and keeps no more of it than Document and Text
// print: its statuses are summed, and one with nothing to report is only counted.
func (r *Result) AddBriefly(c Capture) {
	if r.summed == nil {
		r.summed = tally{}
	}
	r.summed.add(c)
	if len(c.Findings) == 0 && len(c.Gaps) == 0 && len(c.Writes) == 0 && c.NotMeasured == "" && !c.Walk {
		r.counted++
		return
	}
	c.Statuses, c.Durations = nil, nil
	r.Captures = append(r.Captures, c)
}

// tally sums the statuses of all captures, however they were added.
func (r *Result) tally() tally {
	all := tally{}
	for check, sum := range r.summed {
		sum.reasons = maps.Clone(sum.reasons)
		all[check] = sum
	}
	for _, c := range r.Captures {
		all.add(c)
	}
	return all
}
