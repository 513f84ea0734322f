package analyze

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/pagereel/pagereel/replay"
)

// Verdict is what one check made of one element.
type Verdict string

// The verdicts.
const (
	Reported Verdict = "reported"
	// Yielded is a fault that another check says better.
	Yielded   Verdict = "yielded"
	Passed    Verdict = "passed"
	Undecided Verdict = "undecided"
	// Unconcerned is an element that the check did not look at.
	Unconcerned Verdict = "not-applicable"
	NotRun      Verdict = "not-run"
)

// Decision is a check's verdict on an element.
type Decision struct {
	Check   string  `json:"check"`
	Verdict Verdict `json:"verdict"`
	// Reason is the code of an abstention, and Detail a fault's message, or why the check did not run.
	Reason string `json:"reason,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// Decisions runs each check on the visit of an element, and says what it made of that element. The root stands for the page.
func (a *Analyzer) Decisions(n replay.Node) ([]Decision, error) {
	visit := n.Snapshot().PageView()
	facts := newFacts(visit.Capture(), a.ignore)
	facts.enter(visit)
	decisions := make([]Decision, len(a.checks))
	for i, check := range a.checks {
		decisions[i] = (&Pass{Capture: visit.Capture(), Visit: visit, check: check, settings: a.settings, facts: facts}).decide(n)
		decisions[i].Check = check.Name
	}
	return decisions, facts.err
}

func (p *Pass) decide(n replay.Node) (d Decision) {
	if missing := missingEvidence(p.check, p.Capture); missing != "" {
		return Decision{Verdict: NotRun, Detail: missing}
	}
	defer func() {
		if cause := recover(); cause != nil {
			d = Decision{Verdict: NotRun, Detail: fmt.Sprint("panic: ", cause)}
		}
	}()
	ids := []int32{n.ID()}
	if n.ID() == n.Snapshot().HTML().ID() {
		ids = append(ids, replay.Node{}.ID())
	}
	faultOn := func() (Fault, bool) {
		for _, fault := range p.faults {
			if slices.ContainsFunc(append([]replay.Node{fault.Node}, fault.Others...), func(at replay.Node) bool { return slices.Contains(ids, at.ID()) }) {
				return fault, true
			}
		}
		return Fault{}, false
	}
	p.run()
	if fault, found := faultOn(); found {
		p.yield()
		if _, stays := faultOn(); !stays {
			return Decision{Verdict: Yielded, Detail: fault.Message}
		}
		return Decision{Verdict: Reported, Detail: fault.Message}
	}
	for _, id := range ids {
		if reason, met := p.verdicts[id]; met && reason == "" {
			return Decision{Verdict: Passed}
		} else if met {
			return Decision{Verdict: Undecided, Reason: reason}
		}
	}
	if len(p.Snapshots) == 0 {
		return Decision{Verdict: Undecided, Reason: cmp.Or(slices.Sorted(maps.Keys(p.pageReasons))...)}
	}
	return Decision{Verdict: Unconcerned}
}
