package store

import (
	"slices"

	"github.com/pagereel/pagereel/internal/format"
)

// CaptureDir returns the folder of the capture with an id; "" when the store has none that can be read.
func (s Store) CaptureDir(id string) string {
	runs, _ := s.Runs()
	for _, run := range slices.Backward(runs) {
		dirs, _ := run.Captures()
		for _, dir := range dirs {
			if reader, err := format.Open(dir); err == nil && reader.Manifest.ID == id {
				return dir
			}
		}
	}
	return ""
}

// LatestFinding returns the finding with an id from the latest analysis that has it, of the latest run that has one.
func (s Store) LatestFinding(id string) (row FindingRow, found bool) {
	runs, _ := s.Runs()
	for _, run := range slices.Backward(runs) {
		analyses, _ := run.Analyses()
		for _, analysis := range slices.Backward(analyses) {
			rows, _ := analysis.Findings()
			if i := slices.IndexFunc(rows, func(row FindingRow) bool { return row.ID == id }); i >= 0 {
				return rows[i], true
			}
		}
	}
	return row, false
}
