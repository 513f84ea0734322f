package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/bench/internal/photo"
	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/replay"
)

// splitVersions parts the captures that are for compare, by id, from those that are for the checks.
func (run benchRun) splitVersions(dirs []string) (versions map[string]string, others []string) {
	versions, subjects := map[string]string{}, run.ByCapture()
	for _, dir := range dirs {
		if reader, err := format.Open(dir); err == nil && subjects[reader.Manifest.ID].IsVersion() {
			versions[reader.Manifest.ID] = dir
		} else {
			others = append(others, dir)
		}
	}
	return versions, others
}

// compareVersions compares each pair that the judge gave a verdict, and stores what came of it in the run.
func (review Review) compareVersions(ctx context.Context, run benchRun, dirs map[string]string) error {
	if len(run.Mutations) == 0 {
		return nil
	}
	var judged []ledger.Mutation
	for _, m := range run.Mutations {
		if m.Looks == photo.Visible || m.Looks == photo.Invisible {
			judged = append(judged, m)
		}
	}
	comparisons := make([]ledger.Comparison, len(judged))
	var group errgroup.Group
	group.SetLimit(cmp.Or(review.Jobs, runtime.NumCPU()))
	for i, m := range judged {
		group.Go(func() error {
			if comparisons[i].After = m.After; ctx.Err() != nil {
				return context.Cause(ctx)
			}
			if err := review.comparePair(&comparisons[i], dirs[m.Before], dirs[m.Further], dirs[m.After]); err != nil {
				comparisons[i].Error = err.Error()
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ledger.WriteComparisons(run.Dir, comparisons)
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
	}
	if err == nil && len(result.NotMeasured) > 0 {
		err = errors.New("not measured: " + result.NotMeasured[0].Reason)
	}
	return err
}
