package result

import (
	"fmt"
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
		return strings.Join(w.clauses(len(totals.Failed())), "; ")
	}
	clauses := append(r.unmet(), r.found())
	if n := len(r.NotMeasured()); n > 0 && r.Measured() > 0 {
		clauses = append(clauses, fmt.Sprintf("%d not measured", n))
	}
	if n := len(totals.Failed()); n > 0 {
		clauses = append(clauses, words.Count(n, "check")+" failed to run")
	}
	if n := len(totals.NoEvidence()); n > 0 {
		clauses = append(clauses, words.Count(n, "check")+" lacked evidence")
	}
	return strings.Join(clauses, "; ")
}

// LeftOutNotice says how many pages a crawl found and did not record; "" for none.
func (r *Run) LeftOutNotice() string {
	if len(r.LeftOut) == 0 {
		return ""
	}
	return "pages found and not recorded: " + strings.Join(words.Tally(r.LeftOut), ", ")
}

func (r *Run) found() string {
	findings, views := words.Count(len(r.Findings), "finding"), words.Count(r.Measured(), "page view")
	switch {
	case r.Comparison != nil:
		return r.changed()
	case r.Measured() == 0 && len(r.Findings) > 0:
		return findings + ", and no page view was measured to its end"
	case r.Measured() == 0:
		return "nothing was measured"
	case r.Command == "capture":
		return "recorded " + views
	case len(r.Findings) == 0:
		return "no findings in " + views
	case r.failing() == len(r.Findings):
		return findings + " in " + views
	}
	return fmt.Sprintf("%s in %s, %d failing", findings, views, r.failing())
}

func (w *Walk) clauses(failedChecks int) []string {
	clauses, coverage := w.Problems(), &w.Graph.Coverage
	if w.Diff == nil {
		clauses = append(clauses, w.found()...)
	} else {
		clauses = append(clauses, w.regressed()...)
	}
	if held, _ := safety.Lines(coverage.Writes); len(held) > 0 {
		clauses = append(clauses, fmt.Sprintf("%d write(s) held back, so what follows them was not seen", len(held)))
	}
	clauses = append(clauses, "covered "+words.Percent(coverage.Share())+" of the usable controls found")
	if failedChecks > 0 {
		clauses = append(clauses, fmt.Sprintf("%d visual check(s) failed to run", failedChecks))
	}
	return clauses
}

func (w *Walk) found() []string {
	walked := w.Graph.Coverage.EdgesWalked
	controls := fmt.Sprintf("none of %d interaction(s) walked was broken", walked)
	if len(w.Broken) > 0 {
		controls = fmt.Sprintf("of %d interaction(s) walked, %d errored and %d produced no observable effect", walked, w.count(walk.Error), w.count(walk.NoEffect))
	}
	if len(w.Graph.Visual) == 0 {
		return []string{controls}
	}
	return []string{controls, fmt.Sprintf("%d visual finding(s)", len(w.Graph.Visual))}
}

func (w *Walk) regressed() []string {
	d, controls := w.Diff, "no regressions"
	switch count := len(d.Regressions); {
	case count > 1:
		controls = fmt.Sprintf("%d regression(s): %s (and %d more)", count, d.Regressions[0].Summary, count-1)
	case count == 1:
		controls = "1 regression(s): " + d.Regressions[0].Summary
	case w.View.NotMeasured != "":
		controls += " in what could be compared"
	}
	if len(d.Visual) == 0 {
		return []string{controls}
	}
	visual := fmt.Sprintf("%d new visual finding(s)", len(d.Visual))
	if len(d.Unjudged) > 0 {
		visual += fmt.Sprintf(", of which %d are information only, since the baseline could have missed them", len(d.Unjudged))
	}
	return []string{controls, visual}
}
