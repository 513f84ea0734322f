package analyze

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/pagereel/pagereel/internal/base/suggest"
	"github.com/pagereel/pagereel/replay"
)

// Analyzer is a set of checks with their configuration. It is safe for
// concurrent use on different captures.
type Analyzer struct {
	checks   []*Check
	settings map[string]float64
	ignore   *ignoreList
}

// New prepares to run every given check, opt-in or not. It rejects a setting
// that none of them has, and an ignore entry that replay cannot match.
func New(checks []*Check, config Config) (*Analyzer, error) {
	a := &Analyzer{checks: slices.Clone(checks), settings: map[string]float64{}}
	if slices.ContainsFunc(checks, func(c *Check) bool { return c == nil || c.Name == "" || c.Run == nil }) {
		return nil, fmt.Errorf("every check needs a Name and a Run function")
	}
	slices.SortFunc(a.checks, func(a, b *Check) int { return cmp.Compare(a.Name, b.Name) })
	for i, check := range a.checks {
		if i > 0 && a.checks[i-1].Name == check.Name {
			return nil, fmt.Errorf("two checks are named %q", check.Name)
		}
		for _, setting := range check.Settings {
			a.settings[check.Name+"."+setting.Name] = setting.Default
		}
	}
	for _, name := range slices.Sorted(maps.Keys(config.Settings)) {
		value := config.Settings[name]
		if _, known := a.settings[name]; !known {
			return nil, a.unknownSetting(name)
		}
		if math.IsNaN(value) || math.IsInf(value, 0) || value < 0 {
			return nil, fmt.Errorf("setting %s cannot be %v: expected a number from 0 up", name, value)
		}
		a.settings[name] = value
	}
	var err error
	if a.ignore, err = parseIgnore(config.Ignore); err != nil {
		return nil, err
	}
	return a, nil
}

func (a *Analyzer) unknownSetting(name string) error {
	kind, _, _ := strings.Cut(name, ".")
	known := slices.Collect(maps.Keys(a.settings))
	own := slices.DeleteFunc(slices.Clone(known), func(k string) bool { return !strings.HasPrefix(k, kind+".") })
	switch {
	case len(own) > 0:
		return fmt.Errorf("unknown setting %q; %s has %s", name, kind, strings.Join(slices.Sorted(slices.Values(own)), ", "))
	case slices.ContainsFunc(a.checks, func(c *Check) bool { return c.Name == kind }):
		return fmt.Errorf("unknown setting %q; %s has no settings", name, kind)
	}
	if closest := suggest.Closest(name, known); closest != "" {
		return fmt.Errorf("unknown setting %q: no check in this run is named %q; did you mean %q?", name, kind, closest)
	}
	return fmt.Errorf("unknown setting %q: no check in this run is named %q", name, kind)
}

// Run judges one capture. The error is for a capture that cannot be read; a
// check that panics only gets the status Failed.
func (a *Analyzer) Run(capture *replay.Capture) (Result, error) {
	facts := newFacts(capture, a.ignore)
	result := Result{Findings: []Finding{}, Durations: map[string]time.Duration{}}
	accounts := make([]account, len(a.checks))
	for i, check := range a.checks {
		accounts[i].status = Status{Check: check.Name}
		if missing := missingEvidence(check, capture); missing != "" {
			accounts[i].status.Outcome, accounts[i].status.Error = NoEvidence, missing
		}
	}
	for _, visit := range capture.Visits() {
		facts.enter(visit)
		for i, check := range a.checks {
			if accounts[i].status.Outcome != "" {
				continue
			}
			start, pixelTime := time.Now(), facts.pixelTime
			accounts[i].run(&Pass{Capture: capture, Visit: visit, check: check, settings: a.settings, facts: facts})
			result.Durations[check.Name] += time.Since(start) - (facts.pixelTime - pixelTime)
		}
		if facts.err != nil {
			return Result{}, facts.err
		}
	}
	for i := range accounts {
		result.Statuses = append(result.Statuses, accounts[i].close())
		result.Findings = append(result.Findings, accounts[i].findings...)
	}
	slices.SortStableFunc(result.Findings, func(a, b Finding) int { return cmp.Compare(b.Severity.Rank(), a.Severity.Rank()) })
	result.PixelTime = facts.pixelTime
	return result, nil
}

func missingEvidence(check *Check, capture *replay.Capture) string {
	if len(capture.Visits()) == 0 {
		return "the page was not measured"
	}
	for _, kind := range check.Needs {
		if status := capture.Status(kind); status != replay.Complete && status != replay.Truncated {
			return fmt.Sprintf("%s: %s", kind, status)
		}
	}
	required := check.Styles
	if slices.Contains(check.Needs, replay.Styles) {
		required = slices.Concat(sharedProperties, required)
	}
	for _, property := range required {
		if !capture.HasStyle(property) {
			return fmt.Sprintf("styles: %s was not recorded", property)
		}
	}
	return ""
}

// account sums one check's passes over the visits of a capture.
type account struct {
	status   Status
	findings []Finding
}

func (a *account) run(p *Pass) {
	defer func() {
		if cause := recover(); cause != nil {
			a.status.Outcome, a.status.Error = Failed, fmt.Sprint("panic: ", cause)
		}
	}()
	p.run()
	p.keepFaults(p.check, func() []Fault { return slices.Clone(p.faults) })
	p.yield()
	for _, reason := range p.verdicts {
		if reason == "" {
			a.status.Judged++
		} else {
			a.abstain(reason)
		}
	}
	for reason := range p.pageReasons {
		a.abstain(reason)
	}
	// In a walk, several states of one address show the same fault.
	earlier := map[string]bool{}
	for _, finding := range a.findings {
		earlier[finding.ID] = true
	}
	a.findings = append(a.findings, slices.DeleteFunc(p.findings(), func(f Finding) bool { return earlier[f.ID] })...)
}

func (a *account) abstain(reason string) {
	if a.status.Reasons == nil {
		a.status.Reasons = map[string]int{}
	}
	a.status.Abstained++
	a.status.Reasons[reason]++
}

func (a *account) close() Status {
	switch {
	case a.status.Outcome != "":
	case len(a.findings) > 0:
		a.status.Outcome = Found
	case a.status.Abstained > 0:
		a.status.Outcome = Abstained
	default:
		a.status.Outcome = Clean
	}
	return a.status
}
