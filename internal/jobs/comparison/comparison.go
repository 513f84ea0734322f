// Package comparison is the job of compare: it records or finds two versions of an app, pairs their pages, and says what changed.
package comparison

import (
	"context"
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/store"
)

// Job says how to compare.
type Job struct {
	// Batch has the store, and says how a live side is recorded. Its Targets are recorded beside that side.
	Batch pipeline.Batch
	// Record records a live side, as pipeline.Capture does.
	Record   func(pipeline.Batch) (*store.Run, []pipeline.Recorded, error)
	Judging  pipeline.Judging
	Progress pipeline.Progress
}

// Compare returns the run of AFTER with its Comparison, which it stores there too.
// A side is a run, a folder of a run or of captures, or a target to record.
func (j Job) Compare(ctx context.Context, beforeRef, afterRef string) (*result.Run, error) {
	judge, err := pipeline.NewJudge(j.Judging)
	if err != nil {
		return nil, err
	}
	before, after, err := j.sides(beforeRef, afterRef)
	if err != nil {
		return nil, err
	}
	for _, s := range []*side{before, after} {
		if err := s.judge(ctx, judge); err != nil {
			return nil, err
		}
	}
	run := after.run
	run.Comparison = &result.Comparison{Before: j.described(before), After: j.described(after)}
	run.Lost, run.Notices = append(before.run.Lost, run.Lost...), append(before.run.Notices, run.Notices...)
	if slices.Equal(before.selection.Dirs, after.selection.Dirs) {
		run.Notices = append(run.Notices, "BEFORE and AFTER are the same recording")
	}

	m := match(before, after)
	pairs := m.pairs()
	keepNewFindings(m, pairs)
	if err := j.comparePairs(ctx, m, pairs); err != nil {
		return nil, err
	}
	gather(run, pairs)
	if err := j.dropUnsteadyFindings(ctx, run, pairs); err != nil {
		return nil, err
	}
	j.save(run, after)
	return run, nil
}

// sides resolves both sides before it records either, so that "latest" is not what it has just recorded.
func (j Job) sides(beforeRef, afterRef string) (before, after *side, err error) {
	if before, err = j.resolve("BEFORE", beforeRef); err != nil {
		return nil, nil, err
	}
	if after, err = j.resolve("AFTER", afterRef); err != nil {
		return nil, nil, err
	}
	err = j.checkSides(before, after)
	if err == nil && before.live {
		tags := j.Batch.Tags
		if after.live {
			// A tag such as a commit is true of one version only.
			tags = nil
		}
		err = j.record(before, tags)
	}
	if err == nil && after.live {
		err = j.record(after, j.Batch.Tags)
	}
	return before, after, err
}

// judge runs the checks on a side. A live one keeps the analysis, as a scan does.
func (s *side) judge(ctx context.Context, judge *pipeline.Judge) error {
	replayed, err := judge.Replay(ctx, []pipeline.Selection{s.selection}, s.live)
	if err != nil {
		return err
	}
	s.run, s.interrupted = replayed.Run(), len(replayed.Partial) > 0
	if replayed.SaveErr != nil {
		s.run.Notices = append(s.run.Notices, fmt.Sprintf("the analysis of %s was not stored: %v", s.role, replayed.SaveErr))
	}
	for i := range s.run.Lost {
		s.run.Lost[i].Reason = s.role + ": " + s.run.Lost[i].Reason
	}
	s.indexPages()
	return nil
}

// gather folds what the pairs found into the run.
func gather(run *result.Run, pairs []*pair) {
	results := make([]compare.Result, len(pairs))
	for i, p := range pairs {
		results[i] = p.found
		for _, reason := range p.before.Gaps {
			if !slices.Contains(p.after.Gaps, reason) {
				p.after.Gaps = append(p.after.Gaps, "BEFORE: "+reason)
			}
		}
		for _, gap := range p.found.Incomplete {
			if !slices.Contains(p.after.Gaps, gap.Reason) {
				p.after.Gaps = append(p.after.Gaps, gap.Reason)
			}
		}
		for _, gap := range p.found.NotMeasured {
			run.Lost = append(run.Lost, result.Gap(gap))
		}
	}
	folded := compare.Fold(results...)
	run.Comparison.Unstable = folded.Unstable
	for _, change := range folded.Changes {
		run.Comparison.Changes = append(run.Comparison.Changes, result.Change{Change: change, Status: result.New})
	}
}
