package queries

import (
	"database/sql/driver"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/queries/internal/cache"
)

// table is a relation that Go fills and the .sql files build on.
type table struct {
	name    string
	doc     string
	columns []format.Column
	// units lists the rows of one run, for a table that is cached.
	units func(*run) ([]cache.Unit, error)
	// given returns the rows of a table that comes from the options.
	given func(Options) cache.Rows
}

func (t *table) declaration() string {
	return t.eachColumn(func(c format.Column) string { return fmt.Sprintf("%q %s", c.Name, c.Type) })
}

func (t *table) noRows() string {
	return "SELECT " + t.eachColumn(func(c format.Column) string { return fmt.Sprintf("NULL::%s AS %q", c.Type, c.Name) }) + " LIMIT 0"
}

func (t *table) eachColumn(text func(format.Column) string) string {
	parts := make([]string, len(t.columns))
	for i, column := range t.columns {
		parts[i] = text(column)
	}
	return strings.Join(parts, ", ")
}

// newTable declares a table whose columns are the tagged fields of R.
func newTable[R any](name, doc string) *table {
	return &table{name: name, doc: doc, columns: format.NewTable[R](name, doc).Columns}
}

// rowsOf turns tagged structs into rows, each after the cells in prefix.
func rowsOf[R any](rows []R, prefix ...driver.Value) cache.Rows {
	return func(add func([]driver.Value) error) error {
		var paths [][]int
		var nullable []bool
		for _, field := range reflect.VisibleFields(reflect.TypeFor[R]()) {
			if !field.Anonymous {
				paths, nullable = append(paths, field.Index), append(nullable, strings.Contains(field.Tag.Get("col"), ",null"))
			}
		}
		cells := append(prefix, make([]driver.Value, len(paths))...)
		for i := range rows {
			row := reflect.ValueOf(&rows[i]).Elem()
			for j, path := range paths {
				cells[len(prefix)+j] = cell(row.FieldByIndex(path).Interface(), nullable[j])
			}
			if err := add(cells); err != nil {
				return err
			}
		}
		return nil
	}
}

// cell turns the in-memory forms of null into SQL's.
func cell(value any, nullable bool) driver.Value {
	switch v := value.(type) {
	case int32:
		if nullable && v == format.None {
			return nil
		}
	case float32:
		if math.IsNaN(float64(v)) {
			return nil
		}
	case float64:
		if math.IsNaN(v) {
			return nil
		}
	case string:
		return strings.ToValidUTF8(v, "\uFFFD")
	}
	return value
}
