package cireport

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/labels"
)

// describeChange says all that is known of a change, in plain text.
func describeChange(run *result.Run, c result.Change) string {
	accept := ""
	if !c.Excused() {
		accept = run.Comparison.AcceptCommand(c.ID)
	}
	return factLines(c.Message, [][2]string{
		{"Element", c.Selector}, {"Cause", c.Declaration()}, {"From", c.Origin()}, {"Where", c.Where()}, {"Gate", c.Note}, {"Accept", accept},
	})
}

func changeAlert(run *result.Run, c result.Change) alert {
	file, line := changeSource(run.Comparison, c)
	return alert{
		rule: "change/" + string(c.Kind), summary: compare.Kinds[c.Kind] + ".", text: describeChange(run, c), element: c.Selector, file: file, line: line,
		id: c.ID, severity: c.Severity, url: c.URL, profile: c.Profile, fails: run.ChangeFails(c), isNew: true,
	}
}

// changeSource is the cause's stylesheet and line where that is the site's own, and else the page.
func changeSource(sides *result.Comparison, c result.Change) (file string, line int) {
	before, after := &result.View{}, &result.View{URL: c.URL}
	if len(c.Places) > 0 {
		if view := sides.Before.Views[c.Places[0].Before.Capture]; view != nil {
			before = view
		}
		if view := sides.After.Views[c.Places[0].After.Capture]; view != nil {
			after = view
		}
	}
	page := artifact(after.File(), labels.PageKey("", c.URL))
	if c.Cause == nil || c.Cause.Source == nil {
		return page, 1
	}
	// A declaration that is gone has its address in BEFORE.
	switch sheet := c.Cause.Source; {
	case sheet.File == "":
	case sheet.File == after.URL || sheet.File == before.URL:
		return page, max(1, sheet.Line)
	case after.Serves(sheet.File) || before.Serves(sheet.File):
		return artifact(after.FileOf(sheet.File), labels.PageKey("", sheet.File)), max(1, sheet.Line)
	}
	return page, 1
}

// changeSuite has a case for each change, or one that passes for a whole comparison with none.
func changeSuite(run *result.Run) junitSuite {
	suite := junitSuite{Name: "changes"}
	for _, c := range run.Changes() {
		listed := junitCase{Name: safetext.Terminal(fmt.Sprintf("%s of %s [%s]", c.Kind, c.Selector, c.ID))}
		if run.ChangeFails(c) {
			listed.Failure = &junitMessage{safetext.Terminal(c.Message), describeChange(run, c)}
		} else {
			listed.Output = describeChange(run, c)
		}
		suite.Cases = append(suite.Cases, listed)
	}
	if len(suite.Cases) == 0 && len(run.NotMeasured()) == 0 {
		suite.Cases = []junitCase{{Name: "no change"}}
	}
	return suite
}

// failingChanges writes the changes that fail the run, and how to accept them.
func failingChanges(out *bytes.Buffer, run *result.Run) {
	c := run.Comparison
	if c == nil {
		return
	}
	fmt.Fprintf(out, "\n%s → %s\n", safetext.MarkdownCode(clip(c.Before.Name)), safetext.MarkdownCode(clip(c.After.Name)))
	failing := slices.DeleteFunc(run.OpenChanges(), func(c result.Change) bool { return !run.ChangeFails(c) })
	changeTable(out, "Changes", failing)
	if len(failing) > 0 && c.Stored != nil {
		fmt.Fprintf(out, "\nTo accept a change that is meant, run %s with this run at hand, and commit the baseline.\n", safetext.MarkdownCode(c.AcceptCommand("ID")))
	}
}

func passingChanges(out *bytes.Buffer, run *result.Run) {
	changeTable(out, "Changes that pass", slices.Concat(slices.DeleteFunc(run.OpenChanges(), run.ChangeFails), run.ExcusedChanges()))
}

func changeTable(out *bytes.Buffer, title string, changes []result.Change) {
	var rows []string
	for _, c := range changes {
		severity := string(c.Severity)
		if c.Excused() {
			severity += ", " + string(c.Status)
		}
		what := safetext.Markdown(clip(c.Message))
		if c.Note != "" {
			what += " (" + safetext.Markdown(clip(c.Note)) + ")"
		}
		cells := []string{
			safetext.Markdown(severity), stacked(what, safetext.MarkdownCode(words.Clip(c.Selector, 80))),
			stacked(safetext.MarkdownCode(c.Declaration()), safetext.Markdown(clip(c.Origin()))), safetext.Markdown(clip(c.Where())), safetext.MarkdownCode(c.ID),
		}
		rows = append(rows, "| "+strings.Join(cells, " | ")+" |")
	}
	section(out, title, "| Severity | What | Cause | Where | ID |\n|---|---|---|---|---|\n", rows)
}

// stacked puts two texts in one cell, each on its line.
func stacked(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "<br>" + second
}
