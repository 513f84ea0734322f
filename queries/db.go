// Package queries answers SQL over stores of captures, with an embedded DuckDB.
// Views, metrics and named queries are the .sql files in this folder.
package queries

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/pagereel/pagereel/labels"
	"github.com/pagereel/pagereel/queries/internal/cache"
)

// Options says which rows the views hold.
type Options struct {
	// Stores are the folders to read. A run that is in several counts once.
	Stores []string
	// Captures are the folders of captures outside any store, such as package capture
	// writes. The views show them as one run, "unstored", which has no analysis.
	Captures []string
	// Runs limits the stores to these runs: ids, parts of ids or "latest". Empty means all.
	Runs []string
	// Analyses, if set, are the ids of the analyses that findings and check_status
	// show, in place of each capture's latest full one.
	Analyses []string
	// Sources, if set, limits the captures and the metrics to these sources of the bench's corpus.
	Sources []string
	// Labels fills the labels view.
	Labels *labels.Set
	// Gates fills the gates view. Nil means the default gates.
	Gates []Gate
}

// DB is the stores as they were when each table was first used. It is not safe
// for concurrent use, but any number of DBs may read one store.
type DB struct {
	options Options
	stores  []*storeRuns
	pool    *sql.DB
	conn    *sql.Conn
	cache   *cache.Cache
	// defined holds the relations that exist; false for one that only has its columns.
	defined map[string]bool
	skipped []string
}

// Open lists the runs of the stores. Tables are read when a query needs them.
func Open(ctx context.Context, options Options) (*DB, error) {
	db := &DB{options: options}
	err := errors.Join(validateGates(options.Gates), db.listRuns())
	if err == nil {
		err = db.connect(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (db *DB) connect(ctx context.Context) error {
	scratch, err := os.MkdirTemp("", "pagereel-sql-")
	if err != nil {
		return err
	}
	db.cache, db.defined = &cache.Cache{Scratch: scratch, Skip: db.skip}, map[string]bool{}
	db.placeUnstored(scratch)
	connector, err := duckdb.NewConnector("?autoinstall_known_extensions=false", nil)
	if err != nil {
		return err
	}
	db.pool = sql.OpenDB(connector)
	if db.conn, err = db.pool.Conn(ctx); err != nil {
		return err
	}
	db.cache.Conn = db.conn
	return errors.Join(db.exec(ctx, "SET temp_directory = "+cache.Quote(scratch)), registerIntervals(db.conn))
}

// Close releases the database.
func (db *DB) Close() error {
	var errs []error
	if db.conn != nil {
		errs = append(errs, db.conn.Close())
	}
	if db.pool != nil {
		errs = append(errs, db.pool.Close())
	}
	if db.cache != nil {
		errs = append(errs, os.RemoveAll(db.cache.Scratch))
	}
	db.conn, db.pool, db.cache = nil, nil, nil
	return errors.Join(errs...)
}

// Skipped names each damaged file whose rows the queries so far went without.
func (db *DB) Skipped() []string { return db.skipped }

func (db *DB) skip(err error) {
	if !slices.Contains(db.skipped, err.Error()) {
		db.skipped = append(db.skipped, err.Error())
	}
}

func (db *DB) exec(ctx context.Context, statement string, args ...any) error {
	_, err := db.conn.ExecContext(ctx, statement, args...)
	return err
}

// healing runs work, and once more on rebuilt caches if one proves damaged.
// DuckDB checks a block's checksum only when it reads it.
func (db *DB) healing(ctx context.Context, work func() error) error {
	err := work()
	if !isDamage(err) {
		return err
	}
	for _, store := range db.stores {
		if err := os.RemoveAll(store.cacheDir()); err != nil {
			return fmt.Errorf("removing a damaged cache: %w", err)
		}
	}
	_ = db.Close()
	if err := db.connect(ctx); err != nil {
		return err
	}
	return work()
}
