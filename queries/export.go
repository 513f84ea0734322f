package queries

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/queries/internal/cache"
)

// Export writes the named views, or all but screenshots, to a path that does not
// exist yet. A path that ends in .duckdb gets a database. Any other becomes a
// folder of Parquet files, VIEW/run_id=RUN/data_0.parquet, or VIEW/data_0.parquet
// for a view that is not of one run or has no rows.
func (db *DB) Export(ctx context.Context, path string, names ...string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s exists already; remove it, or export to another path", path)
	}
	views, err := Views(ctx, names...)
	if err != nil {
		return err
	}
	if len(names) == 0 {
		views = slices.DeleteFunc(views, func(v View) bool { return v.Name == "screenshots" })
	}
	write := db.exportParquet
	if strings.EqualFold(filepath.Ext(path), ".duckdb") {
		write = db.exportDatabase
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return db.healing(ctx, func() error {
		folder, err := os.MkdirTemp(filepath.Dir(path), atomicfile.ScratchPrefix)
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(folder) }()
		needed := []string{"captures"}
		for _, view := range views {
			needed = append(needed, view.Name)
		}
		if err := db.load(ctx, needed); err != nil {
			return err
		}
		draft := filepath.Join(folder, "export")
		if err := write(ctx, draft, views); err != nil {
			return err
		}
		return os.Rename(draft, path)
	})
}

func (db *DB) exportDatabase(ctx context.Context, path string, views []View) error {
	return cache.WriteDatabase(path, func(path string) error { return db.copyViews(ctx, path, views) })
}

func (db *DB) copyViews(ctx context.Context, path string, views []View) error {
	err := db.exec(ctx, "ATTACH "+cache.Quote(path)+" AS _export (TYPE duckdb)")
	for _, view := range views {
		if target := "_export." + view.Name; err == nil {
			err = db.exec(ctx, "CREATE OR REPLACE TABLE "+target+" AS FROM "+view.Name+";"+view.comments("TABLE", target))
		}
	}
	return errors.Join(err, db.exec(ctx, "DETACH DATABASE IF EXISTS _export"))
}

func (db *DB) exportParquet(ctx context.Context, path string, views []View) error {
	for _, view := range views {
		folder := filepath.Join(path, view.Name)
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return err
		}
		query := "FROM " + view.Name
		if view.has("capture_id") && !view.has("run_id") {
			query += " JOIN (SELECT capture_id, run_id FROM captures) USING (capture_id)"
		}
		if view.has("capture_id") || view.has("run_id") {
			err := db.exec(ctx, "COPY ("+query+") TO "+cache.Quote(folder)+" (FORMAT parquet, COMPRESSION zstd, PARTITION_BY run_id)")
			if err != nil {
				return err
			}
		}
		if written, _ := os.ReadDir(folder); len(written) == 0 {
			if err := db.exec(ctx, copyToParquet(query, filepath.Join(folder, "data_0.parquet"))); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v View) has(column string) bool {
	return slices.ContainsFunc(v.Columns, func(c Column) bool { return c.Name == column })
}

var statementEnd = regexp.MustCompile(`;[;\s]*(--[^\n']*\s*)*$`)

func copyToParquet(query, path string) string {
	return "COPY (" + statementEnd.ReplaceAllString(query, "") + "\n) TO " + cache.Quote(path) + " (FORMAT parquet, COMPRESSION zstd)"
}

func (db *DB) printParquet(ctx context.Context, w io.Writer, query string, params Params) error {
	return db.healing(ctx, func() error {
		if _, err := db.prepare(ctx, query); err != nil {
			return err
		}
		path := filepath.Join(db.cache.Scratch, "answer.parquet")
		if err := db.exec(ctx, copyToParquet(query, path), arguments(params)...); err != nil {
			return explain(missingParam(err, query, params))
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		_, err = io.Copy(w, file)
		return errors.Join(err, file.Close())
	})
}
