// Package atomicfs writes files and folders that appear whole or not at all.
package atomicfs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// TempPrefix starts the name of whatever is still being written. Readers skip such names.
const TempPrefix = ".tmp-"

// WriteFile replaces the file at path, creating its folder if need be.
func WriteFile(path string, data []byte, mode fs.FileMode) error {
	return publish(path, func(scratch string) (string, error) {
		file := filepath.Join(scratch, "file")
		return file, writeSynced(file, data, mode)
	})
}

// WriteDir creates the folder dir, holding the named files.
func WriteDir(dir string, files map[string][]byte) error {
	return publish(dir, func(scratch string) (string, error) {
		for name, data := range files {
			if err := writeSynced(filepath.Join(scratch, name), data, 0o644); err != nil {
				return "", err
			}
		}
		return scratch, os.Chmod(scratch, 0o755)
	})
}

// publish renames to path what build makes in a scratch folder beside it.
func publish(path string, build func(scratch string) (string, error)) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("writing %s: %w", path, err)
		}
	}()
	parent := filepath.Dir(path)
	if err := os.MkdirAll(parent, 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(parent, TempPrefix)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	built, err := build(scratch)
	if err != nil {
		return err
	}
	return os.Rename(built, path)
}

func writeSynced(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}
