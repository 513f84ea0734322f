package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/verdict"
	"github.com/pagereel/pagereel/replay"
	"golang.org/x/sync/errgroup"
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
	// Remote, when set, runs the named checks in place of this machine. With Custom or Extra ones, all run here.
	Remote JudgeFunc
	// Jobs is how many captures are analyzed at once; on this machine at most one for each processor.
	Jobs     int
	Progress Progress
}

// JudgeFunc runs the named checks on the capture in dir. An error ends the whole replay.
type JudgeFunc func(ctx context.Context, dir string, checks []string, config analyze.Config) (verdict.Capture, error)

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
func (j *Judge) Captures(ctx context.Context, dirs []string) ([]verdict.Capture, error) {
	judged := make([]verdict.Capture, len(dirs))
	group, ctx := errgroup.WithContext(ctx)
	var progress sync.Mutex
	done := 0
	judge, jobs := j.judging.Remote, cmp.Or(j.judging.Jobs, runtime.NumCPU())
	if judge == nil || j.judging.Custom != nil || len(j.judging.Extra) > 0 {
		// A scan's Jobs may be sized for a fleet.
		jobs = min(jobs, runtime.NumCPU())
		judge = func(_ context.Context, dir string, _ []string, _ analyze.Config) (verdict.Capture, error) {
			return j.capture(dir), nil
		}
	}
	group.SetLimit(jobs)
	for i, dir := range dirs {
		if ctx.Err() != nil {
			return judged, cmp.Or(group.Wait(), context.Cause(ctx))
		}
		group.Go(func() (err error) {
			if judged[i], err = judge(ctx, dir, j.names, j.judging.Config); err != nil {
				return err
			}
			if j.judging.Progress != nil {
				progress.Lock()
				defer progress.Unlock()
				done++
				j.judging.Progress(done, len(dirs))
			}
			return nil
		})
	}
	return judged, group.Wait()
}

func (j *Judge) capture(dir string) verdict.Capture {
	capture, err := replay.Open(dir)
	if err != nil {
		return verdict.Capture{Dir: dir, NotMeasured: err.Error()}
	}
	judged := verdict.Describe(dir, capture.Manifest)
	result, err := j.analyzer.Run(capture)
	if err != nil {
		judged.NotMeasured = err.Error()
		return judged
	}
	if judged.NotMeasured == "" {
		judged.Findings = result.Findings
	}
	judged.Statuses = result.Statuses
	for _, status := range result.Statuses {
		judged.Durations = append(judged.Durations, result.Durations[status.Check])
	}
	return judged
}

// Save stores the analysis of captures of a run.
func (j *Judge) Save(run *store.Run, captures []verdict.Capture) (*store.Analysis, error) {
	config := j.judging.Config
	analysis := &store.Analysis{
		Full:   len(j.judging.Checks) == 0 && j.judging.Custom == nil && len(config.Settings) == 0,
		Checks: j.names, Settings: config.Settings, Ignore: config.Ignore,
	}
	var findings []store.FindingRow
	statuses := make([]store.StatusRow, 0, len(captures)*len(j.names))
	for _, c := range captures {
		found := map[string]int32{}
		for _, f := range c.Findings {
			text, err := json.Marshal(f)
			if err != nil {
				return nil, err
			}
			found[f.Kind]++
			findings = append(findings, store.FindingRow{
				Capture: c.ID, ID: f.ID, Kind: f.Kind, Severity: string(f.Severity), URL: f.URL, Profile: f.Profile,
				Selector: f.Selector, Elements: f.Elements, Target: f.Target, Message: f.Message, JSON: string(text),
			})
		}
		for i, s := range c.Statuses {
			row := store.StatusRow{
				Capture: c.ID, Kind: s.Check, Status: string(s.Outcome), Findings: found[s.Check], Judged: int32(s.Judged), Abstained: int32(s.Abstained),
				Reasons: slices.Sorted(maps.Keys(s.Reasons)), Error: s.Error, DurationMS: float64(c.Durations[i]) / float64(time.Millisecond),
			}
			for _, reason := range row.Reasons {
				row.ReasonCounts = append(row.ReasonCounts, int32(s.Reasons[reason]))
			}
			statuses = append(statuses, row)
		}
	}
	return analysis, run.SaveAnalysis(analysis, findings, statuses)
}
