package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/format"
)

const comparisonsFolder = "comparisons"

// Comparison is how captures of a run differ from earlier ones.
type Comparison struct {
	Format int `json:"format"`
	// ID stands for the captures of both sides, so comparing them again replaces the file.
	ID        string    `json:"id"`
	Tool      string    `json:"toolVersion"`
	CreatedAt time.Time `json:"createdAt"`
	// Before is the id of the earlier run; "" for captures that belong to none.
	Before  string           `json:"before"`
	Changes []compare.Change `json:"changes"`
}

// SaveComparison stores a comparison in the run of its later side.
func (r *Run) SaveComparison(c *Comparison) error {
	c.Format, c.Tool, c.CreatedAt = format.Version, version.Number, time.Now().UTC()
	text, err := indented(c)
	if err != nil {
		return err
	}
	r.makePrivate()
	return atomicfile.WritePrivate(filepath.Join(r.Dir, comparisonsFolder, c.ID+".json"), text)
}

// ComparisonFiles lists the run's stored comparisons.
func (r *Run) ComparisonFiles() (paths []string, err error) {
	entries, err := os.ReadDir(filepath.Join(r.Dir, comparisonsFolder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if name := entry.Name(); name[0] != '.' && filepath.Ext(name) == ".json" {
			paths = append(paths, filepath.Join(r.Dir, comparisonsFolder, name))
		}
	}
	return paths, err
}

// ReadComparison reads one of a run's ComparisonFiles.
func ReadComparison(path string) (*Comparison, error) {
	c := &Comparison{}
	return c, readJSON(path, c, &c.Format)
}
