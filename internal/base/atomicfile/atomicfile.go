// Package atomicfile replaces files so that a reader, or a crash, sees either
// the old content or the new.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// The permissions of what only its owner may read.
const (
	PrivateFile os.FileMode = 0o600
	PrivateDir  os.FileMode = 0o700
)

// Write replaces path with data, creating its folder if need be. A new file
// follows the umask, an existing one keeps its permissions, and a symbolic link is written through.
func Write(path string, data []byte) error { return write(path, data, 0o666, 0o777) }

// WritePrivate is Write for a file that only its owner may read, even if others could before.
func WritePrivate(path string, data []byte) error { return write(path, data, PrivateFile, PrivateDir) }

func write(path string, data []byte, fileMode, dirMode os.FileMode) error {
	if err := replace(path, data, fileMode, dirMode); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

func replace(path string, data []byte, fileMode, dirMode os.FileMode) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists {
		if !old.Mode().IsRegular() {
			// A device or pipe, such as /dev/stdout, must not be replaced.
			return os.WriteFile(path, data, fileMode)
		}
		fileMode = old.Mode().Perm() & (fileMode | PrivateDir)
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	dir, name := filepath.Dir(path), filepath.Base(path)
	if err := os.MkdirAll(dir, dirMode); err != nil {
		return err
	}
	temporary, err := os.OpenFile(filepath.Join(dir, "."+name+"."+rand.Text()[:10]+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary.Name()) }()
	_, err = temporary.Write(data)
	if err == nil && exists {
		// The umask may have taken permissions that the old file had.
		err = temporary.Chmod(fileMode)
	}
	if err := errors.Join(err, temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}
