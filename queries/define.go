package queries

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/pagereel/pagereel/queries/internal/cache"
)

// define creates a relation and those that it reads. Without rows, a table that
// is not loaded yet gets only its columns, which is enough to describe it.
func (db *DB) define(ctx context.Context, name string, rows bool) error {
	hasRows, exists := db.defined[name]
	if exists && (hasRows || !rows) {
		return nil
	}
	r := catalog().byName[name]
	for _, need := range r.needs {
		if err := db.define(ctx, need, rows); err != nil {
			return err
		}
	}
	var err error
	switch {
	case r.table != nil:
		var query string
		if query, err = db.tableQuery(ctx, r.table, rows); err == nil {
			err = db.exec(ctx, "CREATE OR REPLACE VIEW "+name+" AS "+query)
		}
	case !exists:
		err = db.exec(ctx, r.statement)
	}
	if err != nil {
		return fmt.Errorf("loading %s: %w", strings.TrimPrefix(name, "_"), err)
	}
	db.defined[name] = rows
	return nil
}

func (db *DB) tableQuery(ctx context.Context, t *table, rows bool) (string, error) {
	switch every := chosenFrom[t.name]; {
	case !rows:
		return t.noRows(), nil
	case t.given != nil:
		return "FROM temp._given_" + t.name, db.hold(ctx, "_given_"+t.name, t)
	case every != "" && len(db.options.Analyses) > 0:
		return "FROM " + every + " WHERE analysis_id IN " + quotedList(db.options.Analyses), db.define(ctx, every, true)
	}
	query, err := db.attach(ctx, t)
	if source := sourceOf[t.name]; source != "" && len(db.options.Sources) > 0 {
		query = "FROM (" + query + ") t WHERE " + source + " IN " + quotedList(db.options.Sources)
		if t.name != "_captures" {
			err = errors.Join(err, db.define(ctx, "_captures", true))
		}
	}
	return query, err
}

func quotedList(values []string) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = cache.Quote(value)
	}
	return "(" + strings.Join(quoted, ", ") + ")"
}

// hold copies rows from the options into a temporary table.
func (db *DB) hold(ctx context.Context, name string, t *table) error {
	if err := db.exec(ctx, "CREATE OR REPLACE TEMP TABLE "+name+" ("+t.declaration()+")"); err != nil {
		return err
	}
	return db.conn.Raw(func(conn any) error {
		appender, err := duckdb.NewAppender(conn.(driver.Conn), "temp", "", name)
		if err != nil {
			return err
		}
		err = t.given(db.options)(func(row []driver.Value) error { return appender.AppendRow(row...) })
		return errors.Join(err, appender.Close())
	})
}
