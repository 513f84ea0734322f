package queries

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/labels"
	"github.com/pagereel/pagereel/queries/internal/cache"
)

type runRow struct {
	ID        string   `col:"run_id" doc:"The run. Ids sort by time."`
	Command   string   `col:"command" doc:"scan or walk."`
	StartedAt string   `col:"started_at" doc:"When it began, in UTC."`
	Complete  bool     `col:"complete" doc:"Every planned page was tried."`
	Tool      string   `col:"tool_version" doc:"The version of pagereel."`
	TagNames  []string `col:"tag_names" doc:"Names of its tags."`
	TagValues []string `col:"tag_values" doc:"Their values."`
}

func runsTable() *table {
	t := newTable[runRow]("_runs", "")
	t.units = func(r *run) ([]cache.Unit, error) {
		row := runRow{ID: r.ID, Command: r.Kind, StartedAt: timestamp(r.StartedAt), Complete: r.Complete, Tool: r.Tool}
		for _, name := range slices.Sorted(maps.Keys(r.Tags)) {
			row.TagNames, row.TagValues = append(row.TagNames, name), append(row.TagValues, r.Tags[name])
		}
		return []cache.Unit{{Key: fmt.Sprint(row), Read: func() (cache.Rows, error) { return rowsOf([]runRow{row}), nil }}}, nil
	}
	return t
}

// origin names the analysis that a row is from.
type origin struct {
	Run      string `col:"run_id" doc:"The run."`
	Analysis string `col:"analysis_id" doc:"The analysis. Ids sort by time."`
}

type analysisRow struct {
	origin
	CreatedAt string   `col:"created_at" doc:"When it was made, in UTC."`
	Full      bool     `col:"is_full" doc:"It ran the usual checks and settings: the defaults, or those of the configuration file."`
	Checks    []string `col:"checks" doc:"The checks that ran."`
	Settings  string   `col:"settings" doc:"The settings that were changed, as a JSON object."`
	Ignore    []string `col:"ignored" doc:"What it was told to ignore."`
	Tool      string   `col:"tool_version" doc:"The version of pagereel."`
}

type findingRow struct {
	store.FindingRow
	Page string `col:"page" doc:"The page's key in label files, which has no scheme or port."`
	origin
}

type statusRow struct {
	store.StatusRow
	origin
}

func readAnalysis(r *run, a *store.Analysis) ([]analysisRow, error) {
	settings := map[string]float64{}
	maps.Copy(settings, a.Settings)
	text, err := json.Marshal(settings)
	return []analysisRow{{origin{r.ID, a.ID}, timestamp(a.CreatedAt), a.Full, a.Checks, string(text), a.Ignore, a.Tool}}, err
}

func readFindings(r *run, a *store.Analysis) ([]findingRow, error) {
	subjects, err := r.subjects()
	if err != nil {
		return nil, err
	}
	stored, err := a.Findings()
	rows := make([]findingRow, len(stored))
	for i, finding := range stored {
		rows[i] = findingRow{finding, labels.PageKey(subjects[finding.Capture].Source, finding.URL), origin{r.ID, a.ID}}
	}
	return rows, err
}

func readStatuses(r *run, a *store.Analysis) ([]statusRow, error) {
	stored, err := a.Statuses()
	rows := make([]statusRow, len(stored))
	for i, status := range stored {
		rows[i] = statusRow{status, origin{r.ID, a.ID}}
	}
	return rows, err
}

// everyAnalysis declares a table with the rows of all analyses.
func everyAnalysis[R any](name string, read func(*run, *store.Analysis) ([]R, error)) *table {
	t := newTable[R](name, "")
	t.units = func(r *run) ([]cache.Unit, error) {
		analyses, err := r.Analyses()
		units := make([]cache.Unit, len(analyses))
		for i, a := range analyses {
			units[i] = cache.Unit{Key: r.ID + "/" + a.ID + r.stamp(), Read: func() (cache.Rows, error) {
				rows, err := read(r, a)
				return rowsOf(rows), err
			}}
		}
		return units, err
	}
	return t
}

// latestAnalysis declares a table with the rows of each capture's latest full
// analysis. They are chosen on loading, so that reading them needs no join.
func latestAnalysis[R any](name string, read func(*run, *store.Analysis) ([]R, error), captureOf func(R) string) *table {
	t := newTable[R](name, "")
	t.units = func(r *run) ([]cache.Unit, error) {
		key := []string{r.ID, r.stamp()}
		entries, _ := os.ReadDir(filepath.Join(r.Dir, "analyses"))
		for _, entry := range entries {
			key = append(key, entry.Name())
		}
		return []cache.Unit{{Key: strings.Join(key, "/"), Read: func() (cache.Rows, error) {
			rows, err := latestRows(r, read, captureOf)
			return rowsOf(rows), err
		}}}, nil
	}
	return t
}

// isUsual tells a run's history from experiments on it. Its first analysis is its own, whatever checks it was given.
func isUsual(a *store.Analysis, position int) bool { return a.Full || position == 0 }

func latestRows[R any](r *run, read func(*run, *store.Analysis) ([]R, error), captureOf func(R) string) ([]R, error) {
	analyses, err := r.Analyses()
	if err != nil {
		return nil, err
	}
	captures, err := r.captures()
	if err != nil {
		return nil, err
	}
	var latest []R
	judgedBy := map[string]string{}
	for i, a := range slices.Backward(analyses) {
		if !isUsual(a, i) || len(judgedBy) >= len(captures) {
			continue
		}
		statuses, err := a.Statuses()
		if err != nil {
			return nil, err
		}
		for _, status := range statuses {
			if judgedBy[status.Capture] == "" {
				judgedBy[status.Capture] = a.ID
			}
		}
		rows, err := read(r, a)
		if err != nil {
			return nil, err
		}
		latest = append(latest, slices.DeleteFunc(rows, func(row R) bool { return judgedBy[captureOf(row)] != a.ID })...)
	}
	return latest, nil
}
