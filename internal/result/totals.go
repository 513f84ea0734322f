package result

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/words"
)

// Totals sums the checks' statuses over a run, by kind.
type Totals map[string]Total

// Total is one check's work.
type Total struct {
	// Judged and Abstained count elements. NoEvidence and Failed count the views on which it did not run.
	Judged, Abstained, NoEvidence, Failed int
	// Reasons splits Abstained by cause, and Errors the views by what failed or was missing.
	Reasons, Errors map[string]int
	FirstError      string
}

// Totals sums the statuses of all views.
func (r *Run) Totals() Totals {
	all := Totals{}
	for kind, sum := range r.brief.totals {
		sum.Reasons, sum.Errors = maps.Clone(sum.Reasons), maps.Clone(sum.Errors)
		all[kind] = sum
	}
	for _, view := range r.Views {
		all.add(view.Statuses)
	}
	return all
}

func (t Totals) add(statuses []analyze.Status) {
	for _, s := range statuses {
		sum, known := t[s.Check]
		if !known {
			sum = Total{Reasons: map[string]int{}, Errors: map[string]int{}}
		}
		switch s.Outcome {
		case analyze.NoEvidence:
			sum.NoEvidence++
		case analyze.Failed:
			sum.Failed++
		default:
			sum.Judged += s.Judged
			sum.Abstained += s.Abstained
		}
		for reason, count := range s.Reasons {
			sum.Reasons[reason] += count
		}
		if s.Error != "" {
			sum.Errors[s.Error]++
			sum.FirstError = cmp.Or(sum.FirstError, s.Error)
		}
		t[s.Check] = sum
	}
}

// Abstained counts, by check, the things that it could not decide.
func (t Totals) Abstained() map[string]int { return t.counts(func(s Total) int { return s.Abstained }) }

// NoEvidence counts, by check, the views that lacked what it needs.
func (t Totals) NoEvidence() map[string]int {
	return t.counts(func(s Total) int { return s.NoEvidence })
}

// Failed counts, by check, the views on which it failed to run.
func (t Totals) Failed() map[string]int { return t.counts(func(s Total) int { return s.Failed }) }

func (t Totals) counts(of func(Total) int) map[string]int {
	counts := map[string]int{}
	for kind, sum := range t {
		if count := of(sum); count > 0 {
			counts[kind] = count
		}
	}
	return counts
}

// Gaps says what the check could not decide, as "sentence (count)".
func (t Total) Gaps() []string { return append(words.Tally(t.Errors), Abstentions(t.Reasons)...) }

// Abstentions spells out counts by reason code as "sentence (count)", the commonest first.
func Abstentions(reasons map[string]int) (texts []string) {
	for _, code := range words.CommonestFirst(reasons) {
		texts = append(texts, fmt.Sprintf("%s (%d)", ReasonSentence(code), reasons[code]))
	}
	return texts
}

// Decided reports whether a check reached a verdict on a view, or on some of its elements.
func Decided(s analyze.Status) bool {
	return s.Outcome == analyze.Found || s.Outcome == analyze.Clean || (s.Outcome == analyze.Abstained && s.Judged > 0)
}

// Why says what a check could not judge on a view.
func Why(s analyze.Status) string { return cmp.Or(s.Error, strings.Join(Abstentions(s.Reasons), "; ")) }
