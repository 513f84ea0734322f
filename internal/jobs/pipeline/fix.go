package pipeline

import (
	"context"
	"os"
	"path/filepath"

	"github.com/pagereel/pagereel/internal/jobs/fix"
)

// Fix records and judges the batch as a scan would, then tries what its findings suggest.
func (j *Judge) Fix(ctx context.Context, batch Batch) (report *fix.Report, err error) {
	// A fix compares no versions, so it has no use for further loads unless they were asked for.
	batch.Loads = max(batch.Loads, 1)
	batch.then = func(ctx context.Context, r *Recorder, recorded []Recorded) (_ []Recorded, err error) {
		report, err = j.tryFixes(ctx, r, recorded)
		return nil, err
	}
	run, recorded, err := Capture(ctx, batch)
	if err != nil {
		return nil, err
	}
	report.Run = run.ID
	_, err = j.Replay(ctx, []Selection{WholeRun(run, recorded)}, true)
	return report, err
}

// tryFixes keeps its captures out of the store: they are not of the pages as they are.
func (j *Judge) tryFixes(ctx context.Context, r *Recorder, recorded []Recorded) (*fix.Report, error) {
	scratch, err := os.MkdirTemp("", "pagereel-fix-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	dir := filepath.Join(scratch, "trial")
	loads := make([]fix.Load, len(recorded))
	for i, one := range recorded {
		loads[i] = fix.Load{Dir: one.Dir, Again: func(ctx context.Context, stylesheet string) (string, error) {
			if err := os.RemoveAll(dir); err != nil {
				return "", err
			}
			options := one.source.Options
			options.Target, options.Profile, options.CSS = one.source.Target, one.Manifest.Profile.Name, stylesheet
			r.count(0, 1)
			defer r.count(1, 0)
			_, err := r.Capture(ctx, one.source.URL, dir, options)
			return dir, err
		}}
	}
	return fix.Search(ctx, j.analyzer, loads)
}
