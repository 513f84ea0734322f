package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/result/gate"
)

// Low changes are listed while the list has no more than mostChanges; the others always are.
const mostChanges = 20

// comparison writes the changes, the new findings, what was not judged, the verdict, and how to accept.
func (p *page) comparison(run *result.Run) {
	open := run.OpenChanges()
	listed := 0
	for listed < len(open) && (listed < mostChanges || open[listed].Severity != analyze.Low) {
		p.change(open[listed], run.Views)
		listed++
	}
	if rest := open[listed:]; len(rest) > 0 {
		kinds := map[string]int{}
		for _, c := range rest {
			kinds[string(c.Kind)]++
		}
		p.line("… and %s (%s); --html or --json lists all.", words.Count(len(rest), "more low change"), mostCommon(kinds))
	}
	if len(open) > 0 {
		p.line("")
	}
	if slices.ContainsFunc(run.Findings, func(f result.Entry) bool { return !f.Accepted() }) {
		p.spans(span{bold, "New faults"})
		p.findings(run)
	}
	p.notJudged(run, slices.Concat(
		gapLines("not measured", run.NotMeasured()), gapLines("incomplete", result.FoldGaps(run.Incomplete())), unstableLines(run.Comparison)))
	p.verdict(run)
	p.review(run)
}

func (p *page) change(c result.Change, views []*result.View) {
	about := apart(c.WhereAmong(views))
	if !slices.Contains(strings.Fields(c.Message), c.Selector) {
		about = apart(c.Selector) + about
	}
	p.spans(span{severityColours[c.Severity], fmt.Sprintf("%-6s", c.Severity)}, span{"", " " + c.Message}, span{dim, about})
	cause := c.Declaration()
	facts := strings.Join(slices.DeleteFunc([]string{c.Origin(), c.Note, "[" + c.ID + "]"}, func(fact string) bool { return fact == "" }), "  ")
	if cause != "" {
		facts = apart(facts)
	}
	p.spans(span{"", "       " + cause}, span{dim, facts})
}

// apart sets a text off from the one before it.
func apart(text string) string {
	if text == "" {
		return ""
	}
	return "  " + text
}

func unstableLines(c *result.Comparison) []string {
	const shown = 5
	var lines []string
	for _, text := range c.UnstableParts() {
		lines = append(lines, "unstable: "+text)
	}
	if len(lines) > shown+1 {
		return append(lines[:shown:shown], fmt.Sprintf("unstable: %d more, which --html or --json lists", len(lines)-shown))
	}
	return lines
}

// review says what the baseline and the waivers let pass, and how to accept the rest.
func (p *page) review(run *result.Run) {
	statuses := map[string]int{}
	for _, c := range run.ExcusedChanges() {
		statuses[string(c.Status)+" change"]++
	}
	for _, f := range run.Findings {
		if f.Accepted() {
			statuses[string(f.Status)+" finding"]++
		}
	}
	var passed []string
	for _, noun := range []string{"accepted change", "waived change", "known finding", "waived finding"} {
		if n := statuses[noun]; n > 0 {
			passed = append(passed, words.Count(n, noun))
		}
	}
	if len(passed) > 0 {
		p.line("Not listed: %s.", strings.Join(passed, ", "))
	}
	if len(run.Fixed) > 0 {
		p.line("Gone since BEFORE: %s.", result.CountFaults(result.Group(run.Fixed), "fault"))
	}
	for _, notice := range run.Notices {
		p.line("Note: %s.", notice)
	}
	open := run.OpenChanges()
	if len(open) == 0 || run.Comparison.Stored == nil {
		return
	}
	p.line("To accept a change:  %s", run.Comparison.AcceptCommand(open[0].ID))
	if len(open) > 1 {
		p.line("To accept them all:  %s", run.Comparison.AcceptCommand())
	}
	if run.ComparedWith == "" {
		p.line("Accepted changes pass when compare is given --baseline %s.", gate.DefaultBaseline)
	}
}
