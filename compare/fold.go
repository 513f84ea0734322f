package compare

import (
	"cmp"
	"slices"
)

// Fold joins the results of several pages and profiles, so that one cause is one change.
func Fold(results ...Result) Result {
	folded := Result{Changes: []Change{}, Unstable: []Unstable{}, NotMeasured: []Gap{}, Incomplete: []Gap{}}
	var all []Change
	for _, r := range results {
		all = append(all, r.Changes...)
		folded.Unstable = append(folded.Unstable, r.Unstable...)
		folded.NotMeasured = append(folded.NotMeasured, r.NotMeasured...)
		folded.Incomplete = append(folded.Incomplete, r.Incomplete...)
	}
	folded.Unstable, folded.NotMeasured, folded.Incomplete = distinct(folded.Unstable), distinct(folded.NotMeasured), distinct(folded.Incomplete)

	// The first of a change's views speaks for it: the worst, and among those the earliest.
	slices.SortStableFunc(all, func(a, b Change) int { return b.Severity.Rank() - a.Severity.Rank() })
	index := map[string]int{}
	for _, change := range all {
		if at, seen := index[change.ID]; seen {
			folded.Changes[at].absorb(change)
			continue
		}
		index[change.ID], change.Places = len(folded.Changes), slices.Clone(change.Places)
		folded.Changes = append(folded.Changes, change)
	}
	slices.SortStableFunc(folded.Changes, func(a, b Change) int {
		return cmp.Or(b.Severity.Rank()-a.Severity.Rank(), cmp.Compare(b.weight, a.weight))
	})
	return folded
}

// absorb adds the page views of another sighting. A further state of one view adds nothing.
func (c *Change) absorb(other Change) {
	known := len(c.Places)
	for _, place := range other.Places {
		if !slices.ContainsFunc(c.Places[:known], func(p Place) bool { return p.URL == place.URL && p.Profile == place.Profile }) {
			c.Places = append(c.Places, place)
		}
	}
	if len(c.Places) > known {
		c.Affected, c.weight = c.Affected+other.Affected, c.weight+other.weight
	}
}

func distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
