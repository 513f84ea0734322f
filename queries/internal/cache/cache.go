// Package cache keeps one DuckDB file for each table of a store.
//
// A published file is never written again: an update changes a copy and renames
// it into place. So any number of processes read without a lock, and a crash
// leaves the old file whole.
package cache

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
)

// Rows calls add once for each row.
type Rows func(add func(row []driver.Value) error) error

// Unit is a part of a table that is loaded whole or not at all.
type Unit struct {
	// Key changes whenever the rows would.
	Key string
	// Read returns the rows, or why they cannot be read.
	Read func() (Rows, error)
}

// Table says what a cache file must hold.
type Table struct {
	Path string
	// Columns declares the columns, in SQL. The cache adds _run and _unit.
	Columns string
	// Wanted holds the units of each run that is to be queried.
	Wanted map[string][]Unit
	// Kept names further runs whose rows may stay.
	Kept []string
	// BeforeWrite is called if the file has to change.
	BeforeWrite func()
}

// Cache attaches cache files to one connection.
type Cache struct {
	Conn *sql.Conn
	// Scratch takes the files that a read-only store cannot.
	Scratch string
	// Skip is told of each unit that could not be read.
	Skip func(error)

	attached int
}

// ID is the number that stands for a run's id or a unit's key in a cache file.
func ID(key string) int64 {
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, key)
	return int64(hash.Sum64())
}

// Quote returns text as a string literal of SQL.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// Attach brings a table's file up to date and returns the table's name in SQL.
func (c *Cache) Attach(ctx context.Context, table Table) (string, error) {
	c.attached++
	name := fmt.Sprintf("_cache%d", c.attached)
	held, err := c.open(ctx, table.Path, name)
	usable := err == nil
	if change := c.plan(table, held); !usable || len(change.add)+len(change.drop) > 0 {
		if err := c.exec(ctx, "DETACH DATABASE IF EXISTS "+name); err != nil {
			return "", err
		}
		if err := c.update(ctx, table, name, usable); err != nil {
			return "", fmt.Errorf("updating %s: %w", table.Path, err)
		}
	}
	return name + ".rows", nil
}

func (c *Cache) exec(ctx context.Context, statement string) error {
	_, err := c.Conn.ExecContext(ctx, statement)
	return err
}

func (c *Cache) open(ctx context.Context, path, name string) (map[int64]int64, error) {
	if err := c.exec(ctx, fmt.Sprintf("ATTACH %s AS %s (TYPE duckdb, READ_ONLY)", Quote(path), name)); err != nil {
		return nil, err
	}
	return c.held(ctx, name)
}

// held returns the run of each unit in an attached file.
func (c *Cache) held(ctx context.Context, name string) (map[int64]int64, error) {
	rows, err := c.Conn.QueryContext(ctx, "SELECT _unit, _run FROM "+name+".units")
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	held := map[int64]int64{}
	for rows.Next() {
		var unit, run int64
		if err := rows.Scan(&unit, &run); err != nil {
			return nil, err
		}
		held[unit] = run
	}
	return held, rows.Err()
}

// update builds a new file from the old one, publishes it and leaves it attached.
func (c *Cache) update(ctx context.Context, table Table, name string, fromOld bool) error {
	table.BeforeWrite()
	removeAbandoned(filepath.Dir(table.Path))
	_ = os.MkdirAll(filepath.Dir(table.Path), atomicfile.PrivateDir)
	folder, err := os.MkdirTemp(filepath.Dir(table.Path), atomicfile.ScratchPrefix)
	if err != nil {
		folder = c.Scratch
	} else {
		defer func() { _ = os.RemoveAll(folder) }()
	}
	draft := filepath.Join(folder, name+".duckdb")
	err = WriteDatabase(draft, func(path string) error {
		if fromOld && copyFile(table.Path, path) == nil && c.fill(ctx, table, name, path) == nil {
			return nil
		}
		_ = os.Remove(path)
		_ = os.Remove(path + ".wal")
		return c.fill(ctx, table, name, path)
	})
	if err != nil {
		return err
	}
	if err := os.Chmod(draft, atomicfile.PrivateFile); err != nil {
		return err
	}
	// Attaching comes first, since another process may publish its own file at any time.
	if _, err := c.open(ctx, draft, name); err != nil {
		return err
	}
	// A file that cannot be published still serves this connection.
	_ = os.Rename(draft, table.Path)
	return nil
}

func (c *Cache) fill(ctx context.Context, table Table, name, draft string) (err error) {
	if err := c.exec(ctx, fmt.Sprintf("ATTACH %s AS %s (TYPE duckdb, RECOVERY_MODE no_wal_writes)", Quote(draft), name)); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.exec(context.WithoutCancel(ctx), "DETACH "+name)) }()
	err = c.exec(ctx, fmt.Sprintf(`CREATE TABLE IF NOT EXISTS %[1]s.units (_run BIGINT, _unit BIGINT);
		CREATE TABLE IF NOT EXISTS %[1]s.rows (_run BIGINT, _unit BIGINT, %[2]s)`, name, table.Columns))
	if err != nil {
		return err
	}
	held, err := c.held(ctx, name)
	if err != nil {
		return err
	}
	change := diff(table, held)
	for _, target := range []string{"units", "rows"} {
		if len(change.drop) > 0 && err == nil {
			_, err = c.Conn.ExecContext(ctx, "DELETE FROM "+name+"."+target+" WHERE _unit IN (SELECT unnest(?::BIGINT[]))", change.drop)
		}
	}
	if err != nil {
		return err
	}
	if err := c.Conn.Raw(func(conn any) error { return c.load(ctx, conn.(driver.Conn), name, change.add) }); err != nil {
		return err
	}
	return c.exec(ctx, "CHECKPOINT "+name)
}

func (c *Cache) load(ctx context.Context, conn driver.Conn, name string, parts []part) (err error) {
	units, err := duckdb.NewAppender(conn, name, "", "units")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, units.Close()) }()
	rows, err := duckdb.NewAppender(conn, name, "", "rows")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for _, part := range parts {
		if err := ctx.Err(); err != nil {
			return err
		}
		each, err := part.Read()
		if err != nil {
			c.Skip(err)
			continue
		}
		row := []driver.Value{part.run, ID(part.Key)}
		if err := units.AppendRow(row...); err != nil {
			return err
		}
		err = each(func(cells []driver.Value) error {
			row = append(row[:2], cells...)
			return rows.AppendRow(row...)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
