package bench

import (
	"context"
	"io"
	"path/filepath"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/internal/extrachecks/widths"
	"github.com/pagereel/pagereel/internal/jobs/learn"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/store/ledger"
)

// supplement adds what the checks that run only on request say of a run's captures.
// They get a pass of their own, so that they take over none of the default checks' cost.
func (review Review) supplement(ctx context.Context, run benchRun, captures []result.Capture) error {
	if review.Checks != nil {
		return nil
	}
	subjects := run.ByCapture()
	those := func(source string, roles ...string) (chosen []*result.Capture) {
		for i, c := range captures {
			if s := subjects[c.ID]; c.NotMeasured == "" && slices.Contains(roles, s.Role) && (source == "" || s.Source == source) {
				chosen = append(chosen, &captures[i])
			}
		}
		return chosen
	}
	if err := review.alsoJudge(ctx, those("", ledger.RoleCase, ledger.RoleUnmodified, ledger.RolePlanted), optInChecks()...); err != nil {
		return err
	}
	if err := review.alsoJudge(ctx, those("", ledger.RoleSearched, ledger.RoleBanded), widths.CutOff); err != nil {
		return err
	}
	// Sources share routes, so each learns on its own.
	history := map[string][]string{}
	for _, c := range those("", ledger.RoleEarlier) {
		history[subjects[c.ID].Source] = append(history[subjects[c.ID].Source], c.Dir)
	}
	learner := learn.Options{Store: store.Store{Dir: filepath.Join(run.Dir, "..", "..")}, MinViews: earlierViews, MinShare: learn.DefaultMinShare, Log: io.Discard}
	for source, dirs := range history {
		file, _, err := learner.From(ctx, dirs)
		if err != nil {
			return err
		}
		if err := review.alsoJudge(ctx, those(source, ledger.RoleLater, ledger.RoleChanged), file.Check()); err != nil {
			return err
		}
	}
	return nil
}

func optInChecks() []*analyze.Check {
	return slices.DeleteFunc(checks.All(), func(check *analyze.Check) bool { return !check.OptIn })
}

func (review Review) alsoJudge(ctx context.Context, captures []*result.Capture, more ...*analyze.Check) error {
	judge, err := pipeline.NewJudge(pipeline.Judging{Custom: more, Config: analyze.Config{Ignore: review.Config.Ignore}, Jobs: review.Jobs})
	if err != nil {
		return err
	}
	var dirs []string
	for _, c := range captures {
		dirs = append(dirs, c.Dir)
	}
	judged, err := judge.Captures(ctx, dirs)
	for i, c := range captures {
		c.Findings, c.Statuses = append(c.Findings, judged[i].Findings...), append(c.Statuses, judged[i].Statuses...)
		c.Durations = append(c.Durations, judged[i].Durations...)
	}
	return err
}
