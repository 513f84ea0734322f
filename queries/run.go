package queries

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/queries/internal/cache"
)

// run is a stored run, with what several tables read of it.
type run struct {
	*store.Run
	captures func() ([]string, error)
	// subjects is empty unless the bench made the run.
	subjects func() (map[string]ledger.Subject, error)
	// stamp changes when the bench's ledger does.
	stamp func() string
}

func newRun(stored *store.Run) *run {
	return &run{
		Run:      stored,
		captures: sync.OnceValues(stored.Captures),
		subjects: sync.OnceValues(func() (map[string]ledger.Subject, error) {
			book, err := ledger.Read(stored.Dir)
			return book.ByCapture(), err
		}),
		stamp: sync.OnceValue(func() string { return stampOf(filepath.Join(stored.Dir, ledger.File)) }),
	}
}

// stampOf changes when a file does; "" when there is none.
func stampOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// folder is where a capture lies in its store, or its whole path if it is in none.
func (r *run) folder(dir string) string {
	if r.ID == unstoredRun {
		return dir
	}
	return "runs/" + r.ID + "/captures/" + filepath.Base(dir)
}

// eachCapture makes a unit of each capture. The rows are read again when stamp changes.
func (r *run) eachCapture(stamp string, read func(*format.Reader) (cache.Rows, error)) ([]cache.Unit, error) {
	dirs, err := r.captures()
	units := make([]cache.Unit, len(dirs))
	for i, dir := range dirs {
		units[i] = cache.Unit{Key: r.folder(dir) + stamp, Read: func() (cache.Rows, error) {
			capture, err := format.Open(dir)
			if err != nil {
				return nil, err
			}
			return read(capture)
		}}
	}
	return units, err
}
