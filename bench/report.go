package bench

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/jobs/labelling"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/queries"
)

// Review says how to judge recorded runs of the bench.
type Review struct {
	// Stores are the folders that hold the runs.
	Stores []string
	// Runs are ids or folders. By default they are the latest bench run of each
	// store, with the other shards of the same bench.
	Runs []string
	// Sources, if set, limits the figures to these sources of the runs.
	Sources []string
	// Earlier is the page of an earlier result. What moved is told against it, or against the runs' last result if that is newer.
	Earlier string
	// Checks replaces the built-in checks, and Config their settings.
	Checks []*analyze.Check
	Config analyze.Config
	// Labels are label files or folders.
	Labels []string
	// Gates is nil for the default gates.
	Gates []queries.Gate
	// Jobs is how many captures are judged at once; by default one for each processor.
	Jobs int
}

// benchRun is a run with its ledger.
type benchRun struct {
	*store.Run
	*ledger.Ledger
}

func (review Review) takes(s ledger.Subject) bool {
	return len(review.Sources) == 0 || slices.Contains(review.Sources, s.Source)
}

func sourcesOf(runs []benchRun) []string {
	sources := map[string]bool{}
	for _, run := range runs {
		for _, subject := range run.Subjects {
			sources[subject.Source] = true
		}
	}
	return slices.Sorted(maps.Keys(sources))
}

// Report replays the checks and the comparisons over the runs, with no browser, and computes every figure.
func Report(ctx context.Context, review Review) (*Results, error) {
	judge, err := pipeline.NewJudge(pipeline.Judging{Custom: review.Checks, Config: review.Config, Jobs: review.Jobs})
	if err != nil {
		return nil, err
	}
	runs, err := review.runs()
	if err != nil {
		return nil, err
	}
	if err := known("source", review.Sources, sourcesOf(runs)); err != nil {
		return nil, err
	}
	options := queries.Options{Stores: review.Stores, Gates: review.Gates, Sources: review.Sources}
	if options.Labels, err = labelling.Load(review.Stores, review.Labels...); err != nil {
		return nil, err
	}
	results := describe(ctx, runs, review)
	if shards := runs[0].Shards; len(runs) < shards {
		results.Problems = append(results.Problems, fmt.Sprintf("this is %d of %d shards; read them together with --replay", len(runs), shards))
	}
	for _, run := range runs {
		analysis, err := results.analyze(ctx, review, judge, run)
		if err != nil {
			return nil, err
		}
		results.Runs, results.Analyses = append(results.Runs, run.ID), append(results.Analyses, analysis)
	}
	options.Runs, options.Analyses = results.Runs, results.Analyses
	db, err := queries.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(results.compute(ctx, db), db.Close()); err != nil {
		return nil, err
	}
	last := filepath.Join(runs[0].Dir, lastResultFile)
	results.Moved = results.since(newest(last, documentOf(review.Earlier)))
	return results, results.save(last)
}

func describe(ctx context.Context, runs []benchRun, review Review) *Results {
	first, config := runs[0], review.Config
	results := &Results{
		Tool: "pagereel", Version: version.Number, Command: "bench", Problems: []string{},
		RecordedAt: first.StartedAt.UTC().Truncate(time.Second), RecordedCommit: first.Commit,
		AnalyzedAt: time.Now().UTC().Truncate(time.Second), AnalyzedCommit: commit(ctx),
		Machine: first.Machine, Jobs: first.Jobs, Seed: first.Seed,
	}
	if here := machine(); here != first.Machine {
		results.Machine += "; analysed on " + here
	}
	for _, name := range slices.Sorted(maps.Keys(config.Settings)) {
		results.Changed = append(results.Changed, fmt.Sprintf("%s=%v", name, config.Settings[name]))
	}
	for _, entry := range config.Ignore {
		results.Changed = append(results.Changed, "ignore "+entry)
	}
	if len(review.Sources) > 0 {
		results.Changed = append(results.Changed, "only "+strings.Join(review.Sources, " and "))
	}
	if review.Checks != nil {
		var names []string
		for _, check := range review.Checks {
			names = append(names, check.Name)
		}
		results.Changed = append(results.Changed, "the checks "+strings.Join(names, " "))
	}
	return results
}

