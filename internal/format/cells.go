package format

import (
	"iter"
	"unsafe"
)

// cells yields the address of one column's field in every row. The column's
// offset and type come from R by reflection, once, which keeps reflection out
// of the per-row loops.
func cells[T, R any](rows []R, column Column) iter.Seq2[int, *T] {
	return func(yield func(int, *T) bool) {
		for i := range rows {
			if !yield(i, (*T)(unsafe.Add(unsafe.Pointer(&rows[i]), column.offset))) {
				return
			}
		}
	}
}
