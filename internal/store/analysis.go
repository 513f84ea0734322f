package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/pagereel/pagereel/internal/atomicfile"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/version"
)

const analysisFile = "analysis.json"

// Analysis is one pass of the checks over captures of a run. Its exported
// fields, but for Dir, are those of analysis.json.
type Analysis struct {
	Dir string `json:"-"`

	Format    int       `json:"format"`
	ID        string    `json:"id"`
	Tool      string    `json:"toolVersion"`
	CreatedAt time.Time `json:"createdAt"`
	// Full is true when the default checks ran with their default settings.
	Full     bool               `json:"full"`
	Checks   []string           `json:"checks"`
	Settings map[string]float64 `json:"settings"`
	Ignore   []string           `json:"ignore"`
}

// SaveAnalysis stores an analysis of the run and fills in its identity.
func (r *Run) SaveAnalysis(a *Analysis, findings []FindingRow, statuses []StatusRow) error {
	now := time.Now().UTC()
	a.Format, a.ID, a.Tool, a.CreatedAt = format.Version, newID(now), version.Number, now
	a.Dir = filepath.Join(r.Dir, "analyses", a.ID)
	files := map[string][]byte{}
	var errs [3]error
	files[analysisFile], errs[0] = indented(a)
	files[Findings.File()], errs[1] = Findings.Encode(findings, nil)
	files[Statuses.File()], errs[2] = Statuses.Encode(statuses, nil)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	return atomicfile.WriteDir(a.Dir, files)
}

// Analyses opens the run's analyses, oldest first. The error names those that
// could not be read; the others are still returned.
func (r *Run) Analyses() ([]*Analysis, error) {
	dirs, err := r.list("analyses")
	var analyses []*Analysis
	for _, dir := range dirs {
		a := &Analysis{Dir: dir}
		readErr := readJSON(filepath.Join(dir, analysisFile), a, &a.Format)
		if err = errors.Join(err, readErr); readErr == nil {
			analyses = append(analyses, a)
		}
	}
	return analyses, err
}

// Findings reads the analysis's findings.
func (a *Analysis) Findings() ([]FindingRow, error) { return readTable(a.Dir, Findings) }

// Statuses reads the analysis's status rows.
func (a *Analysis) Statuses() ([]StatusRow, error) { return readTable(a.Dir, Statuses) }

func readTable[R any](dir string, table format.Table[R]) ([]R, error) {
	path := filepath.Join(dir, table.File())
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	rows, err := table.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rows, nil
}
