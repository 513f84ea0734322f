package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

const (
	maxManifestBytes = 4 << 20
	maxTableBytes    = 1 << 30
)

// Reader reads the tables of one capture on demand.
type Reader struct {
	// Name is the capture's folder, for messages.
	Name     string
	Manifest Manifest
	files    fs.FS
}

// Open reads the manifest of the capture in dir.
func Open(dir string) (*Reader, error) { return OpenFS(confinedDir(dir), dir) }

// OpenFS reads the manifest of the capture at the root of files.
func OpenFS(files fs.FS, name string) (*Reader, error) {
	r := &Reader{Name: name, files: files}
	text, err := r.readFile(ManifestFile, func(size int64) error { return atMost(size, maxManifestBytes) })
	if err != nil {
		return nil, r.fault(ManifestFile, err)
	}
	// The version is read alone, since a newer manifest may not fit today's fields.
	var head struct{ Format int }
	if err := json.Unmarshal(text, &head); err != nil {
		return nil, r.fault(ManifestFile, fmt.Errorf("not valid JSON: %w", err))
	}
	if head.Format < 1 {
		return nil, r.fault(ManifestFile, errors.New("not a pagereel capture: it names no format version"))
	}
	if head.Format > Version {
		return nil, r.fault(ManifestFile, fmt.Errorf("capture format %d is newer than this pagereel reads (%d); upgrade pagereel", head.Format, Version))
	}
	if err := json.Unmarshal(text, &r.Manifest); err != nil {
		return nil, r.fault(ManifestFile, err)
	}
	return r, nil
}

// Bytes returns a table's file, checked against the manifest, or nil when the
// capture has no such table.
func (r *Reader) Bytes(table *Schema) ([]byte, error) {
	info, listed := r.Manifest.Files[table.File()]
	if !listed {
		return nil, nil
	}
	file, err := r.readFile(table.File(), func(size int64) error {
		if size != info.Bytes {
			return fmt.Errorf("truncated or altered: it has %d bytes and the manifest says %d", size, info.Bytes)
		}
		return atMost(size, maxTableBytes)
	})
	if err == nil && checksum(file) != info.SHA256 {
		err = errors.New("altered: its checksum differs from the manifest's")
	}
	if err != nil {
		return nil, r.fault(table.File(), err)
	}
	return file, nil
}

// Read returns the rows of a table; none when the capture has no such table.
func Read[R any](r *Reader, table Table[R]) ([]R, error) {
	file, err := r.Bytes(table.Schema)
	if err != nil || r.Manifest.Files[table.File()].Rows == 0 {
		return nil, err
	}
	rows, err := table.Decode(file)
	if err != nil {
		return nil, r.fault(table.File(), err)
	}
	return rows, nil
}

func atMost(size, limit int64) error {
	if size > limit {
		return fmt.Errorf("larger than %d MB", limit>>20)
	}
	return nil
}

// readFile has the size checked before it allocates for it.
func (r *Reader) readFile(name string, checkSize func(int64) error) ([]byte, error) {
	file, err := r.files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	if err := checkSize(info.Size()); err != nil {
		return nil, err
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

func (r *Reader) fault(file string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", filepath.Join(r.Name, file), err)
}

// confinedDir is a folder whose symbolic links cannot lead out of it.
type confinedDir string

func (d confinedDir) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	// Opening a named pipe would otherwise wait for a writer for ever.
	return root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}