// analyze stores a new analysis of a run and returns its id.
func (r *Results) analyze(ctx context.Context, review Review, judge *pipeline.Judge, run benchRun) (string, error) {
	dirs, err := run.Captures()
	if err != nil {
		return "", err
	}
	var checked []string
	byID, subjects := map[string]string{}, run.ByCapture()
	for _, dir := range dirs {
		// A capture that cannot be read goes to the judge, who says why.
		reader, err := format.Open(dir)
		if err == nil {
			byID[reader.Manifest.ID] = dir
		}
		if err != nil || review.takes(subjects[reader.Manifest.ID]) && !subjects[reader.Manifest.ID].IsVersion() {
			checked = append(checked, dir)
		}
	}
	comparisons, err := review.compareVersions(ctx, run, byID)
	if err != nil {
		return "", err
	}
	captures, err := judge.Captures(ctx, checked)
	if err != nil {
		return "", err
	}
	if err := review.supplement(ctx, run, captures); err != nil {
		return "", err
	}
	r.Problems = append(r.Problems, run.Problems...)
	if !run.Complete {
		r.Problems = append(r.Problems, "the run "+run.ID+" was interrupted")
	}
	if missing := len(run.Subjects) - len(dirs); missing > 0 {
		r.Problems = append(r.Problems, fmt.Sprintf("the run %s has lost %d of its captures", run.ID, missing))
	}
	for _, capture := range captures {
		// Only a capture that cannot be read has no status at all.
		if len(capture.Statuses) == 0 && capture.NotMeasured != "" {
			r.Problems = append(r.Problems, capture.NotMeasured)
		}
	}
	analysis, err := judge.Save(run.Run, captures)
	if err == nil && len(comparisons) > 0 {
		err = ledger.WriteComparisons(analysis.Dir, comparisons)
	}
	if err != nil {
		return "", fmt.Errorf("storing the analysis: %w", err)
	}
	return analysis.ID, nil
}

func (review Review) runs() ([]benchRun, error) {
	var chosen []benchRun
	var notFound error
	for _, dir := range review.Stores {
		s := store.Store{Dir: dir}
		if len(review.Runs) == 0 {
			latest, err := latestBench(s)
			if err != nil {
				return nil, err
			}
			chosen = append(chosen, latest...)
		}
		for _, ref := range review.Runs {
			run, err := s.Find(ref)
			if err != nil {
				notFound = err
				continue
			}
			book, err := ledger.Read(run.Dir)
			if book == nil {
				return nil, errors.Join(err, fmt.Errorf("the run %s was not made by `pagereel bench`", run.ID))
			}
			chosen = append(chosen, benchRun{run, book})
		}
	}
	slices.SortFunc(chosen, func(a, b benchRun) int { return strings.Compare(a.ID, b.ID) })
	if chosen = slices.CompactFunc(chosen, func(a, b benchRun) bool { return a.ID == b.ID }); len(chosen) < len(review.Runs) && notFound != nil {
		return nil, notFound
	}
	return chosen, nil
}

// latestBench returns a store's latest bench run, and the latest of each of its fellow shards.
func latestBench(s store.Store) (latest []benchRun, _ error) {
	runs, _ := s.Runs()
	seen := map[int]bool{}
	for _, run := range slices.Backward(runs) {
		book, err := ledger.Read(run.Dir)
		if err != nil {
			return nil, err
		}
		if book == nil || seen[book.Shard] || len(latest) > 0 && (book.Shards != latest[0].Shards || book.Seed != latest[0].Seed || book.Commit != latest[0].Commit) {
			continue
		}
		latest, seen[book.Shard] = append(latest, benchRun{run, book}), true
		if len(latest) >= book.Shards {
			break
		}
	}
	if len(latest) == 0 {
		return nil, fmt.Errorf("the store %s has no run of the bench; record one with `pagereel bench`", s.Dir)
	}
	return latest, nil
}
