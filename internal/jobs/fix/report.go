package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/result"
)

// What became of a change.
const (
	Fixed    = "fixed"
	Rejected = "rejected"
	NotTried = "not-tried"
)

// Report is the outcome of a search, and what `fix --json` prints.
type Report struct {
	document.Envelope
	Verdict string `json:"verdict"`
	// Run holds the captures of the pages as they are.
	Run        string   `json:"run"`
	Changes    []Change `json:"changes"`
	Stylesheet string   `json:"stylesheet"`
	// Findings are those that remain with the stylesheet.
	Findings    []analyze.Finding `json:"findings"`
	NotMeasured []result.Gap      `json:"notMeasured"`
	// Trials counts the page views that were recorded with rules added.
	Trials int `json:"trials"`
}

// Change is one suggestion and what became of it.
type Change struct {
	Kind   string `json:"kind"`
	Status string `json:"status"`
	CSS    string `json:"css,omitempty"`
	// Stopgap says what a kept rule puts at risk, when it only masks a fault of the page's code.
	Stopgap string            `json:"stopgap,omitempty"`
	Before  []analyze.Finding `json:"before"`
	// After is what was measured with the rule, or why it was not kept.
	After string `json:"after"`
}

func (s *search) describe(report *Report, changes []*change) {
	report.Stylesheet, report.Trials, report.Findings = stylesheet(s.kept), s.captures, []analyze.Finding{}
	final := map[*view]*survey{}
	for _, v := range s.views {
		if final[v] = v.tried[v.reaching(s.kept)]; final[v] == nil {
			final[v] = v.first
		}
		// The captures of trials are not kept, so a remaining finding is given as it was first seen.
		for _, f := range v.first.Findings {
			if final[v].has(f.ID) ||
				!slices.ContainsFunc(s.kept, func(c *change) bool {
					return slices.ContainsFunc(c.faults, func(own fault) bool { return own.view == v && own.ID == f.ID })
				}) {
				report.Findings = append(report.Findings, f)
			}
		}
	}
	for _, c := range changes {
		first := c.faults[0]
		out := Change{Kind: first.Kind, Status: NotTried, After: c.rejected}
		for _, f := range c.faults {
			out.Before = append(out.Before, f.Finding)
		}
		if c.selector != "" {
			out.Status, out.CSS = Rejected, c.String()
		}
		if c.rejected == "" {
			out.Status, out.Stopgap, out.After = Fixed, stopgaps[first.Kind], "the finding is gone, and nothing new appears"
			if text, measured := first.weakestText(final[first.view]); measured && first.Kind == textInvisible {
				out.After = fmt.Sprintf("the contrast is %.2f:1, and nothing new appears", text.ratio)
			}
		}
		report.Changes = append(report.Changes, out)
	}
}

// Conclude gives the report its verdict, and returns the exit code.
func (r *Report) Conclude(failOn result.FailOn) result.Code {
	total, failing := 0, 0
	for _, c := range r.Changes {
		total += len(c.Before)
	}
	r.Verdict = fmt.Sprintf("fixed %d of %s", total-len(r.Findings), words.Count(total, "finding"))
	if total == 0 {
		r.Verdict = "no findings to fix"
	}
	if len(r.NotMeasured) > 0 {
		r.Verdict = fmt.Sprintf("%s; %d not measured", r.Verdict, len(r.NotMeasured))
	}
	for _, f := range r.Findings {
		if failOn.Fails(f.Severity) {
			failing++
		}
	}
	code := result.Decide(failing, len(r.NotMeasured))
	r.Envelope = document.EnvelopeOf("fix", code)
	return code
}

// details lists what is said of a change, as labels and texts.
func (c Change) details() [][2]string {
	var where []string
	for _, f := range c.Before {
		where = append(where, f.Profile)
	}
	first := c.Before[0]
	details := [][2]string{
		{"where", fmt.Sprintf("%s on %s (%s)", first.Selector, first.URL, strings.Join(slices.Compact(slices.Sorted(slices.Values(where))), ", "))},
		{"before", first.Message},
		{map[string]string{Fixed: "after", Rejected: "why", NotTried: "why"}[c.Status], c.After},
	}
	if c.Stopgap != "" {
		details = append(details, [2]string{"stopgap", c.Stopgap})
	}
	if first.Suggestion != nil && first.Suggestion.Note != "" {
		details = append(details, [2]string{"advice", first.Suggestion.Note})
	}
	return details
}

// Text is the report for a terminal.
func (r *Report) Text() string {
	var out strings.Builder
	for _, c := range r.Changes {
		fmt.Fprintf(&out, "%s %s\n", c.Status, c.Kind)
		for _, detail := range c.details() {
			fmt.Fprintf(&out, "  %-7s %s\n", detail[0], safetext.Terminal(detail[1]))
		}
		out.WriteString("\n")
	}
	for _, gap := range r.NotMeasured {
		out.WriteString(safetext.Terminal(fmt.Sprintf("not measured: %s (%s): %s", gap.URL, gap.Profile, gap.Reason)) + "\n")
	}
	return out.String() + strings.ToUpper(r.Verdict[:1]) + r.Verdict[1:] + ".\n"
}

func (r *Report) markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "\n# Before and after\n\npagereel %s, with %s recorded again.\n", r.Verdict, words.Count(r.Trials, "page view"))
	for _, c := range r.Changes {
		fmt.Fprintf(&out, "\n## %s: %s\n\n", c.Kind, c.Status)
		for _, detail := range c.details() {
			fmt.Fprintf(&out, "- **%s:** %s\n", detail[0], safetext.Markdown(detail[1]))
		}
		if c.CSS != "" {
			// Unlike a fence, an indented block cannot be closed from within.
			out.WriteString("\nThe rule:\n\n    " + strings.ReplaceAll(c.CSS, "\n", "\n    ") + "\n")
		}
	}
	for _, gap := range r.NotMeasured {
		fmt.Fprintf(&out, "\nNot measured: %s\n", safetext.Markdown(fmt.Sprintf("%s (%s): %s", gap.URL, gap.Profile, gap.Reason)))
	}
	return out.String()
}
