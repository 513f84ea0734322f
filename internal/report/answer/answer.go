// Package answer cuts a run down to what a coding agent acts on. It goes into a model's context, so each part has a limit.
package answer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/result"
)

// Flag is the hidden flag by which the MCP server has a command print a Reply.
const Flag = "mcp-answer"

// Reply is an answer, or why there is none.
type Reply struct {
	Answer
	Error string `json:"error,omitempty"`
}

// Answer is the result of a tool call.
type Answer struct {
	OK             bool     `json:"ok"`
	Verdict        string   `json:"verdict"`
	Run            string   `json:"run,omitempty"`
	Changes        []Change `json:"changes,omitempty" jsonschema:"what compare found, the most harmful first"`
	OmittedChanges int      `json:"omittedChanges,omitempty" jsonschema:"changes beyond the limit, or the size of an answer"`
	Faults         []Fault  `json:"faults,omitempty"`
	Omitted        int      `json:"omittedFaults,omitempty" jsonschema:"faults beyond the limit, or the size of an answer"`
	// NotCovered keeps a clean answer from claiming more than was judged.
	NotCovered []string `json:"notCovered,omitempty" jsonschema:"what this result says nothing about"`
	Notices    []string `json:"notices,omitempty"`
}

// Fault is a group of findings.
type Fault struct {
	ID       string   `json:"id,omitempty" jsonschema:"what picture takes"`
	Kind     string   `json:"kind"`
	Severity string   `json:"severity,omitempty"`
	Element  string   `json:"element,omitempty"`
	Message  string   `json:"message"`
	Fix      string   `json:"fix,omitempty"`
	Where    []string `json:"where,omitempty"`
}

// Change is one cause of a difference between two versions.
type Change struct {
	ID       string `json:"id"`
	Kind     string `json:"kind"`
	Severity string `json:"severity"`
	Element  string `json:"element"`
	Message  string `json:"message"`
	Cause    string `json:"cause,omitempty" jsonschema:"the declaration, before and after"`
	From     string `json:"from,omitempty" jsonschema:"the declaration's element, file and line"`
	Where    string `json:"where"`
}

// Of lists all of a run's changes and faults that no baseline or waiver covers.
func Of(run *result.Run) Reply {
	var problems []string
	for _, w := range run.Walks {
		problems = append(problems, w.Problems()...)
	}
	return Reply{Error: run.Error, Answer: Answer{
		OK: run.Code().OK(), Verdict: words.Clip(run.Verdict(), MaxErrorRunes), Run: Clip(strings.Join(run.IDs, " ")),
		Changes: changes(run), Faults: faults(run), NotCovered: notCovered(run), Notices: First(5, slices.Concat(problems, run.Notices)),
	}}
}

// Cut keeps the first changes and faults, each up to limit and to the size of a list.
func (a Answer) Cut(limit int) Answer {
	a.Changes, a.OmittedChanges = cut(a.Changes, limit)
	a.Faults, a.Omitted = cut(a.Faults, limit)
	return a
}

func cut[T any](items []T, limit int) (kept []T, omitted int) {
	kept = Fitting(items[:min(limit, len(items))])
	return kept, len(items) - len(kept)
}

func changes(run *result.Run) (changes []Change) {
	for _, c := range run.OpenChanges() {
		changes = append(changes, Change{c.ID, string(c.Kind), string(c.Severity), Clip(c.Selector), Clip(c.Message), Clip(c.Declaration()), Clip(c.Origin()), Clip(c.Where())})
	}
	return changes
}

func faults(run *result.Run) (faults []Fault) {
	var visual []result.Entry
	for _, f := range run.Findings {
		switch change, control := f.Change, f.Control; {
		case f.Accepted():
		case change != nil:
			faults = append(faults, Fault{Kind: cmp.Or(change.Outcome, change.Kind), Message: Clip(strings.TrimSuffix(change.Summary+": "+change.Detail, ": "))})
		case control != nil:
			faults = append(faults, Fault{Kind: f.Kind, Element: Clip(f.Element()), Message: Clip(control.Outcome.Note), Where: []string{Clip(control.Route())}})
		default:
			visual = append(visual, f)
		}
	}
	for _, group := range result.Group(visual) {
		var where []string
		for _, f := range group {
			where = append(where, f.URL+" "+f.Profile)
		}
		f := group[0]
		fix := strings.TrimSpace(f.Fix() + " " + f.Advice())
		faults = append(faults, Fault{f.ID, f.Kind, string(f.Severity), Clip(f.Selector), Clip(f.Message), Clip(fix), First(4, where)})
	}
	return faults
}

type gaps []string

func (g *gaps) add(what string, items ...string) {
	if text := strings.Join(items, ", "); text != "" {
		*g = append(*g, Clip(what+": "+text))
	}
}

func notCovered(run *result.Run) []string {
	var pages []string
	for _, gap := range run.NotMeasured() {
		pages = append(pages, fmt.Sprintf("%s was not measured: %s", gap.URL, gap.Reason))
	}
	for _, gap := range result.FoldGaps(run.Incomplete()) {
		pages = append(pages, fmt.Sprintf("%s is incomplete: %s", gap.URL, gap.Reason))
	}
	var held []string
	for _, write := range run.Writes() {
		if write.Held {
			held = append(held, write.Method+" "+write.URL)
		}
	}
	list, totals := gaps(First(5, pages)), run.Totals()
	list.add("checks that failed", words.Tally(totals.Failed())...)
	list = append(list, run.LeftOutNotices()...)
	list.add("no evidence", words.Tally(totals.NoEvidence())...)
	list.add("undecided", words.Tally(totals.Abstained())...)
	list.add("what follows the writes that were held back", held...)
	if run.Comparison != nil {
		list.add("unstable", run.Comparison.UnstableParts()...)
	}
	if w := run.OnlyWalk(); w != nil {
		list.addWalk(w)
	}
	return list
}

func (g *gaps) addWalk(w *result.Walk) {
	for _, gap := range w.Gaps() {
		*g = append(*g, Clip(gap))
	}
	coverage := &w.Graph.Coverage
	g.add("routes not reached", coverage.UnreachedRoutes...)
	g.add("fields not used", coverage.UnusedFields...)
}
