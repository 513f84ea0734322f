package queries

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/suggest"
	"github.com/pagereel/pagereel/queries/internal/cache"
)

// View describes one view.
type View struct {
	Name    string   `json:"name"`
	Doc     string   `json:"description"`
	Columns []Column `json:"columns"`
}

// Column describes one column of a view.
type Column struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Doc  string `json:"description"`
}

// Views describes the named views, or all of them in order of name. It reads no store.
func Views(ctx context.Context, names ...string) ([]View, error) {
	db, err := Open(ctx, Options{})
	if err != nil {
		return nil, err
	}
	defer func() { _ = db.Close() }()
	if len(names) == 0 {
		names = slices.Sorted(slices.Values(viewNames()))
	}
	views := make([]View, len(names))
	for i, name := range names {
		r := catalog().byName[strings.ToLower(name)]
		if r == nil || !r.isPublicView() {
			return nil, fmt.Errorf("there is no view named %s; %s", name, suggest.Hint(name, viewNames()))
		}
		if views[i], err = db.describe(ctx, r); err != nil {
			return nil, err
		}
	}
	return views, nil
}

func (db *DB) describe(ctx context.Context, r *relation) (View, error) {
	view := View{Name: r.name, Doc: r.doc}
	if err := db.define(ctx, r.name, false); err != nil {
		return view, err
	}
	described := &Result{}
	err := db.read(ctx, "DESCRIBE "+r.name, nil, collector{described})
	for _, row := range described.Rows {
		name := fmt.Sprint(row[0])
		view.Columns = append(view.Columns, Column{name, fmt.Sprint(row[1]), r.columnDoc(name)})
	}
	return view, err
}

// comments returns the statements that attach a view's descriptions to the
// table or view target.
func (v View) comments(kind, target string) string {
	text := fmt.Sprintf("COMMENT ON %s %s IS %s;", kind, target, cache.Quote(v.Doc))
	for _, column := range v.Columns {
		text += fmt.Sprintf("COMMENT ON COLUMN %s.%q IS %s;", target, column.Name, cache.Quote(column.Doc))
	}
	return text
}

// describeInCatalog lets SHOW TABLES and duckdb_columns() see every view.
func (db *DB) describeInCatalog(ctx context.Context) error {
	for _, r := range publicViews() {
		view, err := db.describe(ctx, r)
		if err == nil {
			err = db.exec(ctx, view.comments("VIEW", r.name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
