package review

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/extrachecks/expect"
	"github.com/pagereel/pagereel/internal/extrachecks/widths"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/result/verdict"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/labels"
)

// Summaries says in a line what each kind of finding means.
func Summaries() map[string]string {
	summaries := map[string]string{
		walk.NoEffect: "A control does nothing when it is used.",
		walk.Error:    "Using a control causes an exception or a failed request.",
		expect.Kind:   "An element no longer is as it was in earlier runs.",
	}
	for _, check := range append(checks.All(), widths.CutOff) {
		summaries[check.Name] = check.Summary
	}
	return summaries
}

// Collect gathers analyzed captures, which were judged under config, into a
// run, and adds to the result what their walks found. Conclude gives it its
// verdict, once any baseline and waivers have had their say.
func Collect(result *verdict.Result, config analyze.Config, failOn verdict.FailOn) *Run {
	run := &Run{ID: strings.Join(result.Runs, ", "), Version: version.Number, FailOn: string(failOn), Summaries: Summaries(), result: result}
	if result.Crawl != "" {
		run.Crawl = &Crawl{Scope: result.Crawl, Narrowed: result.Crawl != verdict.WholeSite, Full: result.LeftOut["max-pages"] > 0}
	}
	sources := sourceNames{}
	for i, capture := range result.Captures {
		c := collector{Capture: capture, config: config, source: sources.of(capture)}
		reader, err := format.Open(capture.Dir)
		if err != nil {
			// The analysis met the same error, and has it as the capture's NotMeasured.
			run.Views = append(run.Views, View{Page: capture.Dir, NotMeasured: cmp.Or(capture.NotMeasured, err.Error())})
			continue
		}
		c.manifest = reader.Manifest
		if run.StartedAt.IsZero() {
			run.ID, run.StartedAt = cmp.Or(run.ID, capture.ID), c.manifest.StartedAt
		}
		run.Views = append(run.Views, c.view())
		if capture.Walk {
			if err := c.addWalk(run, reader, &result.Captures[i]); err != nil {
				why := cmp.Or(capture.NotMeasured, err.Error())
				result.Captures[i].NotMeasured, run.Views[len(run.Views)-1].NotMeasured = why, why
			}
			continue
		}
		for _, f := range capture.Findings {
			run.Findings = append(run.Findings, c.finding(f, c.manifest.Options.Steps))
		}
	}
	if len(result.LeftOut) > 0 {
		run.LeftOut = "pages found and not recorded: " + strings.Join(Tally(result.LeftOut), ", ")
	}
	for _, id := range result.Partial {
		run.Problems = append(run.Problems, "the run "+id+" was interrupted before its last page")
	}
	return run
}

// AddUnseen fails the run for a page that it should have measured and holds no capture of.
func (r *Run) AddUnseen(page, why string) {
	r.Problems = append(r.Problems, page+" was not measured: "+why)
	if r.result != nil {
		r.result.Unseen = append(r.result.Unseen, verdict.Gap{URL: page, Reason: why})
	}
}

// Excused reports, for the findings of the result that the run was collected
// from, whether a baseline or a waiver covers them.
func (r *Run) Excused() func(analyze.Finding) bool {
	excused := map[[2]string]bool{}
	for _, f := range r.Findings {
		excused[[2]string{f.capture, f.ID}] = f.Status == Known || f.Status == Waived
	}
	return func(f analyze.Finding) bool { return excused[[2]string{f.Capture, f.ID}] }
}

// Conclude sets OK and Verdict, and returns the document that scan and replay print.
func (r *Run) Conclude(command string) *verdict.Document {
	document := r.result.Document(command, verdict.FailOn(r.FailOn), r.Excused())
	r.OK, r.Writes = document.OK, slices.Clone(document.Coverage.Writes)
	var sentences []string
	for _, w := range r.Walks {
		sentences, r.Writes = append(sentences, w.sentence), append(r.Writes, w.Verdict.Coverage.Writes...)
	}
	if len(r.Walks) < len(r.Views) || len(sentences) == 0 {
		sentences = append(sentences, document.Verdict)
	}
	r.Verdict = strings.Join(sentences, "; ")
	return document
}

