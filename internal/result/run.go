// Package result holds the one value that scan, compare, walk, diff and replay produce:
// a Run. The gate sorts its findings, Decide gives its exit code, and package report formats it.
package result

import (
	"fmt"
	"net/url"
	"path/filepath"
	"time"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/labels"
)

// Run is what a command saw and found.
type Run struct {
	Command string
	// Name is what a report calls it, and IDs are the stored runs that it was made from.
	Name      string
	IDs       []string
	StartedAt time.Time
	FailOn    FailOn
	// Error is why the command could not do its work.
	Error string

	Views    []*View
	Walks    []*Walk
	Findings []Entry
	// Comparison is set by compare. Views are then those of AFTER, and Findings those that BEFORE lacks.
	Comparison *Comparison
	// Lost lists what should have been measured and has no view: the rest of a run, or pages that a crawl no longer finds.
	Lost []Gap
	// Doubts lists what a whole run may lack, which fails nothing.
	Doubts []Gap
	// LeftOut counts the pages that a crawl found and did not record, by limit.
	LeftOut map[string]int
	// Crawl is set when the run is one whole crawl, which began at its first view.
	Crawl *Crawl

	// Gated is true once a baseline or waivers have sorted the findings.
	Gated bool
	// ComparedWith names the baseline, and Fixed holds its findings that are gone.
	ComparedWith string
	Fixed        []Entry
	// Notices are things to tell the user that fail nothing, such as an expired waiver.
	Notices []string
	// Labels holds what people have said of findings; it may be nil.
	Labels *labels.Set

	brief brief
}

// Crawl is how a crawl was bounded.
type Crawl struct {
	// Scope is equal for crawls with the same limits and patterns.
	Scope string
	// Narrowed is true when a pattern, a depth or a shard kept it from pages, and Full when it reached its most pages.
	Narrowed, Full bool
}

// View is one page in one profile, or one walk.
type View struct {
	// Page is the key that labels.PageKey gives, Target what the user named, and Dir the capture's folder.
	Page, URL, Target, Profile, Dir string
	// Capture is the capture's id; "" when it cannot be read.
	Capture string
	// DarkDesign is true when the page declares or asks for a dark colour scheme.
	DarkDesign bool
	// NotMeasured is why it does not vouch for its page. It may still have findings, from the part that was seen.
	NotMeasured string
	// Gaps names the evidence that is incomplete.
	Gaps     []string
	Statuses []analyze.Status
	// Writes lists what the recorder's own input made the page send, or try to. A walk's are in its graph.
	Writes []safety.Write
	// CutShort is true when the page was left before all of it was read.
	CutShort bool
	// Tried is set for a walk that did not get to all it found: the controls that it did try.
	Tried map[string]bool
}

// File is the page's source file, where the target was a file or folder below the working one.
func (v *View) File() string {
	if isURL(v.Target) || !filepath.IsLocal(v.Target) {
		return ""
	}
	return filepath.Clean(v.Target)
}

// Serves reports whether an address has the page's origin.
func (v *View) Serves(address string) bool {
	page, pageErr := url.Parse(v.URL)
	other, otherErr := url.Parse(address)
	return pageErr == nil && otherErr == nil && page.Host != "" && page.Host == other.Host
}

// FileOf is File for another address of the same site, such as a stylesheet's.
func (v *View) FileOf(address string) string {
	u, err := url.Parse(address)
	if err != nil || v.File() == "" {
		return ""
	}
	if file := filepath.Join(servedRoot(v.Target, v.URL), filepath.FromSlash(u.Path)); filepath.IsLocal(file) {
		return file
	}
	return ""
}

// Gap is a page view and what is missing of it.
type Gap struct {
	URL     string `json:"url"`
	Profile string `json:"profile,omitempty"`
	Reason  string `json:"reason"`
}

// Failure is the run of a command that ended in an error, so that a program
// that asked for a result gets one, and never takes it for clean.
func Failure(command, message string) *Run {
	run := &Run{Command: command, Error: message, Lost: []Gap{{Reason: message}}}
	if command == "compare" {
		run.Comparison = &Comparison{}
	}
	return run
}

// Fails reports whether the finding fails the run.
func (r *Run) Fails(f Entry) bool { return !f.Excused() && r.FailOn.Fails(f.Severity) }

func (r *Run) failing() (count int) {
	for _, f := range r.Findings {
		if r.Fails(f) {
			count++
		}
	}
	return count
}

// Code is the run's exit code.
func (r *Run) Code() Code {
	return Decide(r.failing()+r.failingChanges()+len(r.unmet()), len(r.NotMeasured())+len(r.Totals().Failed()))
}

// unmet lists what fails the run's walks without being a finding.
func (r *Run) unmet() (texts []string) {
	for _, w := range r.Walks {
		texts = append(texts, w.Graph.Unmet()...)
	}
	return texts
}

// Measured counts the views that vouch for their pages.
func (r *Run) Measured() int {
	count := r.brief.views
	for _, view := range r.Views {
		if view.NotMeasured == "" {
			count++
		}
	}
	return count
}

// NotMeasured lists all that the run was asked to see and did not.
func (r *Run) NotMeasured() []Gap {
	gaps := []Gap{}
	for _, view := range r.Views {
		if view.NotMeasured != "" {
			gaps = append(gaps, Gap{view.URL, view.Profile, view.NotMeasured})
		}
	}
	return append(gaps, r.Lost...)
}

// Incomplete lists the evidence that measured views lack.
func (r *Run) Incomplete() []Gap {
	gaps := append([]Gap{}, r.Doubts...)
	for _, view := range r.Views {
		if view.NotMeasured != "" {
			continue
		}
		for _, reason := range view.Gaps {
			gaps = append(gaps, Gap{view.URL, view.Profile, reason})
		}
	}
	return gaps
}

// Writes lists what the recorder's own input made the pages send, or try to.
func (r *Run) Writes() (writes []safety.Write) {
	for _, view := range r.Views {
		for _, write := range view.Writes {
			writes = safety.Tally(writes, write)
		}
	}
	for _, w := range r.Walks {
		writes = append(writes, w.Graph.Coverage.Writes...)
	}
	return writes
}

// Problems lists what fails the run and belongs to no view, such as a lost page.
func (r *Run) Problems() []string {
	texts := r.unmet()
	for _, gap := range r.Lost {
		switch {
		case gap.URL == "":
			texts = append(texts, gap.Reason)
		case gap.Profile == "":
			texts = append(texts, gap.URL+" was not measured: "+gap.Reason)
		default:
			texts = append(texts, fmt.Sprintf("%s (%s) was not measured: %s", gap.URL, gap.Profile, gap.Reason))
		}
	}
	return texts
}

// Troubles lists all that went wrong other than findings.
func (r *Run) Troubles() []string {
	texts := r.Problems()
	for _, view := range r.Views {
		if view.NotMeasured != "" {
			texts = append(texts, fmt.Sprintf("%s (%s) was not measured: %s", view.Page, view.Profile, view.NotMeasured))
		}
		for _, status := range view.Statuses {
			if status.Outcome == analyze.Failed {
				texts = append(texts, fmt.Sprintf("%s failed on %s (%s): %s", status.Check, view.Page, view.Profile, Why(status)))
			}
		}
	}
	return texts
}

// OnlyWalk returns the walk of a run that holds nothing else, or nil.
func (r *Run) OnlyWalk() *Walk {
	if len(r.Walks) != 1 || len(r.Views)+r.brief.views != 1 || len(r.IDs) > 1 {
		return nil
	}
	return r.Walks[0]
}
