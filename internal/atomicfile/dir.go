package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// ScratchPrefix starts the name of a folder that is still being written. Readers skip it.
const ScratchPrefix = ".tmp-"

// WriteDir creates the folder dir, holding the named files. It appears whole or not at all.
func WriteDir(dir string, files map[string][]byte) error {
	if err := writeDir(dir, files); err != nil {
		return fmt.Errorf("write %s: %w", dir, err)
	}
	return nil
}

func writeDir(dir string, files map[string][]byte) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(dir), ScratchPrefix)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	// Files synced together share one commit of the file system's journal.
	var writes errgroup.Group
	for name, data := range files {
		writes.Go(func() error { return createSynced(filepath.Join(scratch, name), data) })
	}
	if err := writes.Wait(); err != nil {
		return err
	}
	if err := os.Chmod(scratch, 0o755); err != nil {
		return err
	}
	return os.Rename(scratch, dir)
}

func createSynced(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}
