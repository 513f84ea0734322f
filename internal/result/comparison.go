package result

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/labels"
)

// Comparison is how one version of an app differs from another.
type Comparison struct {
	Before, After Side
	// Changes come in order of harm.
	Changes  []Change
	Unstable []compare.Unstable
	// Stored is nil when the comparison is in no run, so that accept cannot find it.
	Stored *Stored
}

// Side is one version in a comparison.
type Side struct {
	// Name is the side as it was given, and Run its run's id; "" for captures that belong to none.
	Name string `json:"name"`
	Run  string `json:"run"`
	// Views holds the page views, by the id of their capture.
	Views map[string]*View `json:"-"`
}

// Stored says how accept reaches a comparison.
type Stored struct {
	// Run is the id of the run that holds it, or with Outside its folder.
	Run     string
	Outside bool
	// Flags are those that accept needs, such as another store.
	Flags []string
}

// Change places a change in a run.
type Change struct {
	compare.Change
	// Status is New, Accepted or Waived, and Note says why.
	Status Status `json:"status"`
	Note   string `json:"note,omitempty"`
}

// Excused reports whether a baseline or a waiver covers the change.
func (c Change) Excused() bool { return c.Status != New }

// Changes is nil for a run that is no comparison.
func (r *Run) Changes() []Change {
	if r.Comparison == nil {
		return nil
	}
	return r.Comparison.Changes
}

// OpenChanges lists the changes that no baseline or waiver covers.
func (r *Run) OpenChanges() []Change {
	return slices.DeleteFunc(slices.Clone(r.Changes()), Change.Excused)
}

// ExcusedChanges lists the others.
func (r *Run) ExcusedChanges() []Change {
	return slices.DeleteFunc(slices.Clone(r.Changes()), func(c Change) bool { return !c.Excused() })
}

// ChangeFails reports whether the change fails the run.
func (r *Run) ChangeFails(c Change) bool { return !c.Excused() && r.FailOn.Fails(c.Severity) }

func (r *Run) failingChanges() (count int) {
	for _, c := range r.Changes() {
		if r.ChangeFails(c) {
			count++
		}
	}
	return count
}

// changed is the verdict's first clause for a comparison.
func (r *Run) changed(faults [][]Entry) string {
	var found []string
	if n := len(r.Changes()); n > 0 {
		found = append(found, words.Count(n, "change"))
	}
	if len(faults) > 0 {
		found = append(found, CountFaults(faults, "new fault"))
	}
	what, views, failing := strings.Join(found, " and "), words.Count(r.Measured(), "page view"), r.failingFaults(faults)+r.failingChanges()
	switch {
	case r.Measured() == 0 && len(r.Changes()) == 0:
		return "nothing could be compared"
	case what == "" && len(r.NotMeasured()) > 0:
		return "the comparison is incomplete: what was compared of " + views + " is alike"
	case what == "":
		return "no change in " + views
	case failing == len(r.Changes())+len(faults):
		return what + " in " + views
	}
	return fmt.Sprintf("%s in %s, %d failing", what, views, failing)
}

// AcceptCommand is the POSIX shell command that accepts the changes with the given ids, or with none all. It is "" if there is no way to.
func (c *Comparison) AcceptCommand(ids ...string) string {
	if c.Stored == nil {
		return ""
	}
	command := []string{"pagereel", "accept"}
	for _, id := range ids {
		command = append(command, "--change", id)
	}
	if len(ids) == 0 {
		command = append(command, "--changes")
	}
	if len(ids) == 0 || c.Stored.Outside {
		command = append(command, c.Stored.Run)
	}
	return shell(append(command, c.Stored.Flags...)...)
}

// FoldGaps says each reason once, since what a way of recording lacks it lacks on every page.
func FoldGaps(gaps []Gap) (folded []Gap) {
	counts := map[string]int{}
	for _, gap := range gaps {
		if counts[gap.Reason]++; counts[gap.Reason] == 1 {
			folded = append(folded, gap)
		}
	}
	for i, gap := range folded {
		if n := counts[gap.Reason]; n > 1 {
			folded[i] = Gap{URL: words.Count(n, "page view"), Reason: gap.Reason}
		}
	}
	return folded
}

// UnstableParts names each thing that is unstable once, however many page views have it.
func (c *Comparison) UnstableParts() []string {
	return distinct(c.Unstable, func(u compare.Unstable) string { return u.Selector + ": " + u.Reason })
}

// The parts of a change that every format words alike. Each is empty where the change lacks it.

// Declaration is the cause's property with both its values.
func (c Change) Declaration() string {
	if c.Cause == nil {
		return ""
	}
	value := func(text string) string { return words.Clip(cmp.Or(text, "(not set)"), 80) }
	return fmt.Sprintf("%s: %s → %s", c.Cause.Property, value(c.Cause.Before), value(c.Cause.After))
}

// Origin says where the declaration is: its file and line, and its element if that is not the one that changed.
func (c Change) Origin() string {
	if c.Cause == nil {
		return ""
	}
	var parts []string
	if c.Cause.Selector != "" && c.Cause.Selector != c.Selector {
		parts = append(parts, "on "+c.Cause.Selector)
	}
	parts = append(parts, c.Cause.Rule, c.Cause.Note)
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// Where folds the places into a few words, such as "/cart and 3 more pages in phone-light, hover".
func (c Change) Where() string { return c.WhereAmong(nil) }

// WhereAmong is Where without what goes without saying: the page if the views are of one, and the profiles if they are all.
func (c Change) WhereAmong(views []*View) string {
	if len(c.Places) == 0 {
		return ""
	}
	pages := distinct(c.Places, func(p compare.Place) string { return labels.PageKey("", p.URL) })
	profiles := distinct(c.Places, func(p compare.Place) string { return p.Profile })
	var parts []string
	if len(pages) > 1 {
		parts = append(parts, pages[0], "and", words.Count(len(pages)-1, "more page"))
	} else if !slices.Equal(pages, distinct(views, func(v *View) string { return v.Page })) {
		parts = append(parts, pages[0])
	}
	switch n := len(profiles); {
	case n == len(distinct(views, func(v *View) string { return v.Profile })):
	case n > 2:
		parts = append(parts, "in", words.Count(n, "profile"))
	default:
		parts = append(parts, "in", strings.Join(profiles, " and "))
	}
	where := strings.Join(parts, " ")
	if slices.ContainsFunc(c.Places, func(p compare.Place) bool { return p.State == "rest" }) {
		return where
	}
	return strings.TrimPrefix(where+", "+c.Places[0].State, ", ")
}

// distinct names the items, in order and without repeats.
func distinct[T any](items []T, name func(T) string) (names []string) {
	seen := map[string]bool{}
	for _, item := range items {
		if text := name(item); !seen[text] {
			names, seen[text] = append(names, text), true
		}
	}
	return names
}
