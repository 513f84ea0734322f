package pipeline

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/pagereel/pagereel/internal/result"
)

// AsScanned returns the judging of the first run's first analysis, so that
// what follows a scan speaks of the scan's findings and not of a later experiment's.
// A judging that names checks, settings or things to ignore is returned as it is.
func AsScanned(judging Judging, selections []Selection) Judging {
	if selections[0].Run == nil || len(judging.Checks)+len(judging.Config.Settings)+len(judging.Config.Ignore) > 0 {
		return judging
	}
	// A damaged analysis is passed over; the captures are judged afresh anyway.
	analyses, _ := selections[0].Run.Analyses()
	if len(analyses) == 0 {
		return judging
	}
	first := analyses[0]
	judging.Checks, judging.Config.Settings, judging.Config.Ignore = first.Checks, first.Settings, first.Ignore
	return judging
}

// Review judges stored captures for the gate and the reports, and stores nothing.
func Review(ctx context.Context, judging Judging, selections []Selection) (*result.Run, error) {
	judge, err := NewJudge(judging)
	if err != nil {
		return nil, err
	}
	replayed, err := judge.Replay(ctx, selections, false)
	if err != nil {
		return nil, err
	}
	run := replayed.Run()
	for _, name := range slices.Sorted(maps.Keys(judging.Config.Settings)) {
		run.Notices = append(run.Notices, fmt.Sprintf("judged with --set %s=%v", name, judging.Config.Settings[name]))
	}
	return run, nil
}
