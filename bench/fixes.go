package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/bench/internal/plant"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/jobs/fix"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/labels"
	"github.com/pagereel/pagereel/replay"
)

// Each fault here costs three loads or more, so this part plants this many times fewer.
const fixThinning = 4

// trialMark is an empty rule by which the planter knows the stylesheet on trial.
const trialMark = "fix-on-trial {}"

var fixedKinds = []string{
	"text-invisible", "pointer-events-leak", "scroll-lock-stuck", "click-blocked",
	"focus-obscured", "control-unreachable", "image-distorted", "page-overflow-x",
}

// planterSeesFix reports whether a form's proof would notice a stylesheet that
// cures it. The others measure a stand-in for hover or focus, ignore
// object-fit, or are taken while the stylesheet is set aside.
func planterSeesFix(fault ledger.Fault) bool {
	return !slices.Contains([]string{"image-distorted", "control-unreachable", "focus-obscured"}, fault.Kind) && !strings.HasPrefix(fault.Form, "on-")
}

// fixes plants the kinds that CSS can cure, and has package fix cure them.
func (r *recorder) fixes(ctx context.Context) error {
	judge, err := pipeline.NewJudge(pipeline.Judging{})
	if err != nil {
		return err
	}
	var jobs []job
	for _, scene := range plant.Scenes() {
		scene.Kinds = slices.DeleteFunc(r.narrow(scene).Kinds, func(forms []plant.Form) bool { return !slices.Contains(fixedKinds, forms[0].Kind) })
		if len(scene.Kinds) == 0 {
			continue
		}
		pages, seeds := r.hosts(ctx, scene), r.random(scene.Name+" fixes")
		for n := 0; n*fixThinning < r.Faults && len(pages) > 0; n++ {
			t := fixTrial{recorder: r, analyzer: judge.Analyzer(), page: pages[n%len(pages)], seed: seeds.Uint32()}
			t.profile, t.forms = scene.Take(n)
			jobs = append(jobs, job{fmt.Sprint(scene.Name, " ", n), func(ctx context.Context, _ int) error { return t.run(ctx) }})
		}
	}
	return r.do(ctx, "fixes", r.Jobs, jobs)
}

// fixTrial is one page view with faults in it. Its captures are not kept.
type fixTrial struct {
	*recorder
	analyzer *analyze.Analyzer
	page     page
	profile  string
	forms    []plant.Form
	seed     uint32
	scratch  string
}

// load plants the faults afresh, so that the proofs are of this load alone.
func (t fixTrial) load(ctx context.Context, name, stylesheet string) (dir string, faults []ledger.Fault, err error) {
	plot, err := plant.Start(t.page.url, t.forms, t.seed)
	if err != nil {
		return "", nil, err
	}
	defer func() { _ = plot.Close() }()
	dir = filepath.Join(t.scratch, name)
	if err := os.RemoveAll(dir); err != nil {
		return "", nil, err
	}
	if stylesheet != "" {
		stylesheet = trialMark + stylesheet
	}
	_, err = t.browser.Record(ctx, plot.URL, dir, capture.Options{Profile: t.profile, Isolate: t.page.site.isolated, CSS: stylesheet})
	return dir, plot.Faults(), err
}

func (t fixTrial) run(ctx context.Context) (err error) {
	if t.scratch, err = os.MkdirTemp("", "pagereel-bench-fix-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(t.scratch)) }()
	before, faults, err := t.load(ctx, "before", "")
	if err != nil || !slices.ContainsFunc(faults, func(f ledger.Fault) bool { return f.Took }) {
		return err
	}
	report, err := fix.Search(ctx, t.analyzer, []fix.Load{{Dir: before, Again: func(ctx context.Context, stylesheet string) (string, error) {
		dir, _, err := t.load(ctx, "trial", stylesheet)
		return dir, err
	}}})
	if err != nil {
		return err
	}
	var proofs []ledger.Fault
	var audit analyze.Result
	if report.Stylesheet != "" {
		if proofs, audit, err = t.audit(ctx, report.Stylesheet); err != nil {
			return err
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for i, fault := range faults {
		row, reported := fixOf(fault, report.Changes, audit.Findings)
		if !fault.Took || !reported {
			continue
		}
		if row.Kept && planterSeesFix(fault) && proofs[i].Took {
			row.Refuted, row.Why = true, "the planter still measures it: "+proofs[i].Proof
		}
		row.Page, row.Profile = labels.PageKey(t.page.site.Source.Name, t.page.url), t.profile
		t.book.Fixes = append(t.book.Fixes, row)
	}
	return nil
}

// audit loads the page with the finished stylesheet, in a load that had no say in it.
func (t fixTrial) audit(ctx context.Context, stylesheet string) ([]ledger.Fault, analyze.Result, error) {
	dir, proofs, err := t.load(ctx, "audit", stylesheet)
	if err != nil {
		return nil, analyze.Result{}, err
	}
	recording, err := replay.Open(dir)
	if err != nil {
		return nil, analyze.Result{}, err
	}
	result, err := t.analyzer.Run(recording)
	return proofs, result, err
}

// fixOf sums up the changes whose findings are of the fault.
func fixOf(fault ledger.Fault, changes []fix.Change, audited []analyze.Finding) (row ledger.Fix, reported bool) {
	row = ledger.Fix{Kind: fault.Kind, Form: fault.Form, Kept: true}
	for _, change := range changes {
		for _, f := range change.Before {
			text, _ := json.Marshal(f)
			if f.Kind != fault.Kind || !strings.Contains(string(text), fault.Selector) || !strings.Contains(string(text), fault.Mention) {
				continue
			}
			if reported = true; change.Status != fix.Fixed {
				row.Kept, row.Refuted, row.Why = false, false, change.After
			} else if row.Kept && slices.ContainsFunc(audited, func(g analyze.Finding) bool { return g.ID == f.ID }) {
				row.Refuted, row.Why = true, "the finding came back"
			}
		}
	}
	return row, reported
}
