package comparison

import (
	"context"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/result/gate"
)

// keepNewFindings leaves in AFTER's run the findings that BEFORE lacks, and gives each pair its own.
func keepNewFindings(m matching, pairs []*pair) {
	run := m.after.run
	pairOf := map[*result.View]*pair{}
	for _, p := range pairs {
		pairOf[p.before], pairOf[p.after] = p, p
	}
	var earlier []result.Entry
	for _, f := range m.before.run.Findings {
		if p := pairOf[f.View]; p != nil {
			// The gate pairs findings by page, and two single pages may have different addresses.
			view := *f.View
			view.Page, f.View = p.after.Page, &view
			earlier = append(earlier, f)
		}
	}
	gate.Compare(run, earlier, "")
	if len(pairs) == 1 {
		run.AddRegressions(m.before.run)
	}
	run.Findings = slices.DeleteFunc(run.Findings, result.Entry.Accepted)
	run.Fixed = slices.DeleteFunc(run.Fixed, isIntermittent)
	for i := range run.Findings {
		f := &run.Findings[i]
		if p := pairOf[f.View]; p != nil && judged(p.before, f.Kind) {
			p.findings = append(p.findings, f.Finding)
		} else {
			f.Status, f.Note = result.Unjudged, "BEFORE was not judged for this, so it may be old"
		}
	}
}

// judged reports whether a fault of some kind would have been reported on a view.
func judged(view *result.View, kind string) bool {
	return !slices.ContainsFunc(view.Statuses, func(s analyze.Status) bool {
		return s.Check == kind && (s.Outcome == analyze.NoEvidence || s.Outcome == analyze.Failed)
	})
}

func isIntermittent(f result.Entry) bool { return f.Measured["intermittent"] == true }

// dropUnsteadyFindings lists as unstable the new findings that one version need not have on every load.
func (j Job) dropUnsteadyFindings(ctx context.Context, run *result.Run, pairs []*pair) error {
	onUnstable := map[*result.View][]string{}
	for _, p := range pairs {
		if len(p.findings) == 0 || len(p.found.Unstable) == 0 {
			continue
		}
		var err error
		if onUnstable[p.after], err = j.findingsOnUnstable(ctx, p); err != nil {
			return err
		}
	}
	run.Findings = slices.DeleteFunc(run.Findings, func(f result.Entry) bool {
		reason := " is on something that differs from load to load"
		if isIntermittent(f) {
			reason = " shows on some loads only"
		} else if !slices.Contains(onUnstable[f.View], f.ID) {
			return false
		}
		unstable := compare.Unstable{URL: f.URL, Profile: f.Profile, Selector: f.Selector, Reason: "its finding " + f.Kind + reason}
		run.Comparison.Unstable = append(run.Comparison.Unstable, unstable)
		return true
	})
	return nil
}

// findingsOnUnstable returns the ids of AFTER's findings that go when what is unstable is ignored.
func (j Job) findingsOnUnstable(ctx context.Context, p *pair) (ids []string, err error) {
	judging := j.Judging
	judging.Progress, judging.Config.Ignore = nil, slices.Clone(judging.Config.Ignore)
	for _, unstable := range p.found.Unstable {
		// To ignore the whole page would hide every finding on it.
		isPart := unstable.Selector != "html" && unstable.Selector != "body"
		if _, err := analyze.New(nil, analyze.Config{Ignore: []string{unstable.Selector}}); err == nil && isPart {
			judging.Config.Ignore = append(judging.Config.Ignore, unstable.Selector)
		}
	}
	judge, err := pipeline.NewJudge(judging)
	if err != nil {
		return nil, err
	}
	steady, err := judge.Captures(ctx, []string{p.after.Dir})
	if err != nil || steady[0].NotMeasured != "" {
		return nil, err
	}
	for _, f := range p.findings {
		isLeft := slices.ContainsFunc(steady[0].Findings, func(left analyze.Finding) bool { return left.ID == f.ID })
		if ranAgain := slices.ContainsFunc(steady[0].Statuses, func(s analyze.Status) bool { return s.Check == f.Kind }); ranAgain && !isLeft {
			ids = append(ids, f.ID)
		}
	}
	return ids, nil
}
