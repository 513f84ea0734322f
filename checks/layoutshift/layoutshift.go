// Package layoutshift finds content that jumps while the visitor is reading it.
package layoutshift

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/input"
	"github.com/pagereel/pagereel/replay"
)

var (
	score       = analyze.Setting{Name: "score", Default: 0.25, Unit: "score", Doc: "A burst of shifts is reported above this score.", Source: `Core Web Vitals, "poor"`}
	gap         = analyze.Setting{Name: "gap", Default: 1000, Unit: "ms", Doc: "Shifts this far apart belong to different bursts.", Source: "Core Web Vitals"}
	span        = analyze.Setting{Name: "span", Default: 5000, Unit: "ms", Doc: "The longest burst.", Source: "Core Web Vitals"}
	afterScroll = analyze.Setting{Name: "after-scroll", Default: 1000, Unit: "ms", Doc: "A burst that starts this soon after scrolling is taken for the page's answer to it."}
)

// startUpMS is how long after its load a page's scripts still race its first paint.
const startUpMS = 200

// Check reports bursts of layout shifts that nobody asked for.
var Check = &analyze.Check{
	Name:    "layout-shift",
	Summary: "Content jumps after it was drawn.",
	Doc: `Sums the browser's layout shifts in bursts, as Cumulative Layout Shift does, and names the largest element that moved far
enough to account for the score. The finding is on the shifted region that holds it, if there is one.
The cause is given where the recording shows one: an image with no reserved space, content inserted above, or a font swap.
Findings with one cause are listed as one fault, whatever moved on each page. A shift during the load that no image caused shows
only when the first paint comes early, and is marked "intermittent" among its measured values.

Not reported: shifts that answer a click, a key or the pointer; a burst just after scrolling,
such as a list that loads more, unless an image with no reserved space caused it. Undecided: no element that is still there accounts for the score.`,
	Needs:        []replay.Evidence{replay.Events, replay.Actions, replay.Nodes, replay.Boxes, replay.Resources},
	AbstainsWhen: analyze.Borrowed | analyze.Component,
	Settings:     []analyze.Setting{score, gap, span, afterScroll},
	Run:          run,
}

type burst struct {
	shifts []replay.Event
	score  float64
}

func run(p *analyze.Pass) {
	p.Judged(replay.Node{})
	for _, b := range bursts(p) {
		if b.score > p.Value(score) {
			judge(p, b)
		}
	}
}

func bursts(p *analyze.Pass) (all []burst) {
	for _, e := range p.Visit.Events() {
		if e.Type != "layout-shift" || asked(p, e) {
			continue
		}
		if n := len(all) - 1; n < 0 || e.PageMS-all[n].shifts[len(all[n].shifts)-1].PageMS >= p.Value(gap) || e.PageMS-all[n].shifts[0].PageMS > p.Value(span) {
			all = append(all, burst{})
		}
		last := &all[len(all)-1]
		last.shifts, last.score = append(last.shifts, e), last.score+e.Value
	}
	return all
}

// asked reports whether a shift answers input. Chromium also sets its flag
// for a change of viewport, which emulation makes, so input must really have been sent.
func asked(p *analyze.Pass, shift replay.Event) bool {
	return slices.ContainsFunc(p.Visit.Actions(), func(a replay.Action) bool {
		return (input.Activates(a) && a.ID <= shift.Action && slices.Contains(shift.Flags, "recent-input")) ||
			((a.Kind == "hover" || a.Kind == "unhover" || a.Value == "back") && a.ID == shift.Action)
	})
}

func judge(p *analyze.Pass, b burst) {
	worst := slices.MaxFunc(b.shifts, func(x, y replay.Event) int { return cmp.Compare(x.Value, y.Value) })
	s := p.Snapshots[len(p.Snapshots)-1]
	if i := slices.IndexFunc(p.Snapshots, func(s *replay.Snapshot) bool { return s.WallMS >= b.shifts[len(b.shifts)-1].WallMS }); i >= 0 {
		s = p.Snapshots[i]
	}
	all := sources(p, s, b, worst)
	moved := farMovers(s, all, worst)
	if len(moved) == 0 {
		p.Abstain(s.HTML(), "no-element-to-name")
		return
	}
	// The cause lies above the largest source, since whatever is inside it moves too.
	why, region := causeOf(p, worst, all[0].node), regionOf(all[0].node, moved[0].node)
	if why.tag == causeRecorder {
		p.Abstain(s.HTML(), "blocked-by-recorder")
		return
	}
	if (why.tag != causeImage && followsScroll(p, b.shifts[0])) || p.Ignored(why.culprit) {
		return
	}
	fault := analyze.Fault{
		Node: region, Key: why.tag, PerPage: true, Severity: analyze.Medium, Harm: b.score, Threshold: p.Threshold(score),
		Message: fmt.Sprintf("The layout shifts by a score of %.2f, above %v: %s moves %.0f px%s.",
			b.score, p.Value(score), analyze.Describe(moved[0].node), moved[0].distance, why.words()),
		Suggestion: why.suggestion(p),
	}
	var list []map[string]any
	for _, m := range moved {
		list = append(list, map[string]any{"selector": p.Selector(m.node), "movedPx": math.Round(m.distance)})
	}
	fault.Measured = map[string]any{"score": math.Round(b.score*1000) / 1000, "startMs": math.Round(b.shifts[0].PageMS - loadMS(p)), "sources": list, "cause": why.tag}
	if why.culprit.Exists() {
		fault.Measured["culprit"] = p.Selector(why.culprit)
	}
	fault.Measured["sharedCause"] = why.shared(region)
	if why.tag != causeImage && b.shifts[0].PageMS <= loadMS(p)+startUpMS {
		fault.Measured["intermittent"] = true
	}
	p.Report(fault)
}

func followsScroll(p *analyze.Pass, shift replay.Event) bool {
	within := func(ms float64) bool { return ms <= shift.PageMS+1 && shift.PageMS-ms <= p.Value(afterScroll) }
	return slices.ContainsFunc(p.Visit.Events(), func(e replay.Event) bool {
		return e.Type == "scroll" && e.Node == replay.None && within(e.PageMS)
	}) ||
		slices.ContainsFunc(p.Visit.Actions(), func(a replay.Action) bool { return a.Kind == "scroll" && a.Skipped == "" && within(a.PageMS) })
}

func loadMS(p *analyze.Pass) float64 {
	events := p.Visit.Events()
	if i := slices.IndexFunc(events, func(e replay.Event) bool { return e.Type == "load" }); i >= 0 {
		return events[i].PageMS
	}
	return events[0].PageMS
}
