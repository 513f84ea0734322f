package gate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/result"
)

// AcceptedChange is a change that was meant. ID and Severity decide what it covers; the rest is for whoever reviews the file.
type AcceptedChange struct {
	ID       string           `json:"id"`
	Severity analyze.Severity `json:"severity"`
	Kind     compare.Kind     `json:"kind,omitempty"`
	Selector string           `json:"selector,omitempty"`
	Message  string           `json:"message,omitempty"`
	Cause    string           `json:"cause,omitempty"`
}

func (a *AcceptedChange) tidy() error {
	a.ID, a.Severity = asTyped(a.ID), analyze.Severity(asTyped(string(a.Severity)))
	switch {
	case a.ID == "":
		return errors.New(`needs an "id"`)
	case a.Severity.Rank() == 0:
		return fmt.Errorf(`needs a "severity" of high, medium or low, not %q`, a.Severity)
	}
	return nil
}

// excuse marks what the baseline holds of a comparison's changes and findings.
// The run has only the findings that BEFORE lacks, so one that is absent is not fixed.
func (b *Baseline) excuse(run *result.Run, name string) {
	run.ComparedWith = name
	accepted := map[string]analyze.Severity{}
	for _, change := range b.Changes {
		accepted[change.ID] = change.Severity
	}
	for i := range run.Comparison.Changes {
		c := &run.Comparison.Changes[i]
		if was, known := accepted[c.ID]; known && c.Severity.Rank() > was.Rank() {
			c.Note = fmt.Sprintf("now %s; it was accepted as %s", c.Severity, was)
		} else if known {
			c.Status = result.Accepted
		}
	}
	for i, debt := range pair(b.Findings, run).matched {
		f := &run.Findings[i]
		if status, note := debt.covers(*f, "the baseline"); status == result.Known || f.Status == result.New {
			f.Status, f.Note = status, note
		}
	}
}

// AcceptChanges adds changes to the baseline at path. With replace they are all the changes that it keeps. Its findings stay.
func AcceptChanges(path string, changes []result.Change, replace bool) (Accepted, error) {
	baseline, err := readOrStart(path)
	if err != nil {
		return Accepted{}, err
	}
	left := map[string]AcceptedChange{}
	for _, change := range baseline.Changes {
		left[change.ID] = change
	}
	var done Accepted
	baseline.Changes = nil
	for _, c := range changes {
		was, known := left[c.ID]
		delete(left, c.ID)
		if !known || c.Severity.Rank() > was.Severity.Rank() {
			was = AcceptedChange{c.ID, c.Severity, c.Kind, c.Selector, c.Message, c.Declaration()}
			done.Added++
		}
		baseline.Changes = append(baseline.Changes, was)
	}
	for _, change := range left {
		if replace {
			done.Removed++
		} else {
			baseline.Changes = append(baseline.Changes, change)
			done.Kept++
		}
	}
	done.Total = len(baseline.Changes)
	slices.SortFunc(baseline.Changes, func(a, b AcceptedChange) int {
		return cmp.Or(cmp.Compare(a.Selector, b.Selector), cmp.Compare(a.ID, b.ID))
	})
	return done, baseline.write(path)
}
