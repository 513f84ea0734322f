package format

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"
)

// lz4 cannot expand its input more than 255 times, and zstd is written only within that. So a file that asks for
// more memory than that lies about its sizes.
const maxExpansion = 256

var errOversized = errors.New("it declares more data than a file of its size can hold")

// Decode reads an Arrow IPC file. Columns are found by name and unknown ones
// are skipped. The rows share memory with each other: treat them as read-only.
func (t Table[R]) Decode(file []byte) (rows []R, err error) {
	defer func() {
		// Arrow reports out-of-range offsets in a damaged file by panicking.
		if cause := recover(); cause != nil {
			rows, err = nil, fmt.Errorf("not a valid Arrow file: %v", cause)
		}
	}()
	checkFooter(file)
	budget := &boundedAllocator{left: len(file) * maxExpansion}
	reader, err := ipc.NewMappedFileReader(file, ipc.WithAllocator(budget))
	if err != nil {
		return nil, fmt.Errorf("not a valid Arrow file: %w", err)
	}
	for i := range reader.NumRecords() {
		batch, err := reader.RecordBatchAt(i)
		if err != nil {
			return nil, fmt.Errorf("not a valid Arrow file: %w", err)
		}
		if batch.NumRows() > int64(len(file))*maxExpansion/int64(len(t.Columns)) {
			return nil, errOversized
		}
		start := len(rows)
		rows = slices.Grow(rows, int(batch.NumRows()))[:start+int(batch.NumRows())]
		for _, column := range t.Columns {
			if err := decodeColumn(rows[start:], column, batch); err != nil {
				return nil, err
			}
		}
	}
	return rows, nil
}

func decodeColumn[R any](rows []R, column Column, batch arrow.RecordBatch) error {
	var values arrow.Array
	switch found := batch.Schema().FieldIndices(column.Name); {
	case len(found) > 0:
		values = batch.Column(found[0])
	case column.Added:
		values = array.MakeArrayOfNull(memory.DefaultAllocator, arrowTypes[column.Type], len(rows))
	default:
		return fmt.Errorf("column %s is missing", column.Name)
	}
	if !arrow.TypeEqual(values.DataType(), arrowTypes[column.Type]) {
		return fmt.Errorf("column %s is %s, want %s", column.Name, values.DataType(), arrowTypes[column.Type])
	}
	switch a := values.(type) {
	case *array.Boolean:
		fill(rows, column, a, a.Value, false)
	case *array.Int32:
		fill(rows, column, a, a.Value, None)
	case *array.Float32:
		fill(rows, column, a, a.Value, float32(math.NaN()))
	case *array.Float64:
		fill(rows, column, a, a.Value, math.NaN())
	case *array.String:
		fill(rows, column, a, a.Value, "")
	case *array.Binary:
		fill(rows, column, a, a.Value, nil)
	case *array.List:
		switch items := a.ListValues().(type) {
		case *array.Int32:
			fillLists(rows, column, a, items.Int32Values())
		case *array.Float32:
			fillLists(rows, column, a, items.Float32Values())
		case *array.String:
			all := make([]string, min(items.Len(), len(items.ValueOffsets())))
			for i := range all {
				all[i] = items.Value(i)
			}
			fillLists(rows, column, a, all)
		}
	}
	return nil
}

func fill[T, R any](rows []R, column Column, values arrow.Array, at func(int) T, null T) {
	hasNulls := values.NullN() > 0
	for i, cell := range cells[T](rows, column) {
		if hasNulls && values.IsNull(i) {
			*cell = null
		} else {
			*cell = at(i)
		}
	}
}

func fillLists[T, R any](rows []R, column Column, lists *array.List, items []T) {
	offsets := lists.Offsets()
	for i, cell := range cells[[]T](rows, column) {
		if start, end := offsets[i], offsets[i+1]; end > start {
			*cell = items[start:end:end]
		}
	}
}

// boundedAllocator hands out garbage-collected memory up to a budget.
type boundedAllocator struct {
	memory.GoAllocator
	left int
}

func (a *boundedAllocator) spend(size int) {
	if a.left -= size; a.left < 0 || size < 0 {
		panic(errOversized)
	}
}

func (a *boundedAllocator) Allocate(size int) []byte {
	a.spend(size)
	return a.GoAllocator.Allocate(size)
}

func (a *boundedAllocator) Reallocate(size int, b []byte) []byte {
	a.spend(size)
	return a.GoAllocator.Reallocate(size, b)
}
