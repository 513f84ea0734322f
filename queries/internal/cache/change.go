package cache

import (
	"maps"
	"slices"
)

// part is a unit with its run.
type part struct {
	Unit
	run int64
}

// change is the difference between a cache file and its store.
type change struct {
	add  []part
	drop []int64
}

func diff(table Table, held map[int64]int64) change {
	var c change
	wanted, kept := map[int64]bool{}, map[int64]bool{}
	for _, run := range table.Kept {
		kept[ID(run)] = true
	}
	for _, run := range slices.Sorted(maps.Keys(table.Wanted)) {
		for _, unit := range table.Wanted[run] {
			id := ID(unit.Key)
			wanted[id] = true
			if _, ok := held[id]; !ok {
				c.add = append(c.add, part{unit, ID(run)})
			}
		}
	}
	for unit, run := range held {
		if !wanted[unit] && !kept[run] {
			c.drop = append(c.drop, unit)
		}
	}
	return c
}

// plan is diff less the leading units that cannot be read, so that a damaged
// capture does not have the file rewritten for every query.
func (c *Cache) plan(table Table, held map[int64]int64) change {
	change := diff(table, held)
	for len(change.add) > 0 {
		_, err := change.add[0].Read()
		if err == nil {
			break
		}
		c.Skip(err)
		change.add = change.add[1:]
	}
	return change
}
