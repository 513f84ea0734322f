package cireport

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/result"
)

// mostRows keeps a summary short enough to read, and to post as a pull request comment.
const mostRows = 25

// Markdown writes a short summary of the run, for a CI job's page or a pull request.
func Markdown(w io.Writer, run *result.Run) error {
	var out bytes.Buffer
	outcome := "failed"
	if run.Code().OK() {
		outcome = "passed"
	}
	fmt.Fprintf(&out, "## pagereel %s\n\n%s\n", outcome, safetext.Markdown(run.Verdict()))

	failingChanges(&out, run)
	failing := "Failing"
	if run.Comparison != nil {
		failing = "New faults"
	}
	faults := result.Group(run.Findings)
	faultTable(&out, failing, slices.DeleteFunc(slices.Clone(faults), func(fault []result.Entry) bool { return !run.Fails(fault[0]) }))
	bullets(&out, "Not measured", run.Troubles())
	bullets(&out, "Notices", run.Notices)
	passingChanges(&out, run)
	faultTable(&out, "Fixed", result.Group(run.Fixed))
	faultTable(&out, "Not failing", slices.DeleteFunc(faults, func(fault []result.Entry) bool { return run.Fails(fault[0]) }))

	var gaps []string
	for _, gap := range result.FoldGaps(run.Incomplete()) {
		gaps = append(gaps, gap.URL+": "+gap.Reason)
	}
	gaps = append(gaps, run.LeftOutNotices()...)
	totals := run.Totals()
	for _, kind := range slices.Sorted(maps.Keys(totals)) {
		if undecided := totals[kind].Gaps(); len(undecided) > 0 {
			gaps = append(gaps, kind+": "+strings.Join(undecided, "; "))
		}
	}
	for _, walk := range run.Walks {
		gaps = append(gaps, walk.Gaps()...)
	}
	if run.Comparison != nil {
		if n := len(run.Comparison.UnstableParts()); n > 0 {
			gaps = append(gaps, words.Count(n, "unstable part")+", which one version does not hold still")
		}
	}
	bullets(&out, "Not judged", gaps)
	_, err := out.WriteTo(w)
	return err
}

func faultTable(out *bytes.Buffer, title string, faults [][]result.Entry) {
	var rows []string
	for _, group := range faults {
		f := group[0]
		where := safetext.MarkdownCode(clip(f.Page)) + " " + safetext.Markdown(f.Profile)
		if len(group) > 1 {
			where += fmt.Sprintf(" and %d more", len(group)-1)
		}
		what := safetext.Markdown(clip(f.Message))
		if f.Note != "" {
			what += " (" + safetext.Markdown(clip(f.Note)) + ")"
		}
		if f.Fix() != "" {
			what += "<br>" + safetext.MarkdownCode(clip(f.Fix()))
		}
		severity := strings.TrimSuffix(string(f.Severity)+", "+string(f.Status), ", ")
		rows = append(rows, fmt.Sprintf("| %s | %s | %s | %s | %s |",
			safetext.Markdown(f.Kind), safetext.Markdown(severity), safetext.MarkdownCode(clip(f.Element())), where, what))
	}
	section(out, title, "| Kind | Severity | Element | Where | What |\n|---|---|---|---|---|\n", rows)
}

func bullets(out *bytes.Buffer, title string, texts []string) {
	var rows []string
	for _, text := range texts {
		rows = append(rows, "- "+safetext.Markdown(clip(text)))
	}
	section(out, title, "", rows)
}

func section(out *bytes.Buffer, title, head string, rows []string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(out, "\n### %s (%d)\n\n%s%s\n", title, len(rows), head, strings.Join(rows[:min(len(rows), mostRows)], "\n"))
	if len(rows) > mostRows {
		fmt.Fprintf(out, "\nAnd %d more; the HTML report shows all.\n", len(rows)-mostRows)
	}
}

func clip(text string) string { return words.Clip(text, 240) }
