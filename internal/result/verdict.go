package result

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/walk"
)

// Verdict says in one sentence what the run found and what it did not see.
func (r *Run) Verdict() string {
	if r.Error != "" {
		return r.Error
	}
	totals := r.Totals()
	if w := r.OnlyWalk(); w != nil && r.Comparison == nil {
		return strings.Join(w.clauses(r.visualFaults(), len(totals.Failed())), "; ")
	}
	clauses := append(r.unmet(), r.found())
	if n := len(r.NotMeasured()); n > 0 && r.Measured() > 0 {
		clauses = append(clauses, fmt.Sprintf("%d not measured", n))
	}
	if n := r.cutShort(); n > 0 {
		clauses = append(clauses, fmt.Sprintf("%d cut short", n))
	}
	if n := len(totals.Failed()); n > 0 {
		clauses = append(clauses, words.Count(n, "check")+" failed to run")
	}
	if n := len(totals.NoEvidence()); n > 0 {
		clauses = append(clauses, words.Count(n, "check")+" lacked evidence")
	}
	return strings.Join(clauses, "; ")
}

func (r *Run) found() string {
	faults := Group(r.Findings)
	found, views, failing := CountFaults(faults, "fault"), words.Count(r.Measured(), "page view"), r.failingFaults(faults)
	switch {
	case r.Comparison != nil:
		return r.changed(faults)
	case r.Measured() == 0 && len(r.Findings) > 0:
		return found + ", and no page view was measured to its end"
	case r.Measured() == 0:
		return "nothing was measured"
	case r.Command == "capture":
		return "recorded " + views
	case len(r.Findings) == 0:
		return "no findings in " + views
	case failing == len(faults):
		return found + " in " + views
	}
	return fmt.Sprintf("%s in %s, %s failing", found, views, words.Count(failing, "fault"))
}

// cutShort counts the measured views that were left before all of the page was read.
func (r *Run) cutShort() (count int) {
	for _, view := range r.Views {
		if view.CutShort && view.NotMeasured == "" {
			count++
		}
	}
	return count
}

// visualFaults groups the findings of the checks, without those about a walk's controls and states.
func (r *Run) visualFaults() [][]Entry {
	return Group(slices.DeleteFunc(slices.Clone(r.Findings), func(f Entry) bool { return f.Control != nil || f.Change != nil }))
}

func (w *Walk) clauses(visual [][]Entry, failedChecks int) []string {
	clauses, coverage := w.Problems(), &w.Graph.Coverage
	if w.Diff == nil {
		clauses = append(clauses, w.found(visual)...)
	} else {
		clauses = append(clauses, w.regressed(visual)...)
	}
	if held, _ := safety.Lines(coverage.Writes); len(held) > 0 {
		clauses = append(clauses, fmt.Sprintf("%d write(s) held back, so what follows them was not seen", len(held)))
	}
	clauses = append(clauses, "walked "+words.Percent(coverage.Share())+" of the usable controls found")
	if failedChecks > 0 {
		clauses = append(clauses, fmt.Sprintf("%d visual check(s) failed to run", failedChecks))
	}
	return clauses
}

func (w *Walk) found(visual [][]Entry) []string {
	walked := w.Graph.Coverage.EdgesWalked
	controls := fmt.Sprintf("none of %d interaction(s) walked was broken", walked)
	if len(w.Broken) > 0 {
		controls = fmt.Sprintf("of %d interaction(s) walked, %d errored and %d produced no observable effect", walked, w.count(walk.Error), w.count(walk.NoEffect))
	}
	if len(visual) == 0 {
		return []string{controls}
	}
	return []string{controls, CountFaults(visual, "visual fault")}
}

func (w *Walk) regressed(visual [][]Entry) []string {
	d, controls := w.Diff, "no regressions"
	switch count := len(d.Regressions); {
	case count > 1:
		controls = fmt.Sprintf("%d regression(s): %s (and %d more)", count, d.Regressions[0].Summary, count-1)
	case count == 1:
		controls = "1 regression(s): " + d.Regressions[0].Summary
	case w.View.NotMeasured != "":
		controls += " in what could be compared"
	}
	visual = slices.DeleteFunc(visual, func(fault []Entry) bool { return fault[0].Accepted() })
	if len(visual) == 0 {
		return []string{controls}
	}
	found := CountFaults(visual, "new visual fault")
	if first := slices.IndexFunc(visual, func(fault []Entry) bool { return fault[0].Status == Unjudged }); first >= 0 {
		found += fmt.Sprintf(", %d of them information only, since the baseline could have missed them", len(visual)-first)
	}
	return []string{controls, found}
}