// sourceNames holds the corpus source of each capture of a bench run, by the run's folder.
type sourceNames map[string]map[string]ledger.Subject

func (s sourceNames) of(capture verdict.Capture) string {
	dir := filepath.Join(capture.Dir, "..", "..")
	if s[dir] == nil {
		// A run without a readable ledger has no sources.
		record, _ := ledger.Read(dir)
		s[dir] = record.ByCapture()
	}
	return s[dir][capture.ID].Source
}

type collector struct {
	verdict.Capture
	manifest format.Manifest
	config   analyze.Config
	source   string
}

func (c collector) page(address string) string { return labels.PageKey(c.source, address) }

func (c collector) view() View {
	view := View{Page: c.page(c.URL), Profile: c.Profile, NotMeasured: c.NotMeasured, Gaps: c.Gaps}
	view.CutShort = c.manifest.Evidence[format.EvidenceActions] == format.Truncated
	if c.NotMeasured != "" {
		return view
	}
	for _, s := range c.Statuses {
		check := Check{Kind: s.Check, Status: string(s.Outcome), Judged: s.Judged, Abstained: s.Abstained, Reasons: s.Reasons}
		if s.Error != "" {
			check.Reasons = map[string]int{s.Error: 1}
		}
		view.Checks = append(view.Checks, check)
	}
	return view
}

func (c collector) finding(f analyze.Finding, steps json.RawMessage) Finding {
	caption := c.page(f.URL) + " on " + f.Profile
	if f.State != "rest" {
		caption += ", on " + f.State
	}
	out := Finding{
		ID: f.ID, Kind: f.Kind, Severity: string(f.Severity), View: c.page(c.URL), Page: c.page(f.URL), URL: f.URL, Profile: f.Profile,
		Selector: f.Selector, Target: f.Target, Elements: f.Count, Message: f.Message, Command: c.scanCommand(f.Kind, steps),
		Shots: []Shot{{Capture: c.Dir, Snapshot: f.Snapshot, Rect: f.Rect, Caption: caption}}, capture: f.Capture,
	}
	if f.Within != "" {
		out.Target += " inside " + f.Within
	}
	if !isURL(c.Target) && filepath.IsLocal(c.Target) {
		out.File = filepath.Clean(c.Target)
	}
	for _, name := range slices.Sorted(maps.Keys(f.Measured)) {
		out.Measured = append(out.Measured, Clip(fmt.Sprintf("%s: %v", name, f.Measured[name]), 200))
	}
	if t := f.Threshold; t != nil {
		out.Threshold = threshold(t)
	}
	if rule := f.Rule; rule != nil {
		out.Rule = rule.Selector + position(rule)
	}
	if s := f.Suggestion; s != nil {
		if out.Advice = s.Note; s.CSS != "" {
			out.Fix = fmt.Sprintf("%s { %s }", s.Selector, s.CSS)
		}
	}
	return out
}

func threshold(t *analyze.Threshold) string {
	text := fmt.Sprint(t.Value, " ", t.Unit)
	if strings.HasPrefix(t.Unit, ":") || t.Unit == "%" {
		text = fmt.Sprint(t.Value, t.Unit)
	}
	if about := strings.Trim(t.Setting+"; "+t.Source, "; "); about != "" {
		text = strings.TrimSpace(text) + " (" + about + ")"
	}
	return strings.TrimSpace(text)
}

func position(rule *analyze.SourceRule) string {
	file := rule.File
	if u, err := url.Parse(file); err == nil && u.Path != "" {
		file = u.Path
	}
	if rule.Line > 0 {
		file += fmt.Sprint(":", rule.Line)
	}
	if file == "" {
		return ""
	}
	return " in " + file
}

func isURL(target string) bool { return strings.Contains(target, "://") }
