// Package format defines what a capture is on disk: a manifest and Arrow IPC
// tables. Each table is declared once, as a Go struct whose tags give the
// column names and descriptions; the files, the SQL views and the reference
// page all derive from these declarations.
package format

import (
	"fmt"
	"reflect"
	"strings"
)

// None is the in-memory form of a null in an integer column tagged "null".
// A null in a float column is NaN, so an absent value is never read as zero.
const None = -1

// Type is the type of a column, by its SQL name.
type Type string

// The column types, and the Go field type that declares each.
const (
	Bool    Type = "BOOLEAN"   // bool
	Int     Type = "INTEGER"   // int32
	Float   Type = "FLOAT"     // float32
	Double  Type = "DOUBLE"    // float64
	String  Type = "VARCHAR"   // string
	Bytes   Type = "BLOB"      // []byte
	Ints    Type = "INTEGER[]" // []int32
	Floats  Type = "FLOAT[]"   // []float32
	Strings Type = "VARCHAR[]" // []string
)

var fieldTypes = map[reflect.Type]Type{
	reflect.TypeFor[bool]():      Bool,
	reflect.TypeFor[int32]():     Int,
	reflect.TypeFor[float32]():   Float,
	reflect.TypeFor[float64]():   Double,
	reflect.TypeFor[string]():    String,
	reflect.TypeFor[[]byte]():    Bytes,
	reflect.TypeFor[[]int32]():   Ints,
	reflect.TypeFor[[]float32](): Floats,
	reflect.TypeFor[[]string]():  Strings,
}

// Column describes one column of a table.
type Column struct {
	Name string
	Type Type
	Doc  string
	// Nullable is true for floats and for integers tagged "null".
	Nullable bool
	// Added marks a column that older files lack; it then reads as null or empty.
	Added bool
	// Vocabulary marks strings that the tool or the browser chose and that no
	// page or user can fill, so the scrubber leaves them alone.
	Vocabulary bool
	// Syntax marks CSS and attributes, whose words and numbers are no echo of a short secret.
	Syntax bool

	offset uintptr
}

// Schema describes a table without its row type.
type Schema struct {
	Name    string
	Doc     string
	Columns []Column
	// Bulky marks one of the largest tables. It is stored with zstd, which is smaller and slower than lz4.
	Bulky bool
}

// File is the table's file name.
func (s *Schema) File() string { return s.Name + ".arrow" }

// Table is a schema bound to its row type R.
type Table[R any] struct{ *Schema }

// NewTable declares a table from the tags of R: `col:"name[,null][,added][,vocab][,syntax]"`
// and `doc:"…"`. Embedded structs contribute their columns. It panics on a
// malformed declaration, which is a programming error.
func NewTable[R any](name, doc string) Table[R] {
	return Table[R]{&Schema{Name: name, Doc: doc, Columns: columnsOf(reflect.TypeFor[R](), 0)}}
}

func (t Table[R]) bulky() Table[R] {
	t.Bulky = true
	return t
}

func columnsOf(row reflect.Type, base uintptr) []Column {
	var columns []Column
	for field := range row.Fields() {
		if field.Anonymous {
			columns = append(columns, columnsOf(field.Type, base+field.Offset)...)
			continue
		}
		name, options, _ := strings.Cut(field.Tag.Get("col"), ",")
		kind, known := fieldTypes[field.Type]
		if name == "" || !known || field.Tag.Get("doc") == "" {
			panic(fmt.Sprintf("format: %s.%s needs a col tag, a doc tag and a supported type", row, field.Name))
		}
		columns = append(columns, Column{
			Name:       name,
			Type:       kind,
			Doc:        field.Tag.Get("doc"),
			Nullable:   kind == Float || kind == Double || strings.Contains(options, "null"),
			Added:      strings.Contains(options, "added"),
			Vocabulary: strings.Contains(options, "vocab"),
			Syntax:     strings.Contains(options, "syntax"),
			offset:     base + field.Offset,
		})
	}
	return columns
}
