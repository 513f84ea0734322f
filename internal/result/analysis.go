package result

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

// Analysis is what the checks made of stored captures. Collect turns it into a Run.
type Analysis struct {
	Captures []Capture
	// Runs are the ids of the runs that they belong to, Partial those that were interrupted, and Failing those of a suite whose tests failed.
	Runs, Partial, Failing []string
	// LeftOut counts the pages that a crawl found and did not record, by limit.
	LeftOut map[string]int
	// Crawl is the scope of the one whole crawl that the captures are; "" when they are anything else.
	Crawl string

	brief brief
}

// brief stands for what AddBriefly did not keep.
type brief struct {
	views  int
	totals Totals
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
	// SharedTime is the rest of the time that the capture's analysis took.
	SharedTime time.Duration

	manifest format.Manifest
}

// Describe returns a capture that is yet to be analyzed.
func Describe(dir string, m format.Manifest) Capture {
	c := Capture{ID: m.ID, Dir: dir, Target: m.Target, URL: m.URL, Profile: m.Profile.Name, Walk: m.Kind == format.KindWalk, NotMeasured: m.NotMeasured, manifest: m}
	for _, kind := range slices.Sorted(maps.Keys(m.Notes)) {
		gap := m.Notes[kind]
		if status := m.Evidence[kind]; status != format.Complete {
			gap = fmt.Sprintf("%s %s: %s", kind, status, gap)
		}
		c.Gaps = append(c.Gaps, gap)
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

// AddBriefly adds a capture, and keeps no more of it than the terminal and JSON
// show: its statuses are summed, and one with nothing to report is only counted.
func (a *Analysis) AddBriefly(c Capture) {
	if a.brief.totals == nil {
		a.brief.totals = Totals{}
	}
	if c.NotMeasured == "" {
		a.brief.totals.add(c.Statuses)
	}
	if len(c.Findings)+len(c.Gaps)+len(c.Writes) == 0 && c.NotMeasured == "" && !c.Walk {
		a.brief.views++
		return
	}
	c.Statuses, c.Durations = nil, nil
	a.Captures = append(a.Captures, c)
}

// AddLeftOut adds to the counts of pages that were not recorded.
func (a *Analysis) AddLeftOut(counts map[string]int) {
	for limit, count := range counts {
		if a.LeftOut == nil {
			a.LeftOut = map[string]int{}
		}
		a.LeftOut[limit] += count
	}
}

// Findings returns every capture's findings, in order; never nil.
func (a *Analysis) Findings() []analyze.Finding {
	findings := []analyze.Finding{}
	for _, c := range a.Captures {
		findings = append(findings, c.Findings...)
	}
	return findings
}
