package verdict

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/safetext"
)

// Text prints findings for a person. Whatever came from a page is made inert first.
type Text struct {
	Out    io.Writer
	Colour bool
	// Hidden, when set, leaves out findings, such as those of a baseline.
	Hidden func(analyze.Finding) bool
}

const (
	bold = "1"
	dim  = "2"
)

var severityColours = map[analyze.Severity]string{analyze.High: "1;31", analyze.Medium: "1;33", analyze.Low: "1;36"}

func (t Text) styled(code, text string) string {
	if text = safetext.Terminal(text); !t.Colour {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (t Text) line(format string, args ...any) { _, _ = fmt.Fprintf(t.Out, format+"\n", args...) }

// Print writes the findings page by page, what was not covered, and the verdict.
func (t Text) Print(r *Result, d *Document) {
	for start := 0; start < len(r.Captures); {
		end := start + 1
		for end < len(r.Captures) && r.Captures[end].URL == r.Captures[start].URL {
			end++
		}
		t.page(r.Captures[start:end])
		start = end
	}
	t.coverage(r, d.Coverage)
	code := "1;32"
	if !d.OK {
		code = "1;31"
	}
	t.line("%s", t.styled(code, strings.ToUpper(d.Verdict[:1])+d.Verdict[1:]+"."))
}

// page prints one page's findings, each once for all the profiles that show it.
func (t Text) page(captures []Capture) {
	var findings []analyze.Finding
	profiles := map[string][]string{}
	same := func(f analyze.Finding) string {
		return f.Kind + "\x00" + f.Selector + "\x00" + f.State + "\x00" + f.Message
	}
	for _, c := range captures {
		for _, f := range c.Findings {
			if t.Hidden != nil && t.Hidden(f) {
				continue
			}
			if profiles[same(f)] == nil {
				findings = append(findings, f)
			}
			profiles[same(f)] = append(profiles[same(f)], f.Profile)
		}
	}
	if len(findings) == 0 {
		return
	}
	slices.SortStableFunc(findings, func(a, b analyze.Finding) int {
		return cmp.Or(cmp.Compare(b.Severity.Rank(), a.Severity.Rank()), cmp.Compare(a.Kind, b.Kind))
	})
	t.line("%s\n", t.styled(bold, cmp.Or(captures[0].Target, captures[0].URL)))
	for _, f := range findings {
		t.Finding(f, strings.Join(slices.Compact(profiles[same(f)]), ", "))
	}
}

// Finding prints one finding; where says which profiles or state show it.
func (t Text) Finding(f analyze.Finding, where string) {
	detail := func(label, text string) {
		if text != "" {
			t.line("    %s %s", t.styled(dim, fmt.Sprintf("%-6s", label)), safetext.Terminal(text))
		}
	}
	t.line("  %s %s  %s", t.styled(severityColours[f.Severity], string(f.Severity)), t.styled(bold, f.Kind), t.styled(dim, where))
	t.line("    %s", safetext.Terminal(f.Message))
	place := f.Selector
	if f.Within != "" {
		place = f.Within + " >>> " + place
	}
	if f.Count > 1 {
		place += fmt.Sprintf(" (%d elements)", f.Count)
	}
	detail("where", place)
	if limit := f.Threshold; limit != nil && limit.Setting != "" {
		detail("limit", strings.TrimSpace(fmt.Sprintf("%s=%v", limit.Setting, limit.Value)+" "+parenthesised(limit.Source)))
	}
	if rule := f.Rule; rule != nil {
		detail("rule", rule.Selector+" "+parenthesised(position(rule)))
	}
	if fix := f.Suggestion; fix != nil {
		label := "fix"
		if fix.CSS != "" {
			detail(label, fmt.Sprintf("%s { %s }", fix.Selector, fix.CSS))
			label = ""
		}
		detail(label, fix.Note)
	}
	t.line("")
}

func parenthesised(text string) string {
	if text == "" {
		return ""
	}
	return "(" + text + ")"
}

func position(rule *analyze.SourceRule) string {
	file := rule.File
	if u, err := url.Parse(file); err == nil && u.Path != "" {
		file = u.Path
	}
	if rule.Line > 0 {
		return fmt.Sprintf("%s:%d", file, rule.Line)
	}
	return file
}

func (t Text) coverage(r *Result, c Coverage) {
	var lines []string
	for _, gap := range c.NotMeasured {
		lines = append(lines, strings.TrimSpace("not measured: "+gap.URL+" "+parenthesised(gap.Profile))+": "+gap.Reason)
	}
	for _, gap := range c.Incomplete {
		lines = append(lines, fmt.Sprintf("incomplete: %s (%s): %s", gap.URL, gap.Profile, gap.Reason))
	}
	sums := r.tally()
	for _, check := range slices.Sorted(maps.Keys(c.Failed)) {
		lines = append(lines, fmt.Sprintf("%s failed on %s: %s", check, Count(c.Failed[check], "page view"), sums[check].firstError))
	}
	for _, check := range slices.Sorted(maps.Keys(c.NoEvidence)) {
		lines = append(lines, fmt.Sprintf("%s had no evidence in %s: %s", check, Count(c.NoEvidence[check], "page view"), sums[check].firstError))
	}
	for _, check := range slices.Sorted(maps.Keys(c.Abstained)) {
		lines = append(lines, fmt.Sprintf("%s left %d undecided (%s)", check, c.Abstained[check], mostCommon(sums[check].reasons)))
	}
	for _, write := range c.Writes {
		lines = append(lines, "held back: "+write.String())
	}
	if len(c.LeftOut) > 0 {
		lines = append(lines, "pages found and not recorded: "+mostCommon(c.LeftOut))
	}
	if len(lines) == 0 {
		return
	}
	t.line("%s", t.styled(bold, "Not covered"))
	for _, text := range lines {
		t.line("  %s", safetext.Terminal(text))
	}
	t.line("")
}

func mostCommon(counts map[string]int) string {
	const shown = 4
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
	var parts []string
	for _, name := range names[:min(shown, len(names))] {
		parts = append(parts, fmt.Sprintf("%s %d", name, counts[name]))
	}
	if len(names) > shown {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}
