// Package outputs writes a run to the files that a user asked for.
package outputs

import (
	"errors"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/report/cireport"
	"github.com/pagereel/pagereel/internal/report/htmlreport"
	"github.com/pagereel/pagereel/internal/result/review"
	"github.com/pagereel/pagereel/labels"
)

// Files holds a path for each format that is wanted.
type Files struct {
	HTML     string `json:"html,omitempty"`
	SARIF    string `json:"sarif,omitempty"`
	JUnit    string `json:"junit,omitempty"`
	Markdown string `json:"markdown,omitempty"`
}

// Write writes each file atomically. One that fails does not stop the others.
// The HTML report shows the labels in known, which may be nil.
func (f Files) Write(run *review.Run, known *labels.Set) error {
	write := func(path string, render func(*review.Run) ([]byte, error)) error {
		if path == "" {
			return nil
		}
		content, err := render(run)
		if err != nil {
			return err
		}
		return atomicfile.Write(path, content)
	}
	return errors.Join(
		write(f.SARIF, cireport.SARIF), write(f.JUnit, cireport.JUnit), write(f.Markdown, cireport.Markdown),
		write(f.HTML, func(run *review.Run) ([]byte, error) { return htmlreport.Render(run, known) }),
	)
}
