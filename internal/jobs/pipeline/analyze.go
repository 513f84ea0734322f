package pipeline

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/result/sight"
	"github.com/pagereel/pagereel/replay"
)

// Judging says which checks to run, and how.
type Judging struct {
	// Checks names the checks; none means the default set.
	Checks []string
	// Custom, when set, is run instead of the named checks.
	Custom []*analyze.Check
	// Extra checks, which come from a user's files, run beside the others.
	Extra  []*analyze.Check
	Config analyze.Config
	// Prepare, when set, is given the captures before the checks are.
	Prepare func(ctx context.Context, dirs []string) error
	// Remote, when set, runs the named checks in place of this machine. With Custom or Extra ones, all run here.
	Remote JudgeFunc
	// Jobs is how many captures are analyzed at once; on this machine at most one for each processor.
	Jobs     int
	Progress Progress
	// Usual is what the project's configuration file chooses. An analysis that keeps to it is a full one.
	Usual Choice
	// Brief has a replay keep only what its text and its JSON document need, so
	// that its memory does not grow with the captures that have nothing to report.
	Brief bool
}

// Choice is some checks, changed settings and things to ignore. The zero Choice is the defaults.
type Choice struct {
	Checks   []string
	Settings map[string]float64
	Ignore   []string
}

// JudgeFunc runs the named checks on the capture in dir. An error ends the whole replay.
type JudgeFunc func(ctx context.Context, dir string, checks []string, config analyze.Config) (result.Capture, error)

// Judge analyzes captures under one Judging.
type Judge struct {
	judging  Judging
	names    []string
	analyzer *analyze.Analyzer
}

// NewJudge rejects an unknown check, setting or ignore entry, so call it before recording anything.
func NewJudge(judging Judging) (*Judge, error) {
	chosen, err := judging.Custom, error(nil)
	if chosen == nil {
		if chosen, err = checks.Select(judging.Checks...); err != nil {
			return nil, err
		}
	}
	j := &Judge{judging: judging}
	for _, check := range chosen {
		j.names = append(j.names, check.Name)
	}
	j.analyzer, err = analyze.New(slices.Concat(chosen, judging.Extra), judging.Config)
	return j, err
}

// Analyzer runs the chosen checks on one capture.
func (j *Judge) Analyzer() *analyze.Analyzer { return j.analyzer }

// Captures analyzes the captures in the given folders and returns them in the
// same order. One that cannot be read has its error as its NotMeasured.
func (j *Judge) Captures(ctx context.Context, dirs []string) ([]result.Capture, error) {
	judged := make([]result.Capture, 0, len(dirs))
	err := j.each(ctx, dirs, func(c result.Capture) { judged = append(judged, c) })
	return judged, err
}

// lookAhead is how many results for each job may wait behind a slow capture.
const lookAhead = 64

// each analyzes several captures at once, and hands them to use in order, one at a time.
func (j *Judge) each(ctx context.Context, dirs []string, use func(result.Capture)) error {
	if prepare := j.judging.Prepare; prepare != nil {
		if err := prepare(ctx, dirs); err != nil {
			return err
		}
	}
	judge, jobs := j.judging.Remote, cmp.Or(j.judging.Jobs, runtime.NumCPU())
	if judge == nil || j.judging.Custom != nil || len(j.judging.Extra) > 0 {
		// A scan's Jobs may be sized for a fleet.
		jobs = min(jobs, runtime.NumCPU())
		judge = func(_ context.Context, dir string, _ []string, _ analyze.Config) (result.Capture, error) {
			return j.capture(dir), nil
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(jobs + 1)
	pending := make(chan chan result.Capture, min(len(dirs), jobs*lookAhead))
	group.Go(func() error {
		defer close(pending)
		for _, dir := range dirs {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			slot := make(chan result.Capture, 1)
			pending <- slot
			group.Go(func() error {
				defer close(slot)
				judged, err := judge(ctx, dir, j.names, j.judging.Config)
				if err == nil {
					slot <- judged
				}
				return err
			})
		}
		return nil
	})
	done := 0
	for slot := range pending {
		if judged, ok := <-slot; ok {
			use(judged)
			if done++; j.judging.Progress != nil {
				j.judging.Progress(done, len(dirs))
			}
		}
	}
	return group.Wait()
}

func (j *Judge) capture(dir string) result.Capture { return j.judge(dir, false) }

// judge analyzes one capture. linked is as for sight.Of.
func (j *Judge) judge(dir string, linked bool) result.Capture {
	start := time.Now()
	capture, err := replay.Open(dir)
	if err != nil {
		return result.Capture{Dir: dir, NotMeasured: err.Error()}
	}
	judged := result.Describe(dir, capture.Manifest)
	judged.NoteWrites(capture.Events())
	found, runErr := j.analyzer.Run(capture)
	miss, sightErr := sight.Of(capture, linked)
	if err := cmp.Or(runErr, sightErr); err != nil {
		judged.NotMeasured = err.Error()
		return judged
	}
	found = miss.Apply(capture, found)
	judged.NotMeasured, judged.Findings, judged.Statuses = miss.Reason, found.Findings, found.Statuses
	judged.SharedTime = time.Since(start)
	for _, status := range found.Statuses {
		judged.Durations = append(judged.Durations, found.Durations[status.Check])
		judged.SharedTime -= found.Durations[status.Check]
	}
	return judged
}
