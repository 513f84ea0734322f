//go:build unix

package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// eachPath visits root and everything under it, by relative path.
func eachPath(t *testing.T, root string, visit func(path string, mode fs.FileMode)) {
	t.Helper()
	must(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		must(t, err)
		info, err := entry.Info()
		must(t, err)
		visit(path, info.Mode())
		return nil
	}))
}

func openToOthers(t *testing.T, root string) (paths []string) {
	t.Helper()
	eachPath(t, root, func(path string, mode fs.FileMode) {
		if mode&0o077 != 0 {
			paths = append(paths, path)
		}
	})
	return paths
}

func widen(t *testing.T, root string) {
	t.Helper()
	eachPath(t, root, func(path string, mode fs.FileMode) { must(t, os.Chmod(filepath.Join(root, path), mode|0o044)) })
}

func TestTheStoreIsItsOwnersAlone(t *testing.T) {
	s := Store{Dir: filepath.Join(t.TempDir(), "artifacts", "store")}
	run, err := s.Create("scan", nil)
	must(t, err)
	addCapture(t, run, 0)
	must(t, run.Finish())
	must(t, run.SaveAnalysis(&Analysis{}, nil, nil))
	if open := openToOthers(t, s.Dir); open != nil {
		t.Errorf("a new store: %v", open)
	}

	for name, write := range map[string]func() error{
		"a run":       func() error { _, err := s.Create("scan", nil); return err },
		"an analysis": func() error { return run.SaveAnalysis(&Analysis{}, nil, nil) },
	} {
		widen(t, s.Dir)
		must(t, write())
		if open := openToOthers(t, s.Dir); open != nil {
			t.Errorf("a readable store, after %s: %v", name, open)
		}
	}
}

func TestAUsersFilesInTheStoresFolderAreLeftAlone(t *testing.T) {
	s, _ := withRuns(t, 1)
	must(t, os.MkdirAll(filepath.Join(s.Dir, "cache", "sql"), 0o700))
	must(t, os.WriteFile(filepath.Join(s.Dir, "report.html"), nil, 0o600))
	must(t, os.WriteFile(filepath.Join(s.Dir, "cache", "mine"), nil, 0o600))
	widen(t, s.Dir)
	want := []string{".", "cache", "cache/mine", "report.html"}
	must(t, s.Prepare())
	if open := openToOthers(t, s.Dir); !slices.Equal(open, want) {
		t.Errorf("open to others: %v", open)
	}
	_, err := pruneAll(t.Context(), s)
	must(t, err)
	if open := openToOthers(t, s.Dir); !slices.Equal(open, want) {
		t.Errorf("after a prune: %v", open)
	}
}
