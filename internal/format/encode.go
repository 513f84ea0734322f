package format

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"
)

var arrowTypes = map[Type]arrow.DataType{
	Bool:    arrow.FixedWidthTypes.Boolean,
	Int:     arrow.PrimitiveTypes.Int32,
	Float:   arrow.PrimitiveTypes.Float32,
	Double:  arrow.PrimitiveTypes.Float64,
	String:  arrow.BinaryTypes.String,
	Bytes:   arrow.BinaryTypes.Binary,
	Ints:    arrow.ListOf(arrow.PrimitiveTypes.Int32),
	Floats:  arrow.ListOf(arrow.PrimitiveTypes.Float32),
	Strings: arrow.ListOf(arrow.BinaryTypes.String),
}

// Encode returns rows as an lz4 Arrow IPC file. Unless scrub is nil, every
// string outside the vocabulary columns passes through it.
func (t Table[R]) Encode(rows []R, scrub func(string) string) ([]byte, error) {
	fields := make([]arrow.Field, len(t.Columns))
	arrays := make([]arrow.Array, len(t.Columns))
	for i, column := range t.Columns {
		fields[i] = arrow.Field{Name: column.Name, Type: arrowTypes[column.Type], Nullable: column.Nullable}
		arrays[i] = encodeColumn(rows, column, scrub)
	}
	schema := arrow.NewSchema(fields, nil)

	var file bytes.Buffer
	writer, err := ipc.NewFileWriter(&file, ipc.WithSchema(schema), ipc.WithLZ4())
	if err == nil && len(rows) > 0 {
		err = writer.Write(array.NewRecordBatch(schema, arrays, int64(len(rows))))
	}
	if err == nil {
		err = writer.Close()
	}
	if err != nil {
		return nil, fmt.Errorf("encoding %s: %w", t.File(), err)
	}
	return file.Bytes(), nil
}

func encodeColumn[R any](rows []R, column Column, scrub func(string) string) arrow.Array {
	text := func(s string) string {
		if scrub != nil && !column.Vocabulary {
			s = scrub(s)
		}
		return strings.ToValidUTF8(s, "\uFFFD")
	}
	builder := array.NewBuilder(memory.DefaultAllocator, arrowTypes[column.Type])
	builder.Reserve(len(rows))
	switch b := builder.(type) {
	case *array.BooleanBuilder:
		for _, v := range cells[bool](rows, column) {
			b.Append(*v)
		}
	case *array.Int32Builder:
		for _, v := range cells[int32](rows, column) {
			appendOrNull(b, *v, column.Nullable && *v == None)
		}
	case *array.Float32Builder:
		for _, v := range cells[float32](rows, column) {
			appendOrNull(b, *v, math.IsNaN(float64(*v)))
		}
	case *array.Float64Builder:
		for _, v := range cells[float64](rows, column) {
			appendOrNull(b, *v, math.IsNaN(*v))
		}
	case *array.StringBuilder:
		for _, v := range cells[string](rows, column) {
			b.Append(text(*v))
		}
	case *array.BinaryBuilder:
		for _, v := range cells[[]byte](rows, column) {
			b.Append(*v)
		}
	case *array.ListBuilder:
		switch items := b.ValueBuilder().(type) {
		case *array.Int32Builder:
			appendLists(b, rows, column, items.Append)
		case *array.Float32Builder:
			appendLists(b, rows, column, items.Append)
		case *array.StringBuilder:
			appendLists(b, rows, column, func(s string) { items.Append(text(s)) })
		}
	}
	return builder.NewArray()
}

func appendOrNull[T any](b interface {
	Append(T)
	AppendNull()
}, v T, null bool) {
	if null {
		b.AppendNull()
	} else {
		b.Append(v)
	}
}

func appendLists[T, R any](b *array.ListBuilder, rows []R, column Column, appendItem func(T)) {
	for _, list := range cells[[]T](rows, column) {
		b.Append(true)
		for _, item := range *list {
			appendItem(item)
		}
	}
}
