package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/result"
)

const (
	bold  = "1"
	dim   = "2"
	red   = "1;31"
	green = "1;32"
)

var severityColours = map[analyze.Severity]string{analyze.High: red, analyze.Medium: "1;33", analyze.Low: "1;36"}

// scan writes the findings page by page, what was not judged, and the verdict.
func (p *page) scan(run *result.Run) {
	p.findings(run)
	p.notJudged(run, slices.Concat(gapLines("not measured", run.NotMeasured()), gapLines("incomplete", result.FoldGaps(run.Incomplete()))))
	p.verdict(run)
}

func (p *page) findings(run *result.Run) {
	findings := slices.DeleteFunc(slices.Clone(run.Findings), result.Entry.Accepted)
	for len(findings) > 0 {
		end := 1
		for end < len(findings) && findings[end].View.URL == findings[0].View.URL {
			end++
		}
		p.onePage(findings[:end])
		findings = findings[end:]
	}
}

func (p *page) verdict(run *result.Run) {
	style := red
	if run.Code().OK() {
		style = green
	}
	p.spans(span{style, sentence(run.Verdict())})
}

// onePage writes each finding once for all the profiles that show it.
func (p *page) onePage(findings []result.Entry) {
	same := func(f result.Entry) [4]string { return [4]string{f.Kind, f.Selector, f.State, f.Message} }
	var distinct []result.Entry
	profiles := map[[4]string][]string{}
	for _, f := range findings {
		if profiles[same(f)] == nil {
			distinct = append(distinct, f)
		}
		profiles[same(f)] = append(profiles[same(f)], f.Profile)
	}
	slices.SortStableFunc(distinct, func(a, b result.Entry) int { return cmp.Or(result.WorstFirst(a, b), cmp.Compare(a.Kind, b.Kind)) })
	p.spans(span{bold, cmp.Or(findings[0].View.Target, findings[0].View.URL)})
	p.line("")
	for _, f := range distinct {
		p.finding(f, strings.Join(slices.Compact(profiles[same(f)]), ", "))
	}
}

func (p *page) finding(f result.Entry, profiles string) {
	p.spans(span{"", "  "}, span{severityColours[f.Severity], string(f.Severity)}, span{"", " "}, span{bold, f.Kind}, span{"", "  "}, span{dim, profiles})
	p.line("    %s", f.Message)
	place := f.Selector
	if f.Within != "" {
		place = f.Within + " >>> " + place
	}
	if f.Count > 1 {
		place += fmt.Sprintf(" (%d elements)", f.Count)
	}
	p.detail("where", place)
	if f.Status == result.Unjudged {
		p.detail("note", f.Note)
	}
	if limit := f.Threshold; limit != nil && limit.Setting != "" {
		p.detail("limit", fmt.Sprintf("%s=%v", limit.Setting, limit.Value)+aside(limit.Source))
	}
	if f.Rule != nil {
		p.detail("rule", f.Rule.Selector+aside(f.RulePosition()))
	}
	if fix := f.Fix(); fix != "" {
		p.detail("fix", fix)
		p.detail("", f.Suggestion.Note)
	} else if f.Suggestion != nil {
		p.detail("fix", f.Suggestion.Note)
	}
	p.line("")
}

func (p *page) detail(label, text string) {
	if text != "" {
		p.spans(span{"", "    "}, span{dim, fmt.Sprintf("%-6s", label)}, span{"", " " + text})
	}
}

func aside(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

func gapLines(label string, gaps []result.Gap) (lines []string) {
	for _, gap := range gaps {
		lines = append(lines, strings.TrimSpace(label+": "+gap.URL+aside(gap.Profile))+": "+gap.Reason)
	}
	return lines
}

// notJudged writes the lines, and then what the checks and the recorder left out.
func (p *page) notJudged(run *result.Run, lines []string) {
	lines = append(lines, undecided(run.Totals())...)
	for _, write := range run.Writes() {
		if write.Held {
			lines = append(lines, "held back: "+write.String())
		}
	}
	lines = append(lines, run.LeftOutNotices()...)
	if len(lines) == 0 {
		return
	}
	p.spans(span{bold, "Not judged"})
	for _, text := range lines {
		p.line("  %s", text)
	}
	p.line("")
}

func undecided(totals result.Totals) (lines []string) {
	for _, check := range slices.Sorted(maps.Keys(totals.Failed())) {
		lines = append(lines, fmt.Sprintf("%s failed on %s: %s", check, words.Count(totals[check].Failed, "page view"), totals[check].FirstError))
	}
	for _, check := range slices.Sorted(maps.Keys(totals.NoEvidence())) {
		lines = append(lines, fmt.Sprintf("%s had no evidence in %s: %s", check, words.Count(totals[check].NoEvidence, "page view"), totals[check].FirstError))
	}
	var accounts []string
	checksOf := map[string][]string{}
	for _, check := range slices.Sorted(maps.Keys(totals.Abstained())) {
		account := abstentions(totals[check])
		if checksOf[account] = append(checksOf[account], check); len(checksOf[account]) == 1 {
			accounts = append(accounts, account)
		}
	}
	for _, account := range accounts {
		checks := strings.Join(checksOf[account], ", ")
		if len(checksOf[account]) > 1 {
			checks += " each"
		}
		lines = append(lines, strings.Split(checks+" "+account, "\n")...)
	}
	return lines
}

// abstentions says what a check left undecided, with a further line for each reason if it had several.
func abstentions(total result.Total) string {
	account := fmt.Sprintf("left %d undecided:", total.Abstained)
	if codes := words.CommonestFirst(total.Reasons); len(codes) == 1 {
		return account + " " + result.ReasonSentence(codes[0])
	}
	return strings.Join(append([]string{account}, result.Abstentions(total.Reasons)...), "\n  ")
}

func mostCommon(counts map[string]int) string {
	const shown = 4
	names := words.CommonestFirst(counts)
	var parts []string
	for _, name := range names[:min(shown, len(names))] {
		parts = append(parts, fmt.Sprintf("%s %d", name, counts[name]))
	}
	if len(names) > shown {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}
