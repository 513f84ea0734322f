package comparison

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/store"
)

// save stores the comparison in AFTER's run. Where it cannot, the result stands, with a notice.
func (j Job) save(run *result.Run, after *side) {
	c, home := run.Comparison, after.selection.Run
	if home == nil {
		if len(c.Changes) > 0 {
			run.Notices = append(run.Notices, "AFTER belongs to no run, so the comparison was not stored, and accept cannot find its changes")
		}
		return
	}
	captures := fmt.Sprint(slices.Sorted(maps.Keys(c.Before.Views)), slices.Sorted(maps.Keys(c.After.Views)))
	stored := &store.Comparison{ID: fmt.Sprintf("%.6x", sha256.Sum256([]byte(captures))), Before: c.Before.Run, Changes: []compare.Change{}}
	for _, change := range c.Changes {
		stored.Changes = append(stored.Changes, change.Change)
	}
	if err := home.SaveComparison(stored); err != nil {
		run.Notices = append(run.Notices, "the comparison was not stored, so accept cannot find its changes: "+err.Error())
		return
	}
	c.Stored = &result.Stored{Run: home.ID}
	if !j.Batch.Store.Holds(home) {
		c.Stored = &result.Stored{Run: home.Dir, Outside: true}
	}
}

// Stored returns changes from the comparisons that have one of the runs as AFTER; with no refs, from all in the store.
// Each of ids is taken from the latest comparison that has it. With no ids it returns all the changes of the latest.
func Stored(s store.Store, refs, ids []string) ([]result.Change, error) {
	comparisons, err := storedComparisons(s, refs)
	if err != nil {
		return nil, err
	}
	var changes []result.Change
	if len(ids) == 0 {
		for _, change := range comparisons[0].Changes {
			changes = append(changes, result.Change{Change: change, Status: result.New})
		}
		return changes, nil
	}
	latest := map[string]compare.Change{}
	for _, comparison := range slices.Backward(comparisons) {
		for _, change := range comparison.Changes {
			latest[change.ID] = change
		}
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		change, known := latest[id]
		if !known {
			return nil, fmt.Errorf("no stored comparison has the change %q; compare prints each change's id, and `pagereel query 'from changes'` lists them", id)
		}
		changes = append(changes, result.Change{Change: change, Status: result.New})
	}
	return changes, nil
}

// storedComparisons returns one or more, the latest first.
func storedComparisons(s store.Store, refs []string) (comparisons []*store.Comparison, err error) {
	runs, where := []*store.Run{}, "the store "+s.Dir
	if len(refs) == 0 {
		// A run that cannot be read has no comparison to offer.
		runs, _ = s.Runs()
	} else {
		selections, err := pipeline.Select(s, refs)
		if err != nil {
			return nil, err
		}
		for _, selection := range selections {
			if selection.Run != nil {
				runs = append(runs, selection.Run)
			}
		}
		where = strings.Join(refs, ", ")
	}
	for _, run := range runs {
		paths, listErr := run.ComparisonFiles()
		err = errors.Join(err, listErr)
		for _, path := range paths {
			comparison, readErr := store.ReadComparison(path)
			comparisons, err = append(comparisons, comparison), errors.Join(err, readErr)
		}
	}
	if err == nil && len(comparisons) == 0 {
		err = fmt.Errorf("%s holds no comparison; `pagereel compare BEFORE AFTER` stores one in the run of AFTER", where)
	}
	slices.SortStableFunc(comparisons, func(a, b *store.Comparison) int { return b.CreatedAt.Compare(a.CreatedAt) })
	return comparisons, err
}
