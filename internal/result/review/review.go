// Package review holds a judged run in the one shape that the gate and the
// reports work on, whether it was a scan or a walk.
package review

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/result/verdict"
	"github.com/pagereel/pagereel/internal/walk/graph"
	"github.com/pagereel/pagereel/replay"
)

// Run is a set of captures and what was found in them.
type Run struct {
	ID        string
	Version   string
	StartedAt time.Time
	OK        bool
	Verdict   string
	// FailOn is the lowest severity that fails the gate, or "never".
	FailOn   string
	Views    []View
	Findings []Finding
	Walks    []Walk
	// Writes lists what the recorder's own input made the pages send, or try to.
	Writes []safety.Write
	// Summaries says in a line what each kind of finding means.
	Summaries map[string]string

	// ComparedWith names the baseline, and Fixed holds its findings that are gone.
	ComparedWith string
	Fixed        []Finding
	// LeftOut says how many pages a crawl found and did not record; "" for none.
	LeftOut string
	// Crawl is set when the run is one whole crawl, which began at its first view.
	Crawl *Crawl
	// Problems fail the run without being findings, such as a login wall.
	Problems []string
	// Notices are things to tell the user that fail nothing, such as an expired waiver.
	Notices []string

	result *verdict.Result
}

// Crawl is how a crawl was bounded.
type Crawl struct {
	// Scope is equal for crawls with the same limits and patterns.
	Scope string
	// Narrowed is true when a pattern, a depth or a shard kept it from pages, and Full when it reached its most pages.
	Narrowed, Full bool
}

// View is one page in one profile.
type View struct {
	// Page is the key that labels.PageKey gives.
	Page, Profile string
	// NotMeasured is why nothing is known about the view; "" when it was judged.
	NotMeasured string
	// Gaps names the evidence that is incomplete.
	Gaps   []string
	Checks []Check
	// CutShort is true when the page was left before all of it was read.
	CutShort bool
	// Tried is set for a walk that did not get to all it found: the controls that it did try.
	Tried map[string]bool
}

// Check is how one check fared on one view.
type Check struct {
	Kind string
	// Status is findings, clean, abstained, no-evidence or failed.
	Status            string
	Judged, Abstained int
	// Reasons counts what could not be judged, by cause.
	Reasons map[string]int
}

// Decided reports whether the check reached a verdict on the view, or on some of its elements.
func (c Check) Decided() bool {
	return c.Status == "findings" || c.Status == "clean" || c.Status == "abstained" && c.Judged > 0
}

// Status is what the gate made of a finding. It is empty where no baseline or waiver applied.
type Status string

// The statuses of a finding.
const (
	New    Status = "new"
	Known  Status = "known"
	Waived Status = "waived"
	Fixed  Status = "fixed"
)

// Finding is a fault on one view: a check's finding, or a control that a walk found broken.
type Finding struct {
	ID, Kind, Severity string
	// View is the page that was asked for, and Page the one that shows the fault.
	// They differ after a redirect or a step, and in a walk.
	View, Page       string
	URL, Profile     string
	Selector, Target string
	// Elements is how many elements the finding stands for.
	Elements int
	Message  string
	// Measured holds "name: value" texts.
	Measured  []string
	Threshold string
	// Rule is the CSS rule that most likely causes the fault.
	Rule string
	// Fix is CSS to paste, and Advice says the rest in words.
	Fix, Advice string
	// Command reproduces the finding against the live page.
	Command string
	// File is the page's source file, where the target was a file or folder.
	File  string
	Shots []Shot

	Status Status
	// Note says why it has that status.
	Note string

	// capture is the id of the capture that shows it.
	capture string
}

// Shot points to a moment of a capture.
type Shot struct {
	// Capture is the capture's folder.
	Capture  string
	Snapshot int32
	// Rect is the element to outline, in the snapshot's viewport; nil for none.
	Rect    *replay.Rect
	Caption string
}

// Walk is the graph of one walk.
type Walk struct {
	Title  string
	States []State
	Edges  []Edge
	// Gaps says what was left unwalked, and why.
	Gaps []string

	// Verdict is the walk's own, before any baseline or waiver.
	Verdict graph.WalkVerdict

	graph    *graph.Graph
	sentence string
}

// State is a screen that a walk reached.
type State struct {
	Route, Title string
	// Depth is the number of actions that lead to it from the entry page.
	Depth int
	Shots []Shot
}

// Edge is one action of a walk. From and To index the states; To is -1 for none.
type Edge struct {
	From, To                 int
	Control, Outcome, Detail string
	Broken, Inferred         bool
	Shots                    []Shot
}

// rank orders severities, worst first; an unknown one comes before all.
func rank(severity string) int { return slices.Index([]string{"high", "medium", "low"}, severity) }

// Worse reports whether severity a is worse than b.
func Worse(a, b string) bool { return rank(a) < rank(b) }

// Fails reports whether the finding fails the run's gate.
func (r *Run) Fails(f Finding) bool {
	return (f.Status == "" || f.Status == New) && r.FailOn != "never" && !Worse(cmp.Or(r.FailOn, "low"), f.Severity)
}

var positions = regexp.MustCompile(`:nth-[a-z-]+\(\d+\)`)

// WithoutPositions drops what a selector says of an element's place among its siblings.
func WithoutPositions(selector string) string { return positions.ReplaceAllString(selector, "") }

// Group folds findings of one kind on one element, across pages and profiles,
// so that a broken footer is one fault. Groups that need attention come first.
func Group(findings []Finding) [][]Finding {
	type key struct {
		kind, selector, target string
		status                 Status
	}
	var groups [][]Finding
	index := map[key]int{}
	for _, f := range findings {
		k := key{f.Kind, f.Selector, f.Target, f.Status}
		if strings.Contains(f.Target, `"`) {
			// Its text identifies the element, whose position may differ from page to page.
			k.selector = WithoutPositions(k.selector)
		}
		if _, seen := index[k]; !seen {
			index[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], f)
	}
	for _, group := range groups {
		// The first one stands for the group: the worst, in the light scheme if it shows there too.
		slices.SortStableFunc(group, func(a, b Finding) int {
			return cmp.Or(rank(a.Severity)-rank(b.Severity), strings.Count(a.Profile, "dark")-strings.Count(b.Profile, "dark"))
		})
	}
	urgency := map[Status]int{Known: 1, Waived: 2, Fixed: 3}
	slices.SortStableFunc(groups, func(a, b []Finding) int {
		return cmp.Or(urgency[a[0].Status]-urgency[b[0].Status], rank(a[0].Severity)-rank(b[0].Severity), len(b)-len(a))
	})
	return groups
}

// Clip cuts text to at most n characters and an ellipsis.
func Clip(text string, n int) string {
	if runes := []rune(text); len(runes) > n {
		return string(runes[:n]) + "…"
	}
	return text
}
