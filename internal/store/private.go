package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
)

const (
	ignoreFile             = ".gitignore"
	ignored                = "/.gitignore\n/runs/\n/cache/\n"
	others     os.FileMode = 0o077
)

// Prepare creates the store's folder, which is its owner's alone and tells git to ignore it.
func (s Store) Prepare() error {
	// The folders above it may take reports too, so they follow the umask.
	if err := os.MkdirAll(filepath.Dir(filepath.Clean(s.Dir)), 0o777); err != nil {
		return err
	}
	s.MakePrivate()
	if err := os.MkdirAll(s.runsDir(), atomicfile.PrivateDir); err != nil {
		return err
	}
	ignore := filepath.Join(s.Dir, ignoreFile)
	if _, err := os.Stat(ignore); err == nil {
		return nil
	}
	// Only the store's own entries are named: the folder may hold a user's files too.
	return atomicfile.WritePrivate(ignore, []byte(ignored))
}

// MakePrivate takes all access from others, in a store that was written or
// unpacked with wider permissions. It leaves alone a user's own files, the
// folder that holds any, and whatever another user owns.
func (s Store) MakePrivate() {
	if text, _ := os.ReadFile(filepath.Join(s.Dir, ignoreFile)); string(text) == ignored {
		restrict(filepath.Join(s.Dir, ignoreFile))
	}
	if holdsOnly(s.Dir, ignoreFile, runsFolder, cacheFolder) {
		restrict(s.Dir)
	}
	// runs/ is restricted last, so that it says whether the rest was.
	if info, err := os.Stat(s.runsDir()); err != nil || info.Mode()&others == 0 {
		return
	}
	for _, name := range cacheEntries {
		restrictTree(filepath.Join(s.Dir, cacheFolder, name))
	}
	if cache := filepath.Join(s.Dir, cacheFolder); holdsOnly(cache, cacheEntries...) {
		restrict(cache)
	}
	ids, _ := s.RunIDs()
	for _, id := range ids {
		if dir := filepath.Join(s.runsDir(), id); IsRun(dir) {
			restrictTree(dir)
		}
	}
	restrict(s.runsDir())
}

func holdsOnly(dir string, names ...string) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !slices.Contains(names, entry.Name()) })
}

func restrictTree(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type() != fs.ModeSymlink {
			restrict(path)
		}
		return nil
	})
}

func restrict(path string) {
	if info, err := os.Stat(path); err == nil && info.Mode()&others != 0 {
		_ = os.Chmod(path, info.Mode()&^others)
	}
}
