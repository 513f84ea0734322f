package graph

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/web/signin"
)

// CoverageNote goes with every statement of coverage.
const CoverageNote = "Coverage is heuristic, never exhaustive. Unwalked is not the same as working."

// Verdict is what walk and diff both print.
type Verdict struct {
	Tool    string `json:"tool"`
	Version string `json:"version"`
	Command string `json:"command"`
	URL     string `json:"url"`
	OK      bool   `json:"ok"`
	Verdict string `json:"verdict"`
	// Problems fail the run without being findings, such as a login wall.
	Problems []string        `json:"problems"`
	Load     LoadSummary     `json:"load"`
	Visual   []Visual        `json:"visual"`
	Coverage CoverageSummary `json:"coverage"`
	// Run is the id of the stored run.
	Run string `json:"run,omitempty"`
	// Gate says how a baseline and waivers sorted the findings, when any were given.
	Gate any `json:"gate,omitempty"`

	// Unseen holds the problems that say what was not measured, and Unmet the others.
	Unseen, Unmet []string    `json:"-"`
	Code          result.Code `json:"-"`
	// failing counts the findings or regressions that fail the run.
	failing int
}

// LoadSummary is how the entry page arrived.
type LoadSummary struct {
	Healthy          bool     `json:"healthy"`
	Errors           []string `json:"errors"`
	InteractiveFound int      `json:"interactiveFound"`
	LikelyAuthWall   bool     `json:"likelyAuthWall"`
}

// CoverageSummary is a graph's coverage, counted.
type CoverageSummary struct {
	States   int `json:"states"`
	Walked   int `json:"walked"`
	Inferred int `json:"inferred"`
	Unwalked int `json:"unwalked"`
	// Unjudged counts those of the walked that prove nothing either way.
	Unjudged int `json:"unjudged"`
	// Share is the part of the usable controls that were walked or inferred.
	Share           float64     `json:"share"`
	Skipped         []SkipCount `json:"skipped"`
	AccountingGaps  []string    `json:"accountingGaps"`
	LimitHit        *string     `json:"limitHit"`
	LimitsHit       []string    `json:"limitsHit"`
	ExpectedRoutes  []string    `json:"expectedRoutes"`
	UnreachedRoutes []string    `json:"unreachedRoutes"`
	UnusedFields    []string    `json:"unusedFields"`
	// Writes lists what the walk's input made the app send, and what was held back.
	Writes []safety.Write `json:"writes"`
	// FailedChecks counts the visual checks that failed to run, by name.
	FailedChecks map[string]int `json:"failedChecks,omitempty"`
	Note         string         `json:"note"`
}

// SkipCount is how many controls were skipped for one reason.
type SkipCount struct {
	Reason   string   `json:"reason"`
	Count    int      `json:"count"`
	Examples []string `json:"examples"`
}

// WalkVerdict is the result of a walk.
type WalkVerdict struct {
	Verdict
	WalkedAt  string    `json:"walkedAt"`
	Findings  []Finding `json:"findings"`
	GraphPath string    `json:"graphPath,omitempty"`
	// BaselineKept says why the graph was not written, if it was not.
	BaselineKept string `json:"baselineKept,omitempty"`
}

// DiffVerdict is the result of comparing two walks.
type DiffVerdict struct {
	Verdict
	BaselineVersion  *string  `json:"baselineVersion"`
	VersionWarning   *string  `json:"versionWarning"`
	BaselineWalkedAt string   `json:"baselineWalkedAt"`
	CurrentWalkedAt  string   `json:"currentWalkedAt"`
	BaselineLimitHit *string  `json:"baselineLimitHit"`
	Regressions      []Change `json:"regressions"`
	Fixed            []Change `json:"fixed"`
	Other            []Change `json:"other"`
	ConfigWarnings   []string `json:"configWarnings"`
}

// Fails says whether a finding of some severity fails the run.
type Fails func(analyze.Severity) bool

// SeverityOf ranks an outcome among the visual findings.
func SeverityOf(outcome string) analyze.Severity {
	if outcome == walk.NoEffect {
		return analyze.Medium
	}
	return analyze.High
}

// Judge gives the verdict on a walk.
func Judge(g *Graph, fails Fails) WalkVerdict {
	v := WalkVerdict{Verdict: g.verdict("walk"), WalkedAt: g.WalkedAt, Findings: g.Findings()}
	v.Visual = append(v.Visual, g.Visual...)
	counts := map[string]int{}
	for _, finding := range v.Findings {
		counts[finding.Severity]++
		v.count(fails(SeverityOf(finding.Severity)))
	}
	for _, finding := range v.Visual {
		v.count(fails(finding.Severity))
	}
	found := fmt.Sprintf("of %d interaction(s) walked, %d errored and %d produced no observable effect", v.Coverage.Walked, counts[walk.Error], counts[walk.NoEffect])
	if len(v.Findings) == 0 {
		found = fmt.Sprintf("none of %d interaction(s) walked was broken", v.Coverage.Walked)
	}
	v.conclude(found, "visual finding(s)")
	return v
}

