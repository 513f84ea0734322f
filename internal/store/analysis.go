package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/format"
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
	// Full is true when the project's usual checks and settings ran: the defaults, or those of its configuration file.
	Full     bool               `json:"full"`
	Checks   []string           `json:"checks"`
	Settings map[string]float64 `json:"settings"`
	Ignore   []string           `json:"ignore"`
}

// AnalysisWriter stores an analysis as its rows come. No reader sees it before Commit.
type AnalysisWriter struct {
	Findings *format.Encoder[FindingRow]
	Statuses *format.Encoder[StatusRow]
	analysis *Analysis
	draft    *atomicfile.Draft
}

// StartAnalysis fills in the identity of an analysis of the run. End it with Commit or Discard.
func (r *Run) StartAnalysis(a *Analysis) *AnalysisWriter {
	now := time.Now().UTC()
	a.Format, a.ID, a.Tool, a.CreatedAt = format.Version, newID(now), version.Number, now
	a.Dir = filepath.Join(r.Dir, "analyses", a.ID)
	r.makePrivate()
	draft := atomicfile.NewDraft(a.Dir)
	return &AnalysisWriter{Findings.NewEncoder(draft.Create(Findings.File())), Statuses.NewEncoder(draft.Create(Statuses.File())), a, draft}
}

// Commit completes the analysis, or returns the first error of its writing.
func (w *AnalysisWriter) Commit() error {
	defer w.Discard()
	text, err := indented(w.analysis)
	if err == nil {
		_, err = w.draft.Create(analysisFile).Write(text)
	}
	if err = cmp.Or(err, w.Findings.Close(), w.Statuses.Close()); err != nil {
		return fmt.Errorf("write %s: %w", w.analysis.Dir, err)
	}
	return w.draft.Commit()
}

// Discard drops an analysis that was not committed.
func (w *AnalysisWriter) Discard() { w.draft.Discard() }

// SaveAnalysis stores an analysis of the run and fills in its identity.
func (r *Run) SaveAnalysis(a *Analysis, findings []FindingRow, statuses []StatusRow) error {
	w := r.StartAnalysis(a)
	w.Findings.Add(findings...)
	w.Statuses.Add(statuses...)
	return w.Commit()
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
