package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteLeavesAnOpenReaderItsOldContent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(path, 0o600); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = reader.Close() }()
	if err := Write(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	before, _ := io.ReadAll(reader)
	after, _ := os.ReadFile(path)
	if string(before) != "old" || string(after) != "new" {
		t.Errorf("the reader saw %q and the file holds %q", before, after)
	}
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("permissions became %v", info.Mode())
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}
