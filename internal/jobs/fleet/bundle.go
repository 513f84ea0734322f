package fleet

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/internal/format"
)

const maxTables = 64

var tableName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,63}\.arrow$`)

// pack puts a capture's manifest and tables in a zip file. The tables are compressed already.
func pack(dir string) ([]byte, error) {
	reader, err := format.Open(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	var bundle bytes.Buffer
	archive := zip.NewWriter(&bundle)
	for _, name := range append(slices.Sorted(maps.Keys(reader.Manifest.Files)), format.ManifestFile) {
		data, err := root.ReadFile(name)
		if err != nil {
			return nil, err
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = entry.Write(data)
		}
		if err != nil {
			return nil, err
		}
	}
	if err = archive.Close(); err == nil && bundle.Len() > maxObjectBytes {
		err = errors.New(tooLarge(uint64(bundle.Len())))
	}
	return bundle.Bytes(), err
}

// unpack trusts nothing in a bundle. It returns the manifest and exactly the
// tables that it lists, each under a plain name and true to its checksum.
func unpack(bundle []byte) (format.Manifest, map[string][]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(bundle), int64(len(bundle)))
	if err != nil {
		return format.Manifest{}, nil, err
	}
	files, err := readEntries(archive, uint64(len(bundle)))
	if err != nil {
		return format.Manifest{}, nil, err
	}
	reader, err := format.OpenFS(archive, "")
	if err != nil {
		return format.Manifest{}, nil, err
	}
	listed := reader.Manifest.Files
	if len(files) != len(listed)+1 {
		return format.Manifest{}, nil, fmt.Errorf("it has %d tables and its manifest lists %d", len(files)-1, len(listed))
	}
	for name, info := range listed {
		data, held := files[name]
		if sum := sha256.Sum256(data); !held || int64(len(data)) != info.Bytes || hex.EncodeToString(sum[:]) != info.SHA256 {
			return format.Manifest{}, nil, fmt.Errorf("%.80q is missing or differs from its checksum", name)
		}
	}
	return reader.Manifest, files, nil
}

// readEntries lets the entries hold no more than budget bytes in all, whatever their compression.
func readEntries(archive *zip.Reader, budget uint64) (map[string][]byte, error) {
	if len(archive.File) > maxTables+1 {
		return nil, fmt.Errorf("it has %d files", len(archive.File))
	}
	files := map[string][]byte{}
	for _, entry := range archive.File {
		name := entry.Name
		_, repeated := files[name]
		if named := name == format.ManifestFile || tableName.MatchString(name) && filepath.IsLocal(name); !named || repeated || !entry.Mode().IsRegular() {
			return nil, fmt.Errorf("%.80q does not belong in a capture", name)
		}
		if entry.UncompressedSize64 > budget {
			return nil, fmt.Errorf("%q is larger than what was sent", name)
		}
		budget -= entry.UncompressedSize64
		data, err := fs.ReadFile(archive, name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		files[name] = data
	}
	return files, nil
}
