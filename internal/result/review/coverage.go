package review

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Coverage is one check's work over a whole run.
type Coverage struct {
	Kind      string `json:"kind"`
	Findings  int    `json:"findings"`
	Judged    int    `json:"judged"`
	Abstained int    `json:"abstained"`
	// Gaps says what the check could not decide, as "cause (count)".
	Gaps []string `json:"gaps"`
}

// Coverage sums the checks over the views, in order of kind.
func (r *Run) Coverage() []Coverage {
	sums, reasons := map[string]Coverage{}, map[string]map[string]int{}
	for _, view := range r.Views {
		for _, check := range view.Checks {
			sum := sums[check.Kind]
			sum.Judged += check.Judged
			sum.Abstained += check.Abstained
			sums[check.Kind] = sum
			if reasons[check.Kind] == nil {
				reasons[check.Kind] = map[string]int{}
			}
			for reason, n := range check.Reasons {
				reasons[check.Kind][reason] += n
			}
		}
	}
	for _, f := range r.Findings {
		sum := sums[f.Kind]
		sum.Findings++
		sums[f.Kind] = sum
	}
	rows := []Coverage{}
	for _, kind := range slices.Sorted(maps.Keys(sums)) {
		row := sums[kind]
		row.Kind, row.Gaps = kind, Tally(reasons[kind])
		rows = append(rows, row)
	}
	return rows
}

// Tally spells out counts by cause, in order of cause.
func Tally(counts map[string]int) []string {
	texts := []string{}
	for _, cause := range slices.Sorted(maps.Keys(counts)) {
		texts = append(texts, fmt.Sprintf("%s (%d)", cause, counts[cause]))
	}
	return texts
}

// Troubles lists what went wrong other than findings.
func (r *Run) Troubles() []string {
	texts := slices.Clone(r.Problems)
	for _, view := range r.Views {
		if view.NotMeasured != "" {
			texts = append(texts, fmt.Sprintf("%s (%s) was not measured: %s", view.Page, view.Profile, view.NotMeasured))
		}
		for _, check := range view.Checks {
			if check.Status == "failed" {
				texts = append(texts, fmt.Sprintf("%s failed on %s (%s): %s", check.Kind, view.Page, view.Profile, check.Why()))
			}
		}
	}
	return texts
}

// Why says what the check could not judge.
func (c Check) Why() string { return strings.Join(Tally(c.Reasons), ", ") }