// JudgeDiff gives the verdict on a walk against its baseline.
func JudgeDiff(baseline, current *Graph, fails Fails) DiffVerdict {
	if current.Load.LikelyAuthWall && !baseline.Load.LikelyAuthWall {
		// The baseline shows that it is the app that was asked for.
		walled := *current
		walled.Load.TurnedAway = true
		current = &walled
	}
	diff := Compare(baseline, current)
	v := DiffVerdict{
		Verdict: current.verdict("diff"), BaselineWalkedAt: baseline.WalkedAt, CurrentWalkedAt: current.WalkedAt,
		BaselineVersion: orNull(cmp.Or(baseline.PagereelVersion, baseline.ClickgraphVersion)), VersionWarning: orNull(VersionWarning(baseline, current)),
		BaselineLimitHit: baseline.Coverage.LimitHit, Regressions: diff.Regressions, Fixed: diff.Fixed, Other: diff.Other,
		ConfigWarnings: ConfigWarnings(&baseline.Config, &current.Config),
	}
	v.Visual = diff.Visual
	if current.Load.Starved != "" || current.Load.TurnedAway {
		// What is missing may only have been kept from the walk.
		v.Regressions = slices.DeleteFunc(v.Regressions, func(c Change) bool {
			return current.Load.TurnedAway || c.Kind == BrokenScreen || (c.Outcome != walk.NoEffect && c.Outcome != walk.Error)
		})
	}
	for _, change := range v.Regressions {
		v.count(fails(SeverityOf(change.Outcome)))
	}
	for _, finding := range v.Visual {
		v.count(fails(finding.Severity) && !slices.ContainsFunc(diff.Unjudged, func(u Visual) bool { return u.ID == finding.ID }))
	}
	found := "no regressions"
	if count := len(v.Regressions); count > 0 {
		found = fmt.Sprintf("%d regression(s): %s", count, v.Regressions[0].Summary)
		if count > 1 {
			found += fmt.Sprintf(" (and %d more)", count-1)
		}
	} else if len(v.Unseen) > 0 {
		found += " in what could be compared"
	}
	visual := "new visual finding(s)"
	if len(diff.Unjudged) > 0 {
		visual += fmt.Sprintf(", of which %d are information only, since the baseline never checked there", len(diff.Unjudged))
	}
	v.conclude(found, visual)
	return v
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func (v *Verdict) count(fails bool) {
	if fails {
		v.failing++
	}
}

func (v *Verdict) conclude(found, visual string) {
	parts := append(slices.Clone(v.Problems), found)
	if len(v.Visual) > 0 {
		parts = append(parts, fmt.Sprintf("%d %s", len(v.Visual), visual))
	}
	if held, _ := safety.Lines(v.Coverage.Writes); len(held) > 0 {
		parts = append(parts, fmt.Sprintf("%d write(s) held back, so what follows them was not seen", len(held)))
	}
	v.Verdict = strings.Join(append(parts, "covered "+Percent(v.Coverage.Share)+" of the usable controls found"), "; ")
	v.decide()
}

func (v *Verdict) decide() {
	v.Code = result.Decide(v.failing+len(v.Unmet), len(v.Unseen)+len(v.Coverage.FailedChecks))
	v.OK = v.Code.OK()
}

// AddFailedChecks tells the verdict of the visual checks that failed to run, by name.
func (v *Verdict) AddFailedChecks(failed map[string]int) {
	if len(failed) > 0 {
		v.Coverage.FailedChecks = failed
		v.Verdict += fmt.Sprintf("; %d visual check(s) failed to run", len(failed))
		v.decide()
	}
}

// Percent rounds down, so that 100% means all.
func Percent(share float64) string { return fmt.Sprintf("%.0f%%", math.Floor(share*100+1e-9)) }

func (g *Graph) verdict(command string) Verdict {
	c := &g.Coverage
	v := Verdict{
		Tool: "pagereel", Version: g.PagereelVersion, Command: command, URL: g.BaseURL, Unseen: g.unseen(), Unmet: g.unmet(), Visual: []Visual{},
		Load: LoadSummary{Healthy: g.Load.Healthy(), Errors: g.Load.Errors, InteractiveFound: g.Load.InteractiveFound, LikelyAuthWall: g.Load.LikelyAuthWall},
		Coverage: CoverageSummary{
			States: c.StatesFound, Walked: c.EdgesWalked, Inferred: c.EdgesInferred, Unwalked: c.EdgesUnwalked, Unjudged: c.EdgesUnjudged, Share: c.Share(),
			Skipped: countSkips(c.Skipped), AccountingGaps: g.accountingGaps(), LimitHit: c.LimitHit, LimitsHit: c.LimitsHit,
			ExpectedRoutes: c.ExpectedRoutes, UnreachedRoutes: c.UnreachedRoutes, UnusedFields: c.UnusedFields, Note: CoverageNote,
			Writes: append([]safety.Write{}, c.Writes...),
		},
	}
	v.Problems = append(append([]string{}, v.Unseen...), v.Unmet...)
	return v
}

type problems []string

func (p *problems) add(applies bool, format string, args ...any) {
	if applies {
		*p = append(*p, fmt.Sprintf(format, args...))
	}
}

const behindSignIn = "the entry page looks like a login screen, so the app behind it was not walked; " + signin.Advice

// unseen says what the walk was asked to see and did not.
func (g *Graph) unseen() []string {
	var p problems
	p.add(g.Load.TurnedAway, behindSignIn)
	p.add(g.Load.Starved != "", "%s", g.Load.Starved)
	p.add(g.Partial != "", "the walk is partial: %s", g.Partial)
	if len(p) > 0 {
		return p
	}
	idle := len(g.Edges) == 0
	p.add(idle && g.Load.InteractiveFound == 0, "the entry page has no controls to walk; start from a page that has some, or use `pagereel scan`")
	p.add(idle && g.Load.InteractiveFound > 0 && !g.Load.LikelyAuthWall,
		"no control was tried, since all were skipped; see why under coverage, and pass --fill-forms or --field, or start from another page")
	p.add(len(g.Load.UnmatchedFaults) > 0, "--fail-requests matched no request, so no failure was tested: %s; compare the rule with what the app sends",
		strings.Join(g.Load.UnmatchedFaults, ", "))
	for _, reason := range []string{walk.SkipBlocked, walk.SkipPageDied} {
		if i := slices.IndexFunc(g.Coverage.Skipped, func(s Skip) bool { return s.Reason == reason }); i >= 0 {
			p.add(true, "%s could not be judged: %s", g.Coverage.Skipped[i].Label, g.Coverage.Skipped[i].Detail)
		}
	}
	return p
}

// unmet lists what fails the walk without being a control's fault.
func (g *Graph) unmet() []string {
	if g.Load.TurnedAway || g.Load.Starved != "" {
		return nil
	}
	var p problems
	p.add(g.Load.LikelyAuthWall, behindSignIn)
	p.add(len(g.Load.Errors) > 0, "the entry page is unhealthy: %s", strings.Join(g.Load.Errors[:min(3, len(g.Load.Errors))], ", "))
	if g.Partial != "" {
		// The rest of the walk might have met what follows.
		return p
	}
	c := &g.Coverage
	p.add(len(c.UnusedFields) > 0, "declared field value(s) never typed: %s", strings.Join(c.UnusedFields, ", "))
	p.add(len(c.UnreachedRoutes) > 0, "expected route(s) not reached: %s", strings.Join(c.UnreachedRoutes, ", "))
	p.add(c.Share() < g.Config.MinCoverage, "coverage is below the %s asked for", Percent(g.Config.MinCoverage))
	return p
}

// accountingGaps lists the states in which some control has neither an edge nor a reason to lack one.
func (g *Graph) accountingGaps() []string {
	accounted := map[string]map[string]bool{}
	for id := range g.Nodes {
		accounted[id] = map[string]bool{}
	}
	for _, edge := range g.Edges {
		accounted[edge.From][edge.Action.Selector.Value] = true
		for _, field := range edge.Action.Filled {
			accounted[edge.From][field.Selector] = true
		}
	}
	for _, skip := range g.Coverage.Skipped {
		if controls := accounted[skip.NodeID]; controls != nil {
			controls[cmp.Or(skip.action().Selector.Value, skip.Label)] = true
		}
	}
	gaps := []string{}
	for _, node := range g.States() {
		if missing := node.InteractiveCount - len(accounted[node.ID]); missing > 0 {
			gaps = append(gaps, fmt.Sprintf("%s: %d control(s) neither walked nor skipped", node.ID, missing))
		}
	}
	return gaps
}

func countSkips(skips []Skip) []SkipCount {
	const examples = 3
	counts := []SkipCount{}
	for _, skip := range skips {
		i := slices.IndexFunc(counts, func(c SkipCount) bool { return c.Reason == skip.Reason })
		if i < 0 {
			i, counts = len(counts), append(counts, SkipCount{Reason: skip.Reason, Examples: []string{}})
		}
		count := &counts[i]
		count.Count++
		if skip.Detail != "" && len(count.Examples) < examples && !slices.Contains(count.Examples, skip.Detail) {
			count.Examples = append(count.Examples, skip.Detail)
		}
	}
	return counts
}
