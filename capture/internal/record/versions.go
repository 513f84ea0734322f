package record

import (
	"slices"

	"github.com/pagereel/pagereel/internal/format"
)

// versions keeps a table whose rows carry a span: a thing gets a new row only when it changes.
type versions[R any] struct {
	rows []R
	// latest holds, by key, one more than the index of a thing's newest row.
	latest []int32
	// open lists the rows that hold in the latest snapshot.
	open []int32

	// key is a small number that stands for a thing, or None for a row to leave out.
	key  func(index int, row *R) int32
	span func(*R) *format.Span
	// same compares two rows whose spans are equal.
	same func(a, b *R) bool
}

// set says that these rows, and no others, hold in the snapshot, which follows the last one.
func (v *versions[R]) set(snapshot int32, current []R) {
	v.open = v.open[:0]
	for i := range current {
		row := &current[i]
		key := v.key(i, row)
		if key == format.None {
			continue
		}
		if missing := int(key) + 1 - len(v.latest); missing > 0 {
			v.latest = slices.Grow(v.latest, missing)[:key+1]
		}
		if !v.prolong(v.latest[key]-1, snapshot, row) {
			*v.span(row) = format.Span{First: snapshot, Last: snapshot}
			v.rows = append(v.rows, *row)
			v.latest[key] = int32(len(v.rows))
		}
		v.open = append(v.open, v.latest[key]-1)
	}
}

// prolong makes a stored row hold in the snapshot too, if it held in the one before and equals row.
func (v *versions[R]) prolong(at, snapshot int32, row *R) bool {
	if at < 0 {
		return false
	}
	span := v.span(&v.rows[at])
	if *v.span(row) = *span; span.Last != snapshot-1 || !v.same(row, &v.rows[at]) {
		return false
	}
	span.Last = snapshot
	return true
}

// extend says that nothing changed.
func (v *versions[R]) extend(snapshot int32) {
	for _, at := range v.open {
		v.span(&v.rows[at]).Last = snapshot
	}
}
