package store

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/format"
)

// Summary is a run in brief.
type Summary struct {
	*Run
	Captures int `json:"captures"`
	Analyses int `json:"analyses"`
	// Target is the first page.
	Target string `json:"target"`
}

// Summaries describes every run, oldest first. The error names those that could not be read.
func (s Store) Summaries() ([]Summary, error) {
	runs, err := s.Runs()
	summaries := make([]Summary, len(runs))
	for i, run := range runs {
		captures, _ := run.Captures()
		analyses, _ := run.list("analyses")
		summaries[i] = Summary{Run: run, Captures: len(captures), Analyses: len(analyses)}
		if len(captures) > 0 {
			if first, err := format.Open(captures[0]); err == nil {
				summaries[i].Target = first.Manifest.Target
			}
		}
	}
	return summaries, err
}

// PrintSummaries writes a table of runs.
func PrintSummaries(w io.Writer, summaries []Summary) error {
	if len(summaries) == 0 {
		_, err := fmt.Fprintln(w, "The store has no runs.")
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "RUN\tKIND\tCAPTURES\tANALYSES\tSTATE\tFIRST TARGET\tTAGS")
	for _, s := range summaries {
		var tags []string
		for _, name := range slices.Sorted(maps.Keys(s.Tags)) {
			tags = append(tags, name+"="+s.Tags[name])
		}
		state := map[bool]string{true: "complete", false: "partial"}[s.Complete]
		_, _ = fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%s\t%s\t%s\n",
			safetext.Terminal(s.ID), safetext.Terminal(s.Kind), s.Captures, s.Analyses, state, safetext.Terminal(s.Target), safetext.Terminal(strings.Join(tags, " ")))
	}
	return table.Flush()
}
