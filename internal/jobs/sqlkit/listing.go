package sqlkit

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/rowfmt"
	"github.com/pagereel/pagereel/queries"
)

// PrintSchema lists the columns of the named views. With no name it lists the
// views, or in a format other than table, the columns of them all.
func PrintSchema(ctx context.Context, w io.Writer, format string, names ...string) error {
	views, err := queries.Views(ctx, names...)
	if err != nil {
		return err
	}
	var rows [][]any
	if len(names) == 0 && format == "table" {
		for _, view := range views {
			rows = append(rows, []any{view.Name, view.Doc})
		}
		return rowfmt.Print(w, format, []string{"view", "description"}, rows)
	}
	for _, view := range views {
		for _, column := range view.Columns {
			rows = append(rows, []any{view.Name, column.Name, column.Type, column.Doc})
		}
	}
	return rowfmt.Print(w, format, []string{"view", "column", "type", "description"}, rows)
}

// PrintNamed lists the named queries.
func PrintNamed(w io.Writer, format string) error {
	var rows [][]any
	for _, named := range queries.AllNamed() {
		rows = append(rows, []any{named.Name, strings.Join(slices.Sorted(maps.Keys(named.Params)), ", "), named.Doc})
	}
	return rowfmt.Print(w, format, []string{"name", "parameters", "description"}, rows)
}
