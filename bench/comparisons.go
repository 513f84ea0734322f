package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/bench/internal/photo"
	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/replay"
)

// trial is the captures of one comparison, by id.
type trial struct{ before, further, after string }

// trials lists the mutations that the judge gave a verdict, and the pairs that have two sides.
func (run benchRun) trials() (all []trial) {
	for _, m := range run.Mutations {
		if m.Looks == photo.Visible || m.Looks == photo.Invisible {
			all = append(all, trial{m.Before, m.Further, m.After})
		}
	}
	for _, p := range run.Pairs {
		if p.Further != "" {
			all = append(all, trial{p.Correct, p.Further, cmp.Or(p.Reported, p.Rewritten)})
		}
	}
	return all
}

// compareVersions makes the run's comparisons. dirs gives each capture's folder by its id.
func (review Review) compareVersions(ctx context.Context, run benchRun, dirs map[string]string) ([]ledger.Comparison, error) {
	subjects := run.ByCapture()
	trials := slices.DeleteFunc(run.trials(), func(t trial) bool { return !review.takes(subjects[t.before]) })
	comparisons := make([]ledger.Comparison, len(trials))
	var group errgroup.Group
	group.SetLimit(cmp.Or(review.Jobs, runtime.NumCPU()))
	for i, t := range trials {
		group.Go(func() error {
			if comparisons[i].After = t.after; ctx.Err() != nil {
				return context.Cause(ctx)
			}
			if err := review.comparePair(&comparisons[i], dirs[t.before], dirs[t.further], dirs[t.after]); err != nil {
				comparisons[i].Error = err.Error()
			}
			return nil
		})
	}
	return comparisons, group.Wait()
}

// comparePair gives only the earlier side a further load, which leaves compare less to learn from than a scan does.
func (review Review) comparePair(row *ledger.Comparison, beforeDir, furtherDir, afterDir string) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v", fault)
		}
	}()
	before, beforeErr := replay.Open(beforeDir)
	further, furtherErr := replay.Open(furtherDir)
	after, afterErr := replay.Open(afterDir)
	if err := errors.Join(beforeErr, furtherErr, afterErr); err != nil {
		return err
	}
	if row.PixelDiff, err = photo.CapturesDiffer(before, after); err != nil {
		return err
	}
	result, err := compare.Pages(
		compare.Side{Capture: before, Others: []*replay.Capture{further}}, compare.Side{Capture: after}, compare.Options{Ignore: review.Config.Ignore})
	for _, change := range result.Changes {
		cause := cmp.Or(change.Cause, &compare.Cause{})
		row.IDs, row.Properties, row.Messages = append(row.IDs, change.ID), append(row.Properties, cause.Property), append(row.Messages, change.Message)
		row.Selectors = append(row.Selectors, strings.Join(append([]string{change.Selector, change.Component, cause.Selector}, change.Elements...), ","))
	}
	if err == nil && len(result.NotMeasured) > 0 {
		err = errors.New("not measured: " + result.NotMeasured[0].Reason)
	}
	return err
}
