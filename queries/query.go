package queries

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/pagereel/pagereel/internal/base/rowfmt"
)

// Params are the values of a query's $name parameters.
type Params map[string]any

// Result is a query's answer. A cell is nil, a bool, a string, an int64, a
// float64, a json.Number for a number that fits neither, a []byte, a []any or a
// map[string]any, so it can always be written as JSON.
type Result struct {
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
	// Truncated is true when a limit left rows out.
	Truncated bool `json:"truncated,omitempty"`
	// Skipped names each damaged file whose rows are missing.
	Skipped []string `json:"skipped,omitempty"`

	limit int
}

var errEnough = errors.New("enough rows")

// sink receives an answer as it is read.
type sink interface {
	Header(columns []string) error
	Row(cells []any) error
}

type collector struct{ *Result }

func (c collector) Header(columns []string) error {
	c.Columns, c.Rows = columns, [][]any{}
	return nil
}

func (c collector) Row(cells []any) error {
	if c.Truncated = c.limit > 0 && len(c.Rows) == c.limit; c.Truncated {
		return errEnough
	}
	c.Rows = append(c.Rows, cells)
	return nil
}

// Query runs SQL and returns the answer to its last statement.
func (db *DB) Query(ctx context.Context, query string, params Params) (*Result, error) {
	result := &Result{}
	err := db.stream(ctx, query, params, collector{result})
	result.Skipped = db.skipped
	return result, err
}

// Print runs SQL and writes the answer as table, csv, json, markdown or parquet.
func (db *DB) Print(ctx context.Context, w io.Writer, format, query string, params Params) error {
	if format == "parquet" {
		return db.printParquet(ctx, w, query, params)
	}
	printer, err := rowfmt.New(w, format)
	if err != nil {
		return err
	}
	if err := db.stream(ctx, query, params, printer); err != nil {
		return err
	}
	return printer.Close()
}

// ReadOnly runs one SELECT that can read the views and no file, and returns at
// most limit rows; all of them when limit is 0. It is meant for SQL from an agent.
func ReadOnly(ctx context.Context, options Options, query string, limit int) (*Result, error) {
	results, err := ReadOnlyEach(ctx, options, []string{query}, limit)
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

// StatementError is the error of one of the queries of ReadOnlyEach.
type StatementError struct {
	Index int
	Err   error
}

func (e *StatementError) Error() string { return e.Err.Error() }
func (e *StatementError) Unwrap() error { return e.Err }

// ReadOnlyEach is ReadOnly for several queries, which load their views once.
func ReadOnlyEach(ctx context.Context, options Options, all []string, limit int) (results []*Result, err error) {
	db, err := Open(ctx, options)
	if err != nil {
		return nil, err
	}
	defer func() { _ = db.Close() }()
	err = db.healing(ctx, func() error {
		if err := db.restrictTo(ctx, all); err != nil {
			return err
		}
		results = make([]*Result, len(all))
		for i, query := range all {
			results[i] = &Result{limit: limit, Skipped: db.skipped}
			if err := db.read(ctx, query, nil, collector{results[i]}); err != nil {
				return &StatementError{i, err}
			}
		}
		return nil
	})
	return results, err
}

// restrictTo loads what some SELECTs read, and then takes all files out of the database's reach.
func (db *DB) restrictTo(ctx context.Context, all []string) error {
	for i, query := range all {
		p, err := db.prepare(ctx, query)
		if err == nil && (p.Error || len(p.Statements) > 1) {
			err = errors.New("only one SELECT statement is allowed here")
		}
		if err != nil {
			return &StatementError{i, err}
		}
	}
	return db.exec(ctx, `SET autoload_known_extensions = false; SET memory_limit = '2GB';
		SET enable_external_access = false; SET lock_configuration = true`)
}

func (db *DB) stream(ctx context.Context, query string, params Params, to sink) error {
	return db.healing(ctx, func() error {
		if _, err := db.prepare(ctx, query); err != nil {
			return err
		}
		return db.read(ctx, query, params, to)
	})
}

func (db *DB) read(ctx context.Context, query string, params Params, to sink) error {
	rows, err := db.conn.QueryContext(ctx, query, arguments(params)...)
	if err != nil {
		return explain(missingParam(err, query, params))
	}
	defer func() { _ = rows.Close() }()
	types, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	names, raw, targets := make([]string, len(types)), make([]any, len(types)), make([]any, len(types))
	for i, column := range types {
		names[i], targets[i] = column.Name(), &raw[i]
	}
	err = to.Header(names)
	for err == nil && rows.Next() {
		if err = rows.Scan(targets...); err == nil {
			cells := make([]any, len(raw))
			for i, value := range raw {
				cells[i] = plain(value, types[i].DatabaseTypeName())
			}
			err = to.Row(cells)
		}
	}
	if errors.Is(err, errEnough) {
		return nil
	}
	return errors.Join(err, rows.Err())
}

func arguments(params Params) (args []any) {
	for name, value := range params {
		args = append(args, sql.Named(name, value))
	}
	return args
}

var (
	tooFewArguments = regexp.MustCompile(`incorrect argument count|expected \d+ arguments`)
	parameter       = regexp.MustCompile(`\$([a-zA-Z_]\w*)`)
)

func missingParam(err error, query string, params Params) error {
	for _, match := range parameter.FindAllStringSubmatch(query, -1) {
		if _, given := params[match[1]]; !given && tooFewArguments.MatchString(err.Error()) {
			return fmt.Errorf("the query needs a value for $%[1]s; give it with --param %[1]s=VALUE", match[1])
		}
	}
	return err
}
