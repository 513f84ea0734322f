package cache

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
)

// No update takes this long, so an older draft is that of a killed process.
const abandonedAfter = 24 * time.Hour

func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasPrefix(entry.Name(), atomicfile.ScratchPrefix) && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

// WriteDatabase has write make a DuckDB file, which ends up at path. DuckDB puts
// the ".wal" of its log's name before the first ? of a path, and so cannot write
// under a folder whose name has one; there the file is made elsewhere and copied.
func WriteDatabase(path string, write func(path string) error) error {
	if !strings.Contains(path, "?") {
		return write(path)
	}
	parent := os.TempDir()
	if strings.Contains(parent, "?") {
		parent = "/tmp"
	}
	folder, err := os.MkdirTemp(parent, "pagereel-sql-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	elsewhere := filepath.Join(folder, "draft.duckdb")
	if err := write(elsewhere); err != nil {
		return err
	}
	return copyFile(elsewhere, path)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
