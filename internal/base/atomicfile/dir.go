package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// ScratchPrefix starts the name of a folder that is still being written. Readers skip it.
const ScratchPrefix = ".tmp-"

// WriteDir creates the folder dir, holding the named files. It appears whole or not at all,
// and only its owner may read it.
func WriteDir(dir string, files map[string][]byte) error {
	draft := NewDraft(dir)
	for name, data := range files {
		// Commit returns the error.
		_, _ = draft.Create(name).Write(data)
	}
	return draft.Commit()
}

// Draft is a private folder that is being written, and appears only on Commit. After an
// error its writers fail, and Commit returns that error. It is for one goroutine.
type Draft struct {
	dir, scratch string
	files        []*os.File
	err          error
}

// NewDraft starts the folder dir. End it with Commit or Discard.
func NewDraft(dir string) *Draft {
	d := &Draft{dir: dir}
	if d.err = os.MkdirAll(filepath.Dir(dir), PrivateDir); d.err == nil {
		d.scratch, d.err = os.MkdirTemp(filepath.Dir(dir), ScratchPrefix)
	}
	return d
}

// Create adds a file to the folder.
func (d *Draft) Create(name string) io.Writer {
	w := draftFile{draft: d}
	if d.err == nil {
		w.file, d.err = os.OpenFile(filepath.Join(d.scratch, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, PrivateFile)
		d.files = append(d.files, w.file)
	}
	return w
}

type draftFile struct {
	draft *Draft
	file  *os.File
}

func (w draftFile) Write(data []byte) (n int, err error) {
	if w.draft.err == nil {
		n, w.draft.err = w.file.Write(data)
	}
	return n, w.draft.err
}

// Commit syncs the files and moves the folder into place.
func (d *Draft) Commit() error {
	defer d.Discard()
	if err := d.commit(); err != nil {
		return fmt.Errorf("write %s: %w", d.dir, err)
	}
	return nil
}

func (d *Draft) commit() error {
	if d.err != nil {
		return d.err
	}
	// Files synced together share one commit of the file system's journal.
	var syncs errgroup.Group
	for _, file := range d.files {
		syncs.Go(func() error { return errors.Join(file.Sync(), file.Close()) })
	}
	if err := syncs.Wait(); err != nil {
		return err
	}
	return os.Rename(d.scratch, d.dir)
}

// Discard removes what was written. After Commit it does nothing.
func (d *Draft) Discard() {
	for _, file := range d.files {
		_ = file.Close()
	}
	_ = os.RemoveAll(d.scratch)
	d.files, d.scratch = nil, ""
}
