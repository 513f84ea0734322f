// Package verdict turns analyzed captures into what a scan says: the JSON
// document, the text for a terminal, and the exit code.
package verdict

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/safety"
)

// WholeSite is the scope of a crawl that may follow every link.
const WholeSite = "links"

// Result is the analyzed captures of a scan or a replay.
type Result struct {
	Captures []Capture
	// Runs are the ids of the runs that they belong to, and Partial those that were interrupted.
	Runs, Partial []string
	// LeftOut counts the pages that a crawl found and did not record, by limit.
	LeftOut map[string]int
	// Crawl is the scope of the one whole crawl that the captures are; "" when they are anything else.
	Crawl string
	// Unseen lists what was not measured beside whole captures: the rest of a walk, or pages that a crawl lost.
	Unseen []Gap
	// Unmet lists what fails a walk without being a finding.
	Unmet []string

	// summed and counted stand for what AddBriefly did not keep.
	summed  tally
	counted int
}

// Capture is one analyzed capture.
type Capture struct {
	ID, Dir, Target, URL, Profile string
	// Walk is true for the capture of a walk, whose controls are judged apart from the checks.
	Walk bool
	// NotMeasured is why it does not vouch for its page. It may still have findings, from the part that was seen.
	NotMeasured string
	// Gaps says which evidence is less than complete, and why.
	Gaps []string
	// Writes lists what a scan's own input made the page send.
	Writes   []safety.Write
	Findings []analyze.Finding
	Statuses []analyze.Status
	// Durations has each status's running time.
	Durations []time.Duration
}

// Describe returns a capture that is yet to be analyzed.
func Describe(dir string, m format.Manifest) Capture {
	c := Capture{ID: m.ID, Dir: dir, Target: m.Target, URL: m.URL, Profile: m.Profile.Name, Walk: m.Kind == format.KindWalk, NotMeasured: m.NotMeasured}
	for _, kind := range slices.Sorted(maps.Keys(m.Notes)) {
		c.Gaps = append(c.Gaps, fmt.Sprintf("%s %s: %s", kind, m.Evidence[kind], m.Notes[kind]))
	}
	return c
}

// NoteWrites takes a scan's writes from its events. A walk's are in its graph.
func (c *Capture) NoteWrites(events []format.Event) {
	for i := range events {
		if write, ok := safety.WriteOf(&events[i]); ok && !c.Walk {
			write.Source, write.SentBy = c.URL, "--safe-requests"
			c.Writes = safety.Tally(c.Writes, write)
		}
	}
}

// AddLeftOut adds to the counts of pages that were not recorded.
func (r *Result) AddLeftOut(counts map[string]int) {
	for limit, count := range counts {
		if r.LeftOut == nil {
			r.LeftOut = map[string]int{}
		}
		r.LeftOut[limit] += count
	}
}

// Findings returns every capture's findings, in order; never nil.
func (r *Result) Findings() []analyze.Finding {
	findings := []analyze.Finding{}
	for _, c := range r.Captures {
		findings = append(findings, c.Findings...)
	}
	return findings
}
