package document

import (
	"cmp"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

// Walk is what walk prints, and the replay of one. Its keys are clickgraph's, and more.
type Walk struct {
	Walked
	WalkedAt  string    `json:"walkedAt"`
	Findings  []Control `json:"findings"`
	GraphPath string    `json:"graphPath,omitempty"`
	// BaselineKept says why the graph was not written, if it was not.
	BaselineKept string `json:"baselineKept,omitempty"`
}

// Diff is what diff prints.
type Diff struct {
	Walked
	BaselineVersion  *string        `json:"baselineVersion"`
	VersionWarning   *string        `json:"versionWarning"`
	BaselineWalkedAt string         `json:"baselineWalkedAt"`
	CurrentWalkedAt  string         `json:"currentWalkedAt"`
	BaselineLimitHit *string        `json:"baselineLimitHit"`
	Regressions      []graph.Change `json:"regressions"`
	Fixed            []graph.Change `json:"fixed"`
	Other            []graph.Change `json:"other"`
	ConfigWarnings   []string       `json:"configWarnings"`
}

// Walked is what Walk and Diff share.
type Walked struct {
	Envelope
	URL     string `json:"url"`
	Verdict string `json:"verdict"`
	// Problems fail the run without being findings, such as a login wall.
	Problems []string       `json:"problems"`
	Load     Load           `json:"load"`
	Visual   []graph.Visual `json:"visual"`
	Coverage WalkCoverage   `json:"coverage"`
	// Run is the id of the stored run.
	Run  string `json:"run,omitempty"`
	Gate *Gate  `json:"gate,omitempty"`
}

// Control is a broken control in clickgraph's words.
type Control struct {
	ID string `json:"id"`
	// Severity is the outcome: no-effect or error.
	Severity string `json:"severity"`
	Control  string `json:"control"`
	// State is the route, and Node the id of the state.
	State    string `json:"state"`
	Detail   string `json:"detail"`
	Node     string `json:"node"`
	URL      string `json:"url"`
	Selector string `json:"selector"`
	// Steps reproduce it from the entry page.
	Steps  []graph.Step `json:"steps"`
	AlsoIn []string     `json:"alsoIn,omitempty"`
}

// Load is how the entry page arrived.
type Load struct {
	Healthy          bool     `json:"healthy"`
	Errors           []string `json:"errors"`
	InteractiveFound int      `json:"interactiveFound"`
	LikelyAuthWall   bool     `json:"likelyAuthWall"`
}

// WalkCoverage is a graph's coverage, counted.
type WalkCoverage struct {
	States   int `json:"states"`
	Walked   int `json:"walked"`
	Inferred int `json:"inferred"`
	Unwalked int `json:"unwalked"`
	// Unjudged counts those of the walked that prove nothing either way.
	Unjudged int `json:"unjudged"`
	// Share is the part of the usable controls that were walked or inferred.
	Share           float64           `json:"share"`
	Skipped         []graph.SkipCount `json:"skipped"`
	AccountingGaps  []string          `json:"accountingGaps"`
	LimitHit        *string           `json:"limitHit"`
	LimitsHit       []string          `json:"limitsHit"`
	ExpectedRoutes  []string          `json:"expectedRoutes"`
	UnreachedRoutes []string          `json:"unreachedRoutes"`
	UnusedFields    []string          `json:"unusedFields"`
	// Writes lists what the walk's input made the app send, and what was held back.
	Writes []safety.Write `json:"writes"`
	// FailedChecks counts the visual checks that failed to run, by name.
	FailedChecks map[string]int `json:"failedChecks,omitempty"`
	Note         string         `json:"note"`
}

func walked(run *result.Run, w *result.Walk, visual []graph.Visual) Walked {
	g, c := w.Graph, &w.Graph.Coverage
	d := Walked{
		Envelope: EnvelopeOf(run.Command, run.Code()), URL: g.BaseURL, Verdict: run.Verdict(), Problems: w.Problems(),
		Visual: list(visual), Run: strings.Join(run.IDs, ", "), Gate: GateOf(run),
		Load: Load{g.Load.Healthy(), g.Load.Errors, g.Load.InteractiveFound, g.Load.LikelyAuthWall},
		Coverage: WalkCoverage{
			States: c.StatesFound, Walked: c.EdgesWalked, Inferred: c.EdgesInferred, Unwalked: c.EdgesUnwalked, Unjudged: c.EdgesUnjudged,
			Share: c.Share(), Skipped: c.SkipCounts(), AccountingGaps: g.AccountingGaps(), LimitHit: c.LimitHit, LimitsHit: c.LimitsHit,
			ExpectedRoutes: c.ExpectedRoutes, UnreachedRoutes: c.UnreachedRoutes, UnusedFields: c.UnusedFields,
			Writes: list(c.Writes), FailedChecks: run.Totals().Failed(), Note: graph.CoverageNote,
		},
	}
	d.Version = g.PagereelVersion
	return d
}

func walkOf(run *result.Run, w *result.Walk) Walk {
	d := Walk{Walked: walked(run, w, w.Graph.Visual), WalkedAt: w.Graph.WalkedAt, Findings: []Control{}, GraphPath: w.SavedTo, BaselineKept: w.NotSaved}
	for _, c := range w.Broken {
		d.Findings = append(d.Findings, Control{
			ID: c.ID, Severity: c.Outcome.Kind, Control: c.Action.Describe(), State: c.Route(), Detail: c.Outcome.Note,
			Node: c.From, URL: c.State.URL, Selector: c.Action.Selector.Value, Steps: w.Graph.Steps(c.Edge), AlsoIn: c.AlsoIn,
		})
	}
	return d
}

func diffOf(run *result.Run, w *result.Walk) Diff {
	diff, baseline := w.Diff, w.Diff.Baseline
	return Diff{
		Walked:           walked(run, w, diff.Visual),
		BaselineVersion:  orNull(cmp.Or(baseline.PagereelVersion, baseline.ClickgraphVersion)),
		VersionWarning:   orNull(graph.VersionWarning(baseline, w.Graph)),
		BaselineWalkedAt: baseline.WalkedAt, CurrentWalkedAt: w.Graph.WalkedAt, BaselineLimitHit: baseline.Coverage.LimitHit,
		Regressions: diff.Regressions, Fixed: diff.Fixed, Other: diff.Other, ConfigWarnings: diff.ConfigWarnings,
	}
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
