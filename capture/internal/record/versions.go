package record

import "github.com/pagereel/pagereel/internal/format"

// versions keeps a table whose rows carry a span: a thing gets a new row only when it changes.
type versions[K comparable, R any] struct {
	rows []R
	open map[K]int

	key  func(index int, row *R) K
	span func(*R) *format.Span
	// same compares two rows whose spans are equal.
	same func(a, b *R) bool
}

// set says that these rows, and no others, hold in the snapshot.
func (v *versions[K, R]) set(snapshot int32, current []R) {
	open := make(map[K]int, len(current))
	for i := range current {
		row := &current[i]
		key := v.key(i, row)
		if at, known := v.open[key]; known {
			if *v.span(row) = *v.span(&v.rows[at]); v.same(row, &v.rows[at]) {
				v.span(&v.rows[at]).Last, open[key] = snapshot, at
				continue
			}
		}
		*v.span(row) = format.Span{First: snapshot, Last: snapshot}
		open[key] = len(v.rows)
		v.rows = append(v.rows, *row)
	}
	v.open = open
}

// extend says that nothing changed.
func (v *versions[K, R]) extend(snapshot int32) {
	for _, at := range v.open {
		v.span(&v.rows[at]).Last = snapshot
	}
}
