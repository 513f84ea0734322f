package format

import (
	"bytes"
	"fmt"
	"io"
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

// Encode returns rows as a compressed Arrow IPC file. Unless scrub is nil, every
// string outside the vocabulary columns passes through it.
func (t Table[R]) Encode(rows []R, scrub func(string) string) ([]byte, error) {
	return t.encode(rows, scrubbers{scrub, scrub})
}

// scrubbers holds the scrubbing of syntax columns, and that of the other strings.
type scrubbers struct{ text, syntax func(string) string }

func (s scrubbers) of(column Column) func(string) string {
	switch {
	case column.Vocabulary:
		return nil
	case column.Syntax:
		return s.syntax
	}
	return s.text
}

func (t Table[R]) encode(rows []R, scrub scrubbers) ([]byte, error) {
	compressions := []ipc.Option{ipc.WithLZ4()}
	if t.Bulky {
		compressions = []ipc.Option{ipc.WithZstd(), ipc.WithLZ4()}
	}
	var file bytes.Buffer
	for _, compression := range compressions {
		file.Reset()
		encoder := t.newEncoder(&file, compression)
		encoder.write(rows, scrub)
		if err := encoder.Close(); err != nil {
			return nil, err
		}
		// zstd can shrink rows further than a reader will expand them.
		if encoder.plainBytes <= file.Len()*maxExpansion/2 {
			break
		}
	}
	return file.Bytes(), nil
}

// batchRows is how many rows an Encoder holds before it writes them.
const batchRows = 1 << 14

// Encoder writes a table that is too long to hold, in batches. After an error
// it writes nothing more, and Close returns that error.
type Encoder[R any] struct {
	table  Table[R]
	schema *arrow.Schema
	writer *ipc.FileWriter
	held   []R
	// plainBytes is the size of what was written, before compression.
	plainBytes int
	err        error
}

// NewEncoder starts an lz4 Arrow IPC file on w.
func (t Table[R]) NewEncoder(w io.Writer) *Encoder[R] { return t.newEncoder(w, ipc.WithLZ4()) }

func (t Table[R]) newEncoder(w io.Writer, compression ipc.Option) *Encoder[R] {
	fields := make([]arrow.Field, len(t.Columns))
	for i, column := range t.Columns {
		fields[i] = arrow.Field{Name: column.Name, Type: arrowTypes[column.Type], Nullable: column.Nullable}
	}
	e := &Encoder[R]{table: t, schema: arrow.NewSchema(fields, nil)}
	e.writer, e.err = ipc.NewFileWriter(w, ipc.WithSchema(e.schema), compression)
	return e
}

// Add appends rows as they are, with no scrubbing.
func (e *Encoder[R]) Add(rows ...R) {
	for _, row := range rows {
		if e.held = append(e.held, row); len(e.held) == batchRows {
			e.write(e.held, scrubbers{})
			e.held = e.held[:0]
		}
	}
}

func (e *Encoder[R]) write(rows []R, scrub scrubbers) {
	if e.err != nil || len(rows) == 0 {
		return
	}
	arrays := make([]arrow.Array, len(e.table.Columns))
	for i, column := range e.table.Columns {
		arrays[i] = encodeColumn(rows, column, scrub.of(column))
		e.plainBytes += int(arrays[i].Data().SizeInBytes())
	}
	e.err = e.writer.Write(array.NewRecordBatch(e.schema, arrays, int64(len(rows))))
}

// Close writes the last rows and the footer.
func (e *Encoder[R]) Close() error {
	if e.write(e.held, scrubbers{}); e.err == nil {
		e.err = e.writer.Close()
	}
	if e.err != nil {
		return fmt.Errorf("encoding %s: %w", e.table.File(), e.err)
	}
	return nil
}

func encodeColumn[R any](rows []R, column Column, scrub func(string) string) arrow.Array {
	text := func(s string) string {
		if scrub != nil {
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
