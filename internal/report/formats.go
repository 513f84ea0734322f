// Package report holds the table of the formats that a run can be written in.
package report

import (
	"bytes"
	"errors"
	"io"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/report/answer"
	"github.com/pagereel/pagereel/internal/report/cireport"
	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/report/htmlreport"
	"github.com/pagereel/pagereel/internal/report/render"
	"github.com/pagereel/pagereel/internal/result"
)

// Format is one way to write a run.
type Format struct {
	// Name is the flag that asks for it.
	Name string
	// FileUsage is the help of a format whose flag names a file. The others go to standard output.
	FileUsage string
	Write     func(io.Writer, *result.Run) error
}

// Formats lists them all. The first is printed unless a flag asks for another.
var Formats = []Format{
	{"text", "", render.Text},
	{"json", "", func(out io.Writer, run *result.Run) error { return console.JSON(out, document.Of(run)) }},
	{answer.Flag, "", func(out io.Writer, run *result.Run) error { return console.JSON(out, answer.Of(run)) }},
	{"html", "write the report to `FILE`", htmlreport.Write},
	{"sarif", "write SARIF 2.1.0 to `FILE`", cireport.SARIF},
	{"junit", "write JUnit XML to `FILE`", cireport.JUnit},
	{"markdown", "write a summary to `FILE`", cireport.Markdown},
}

// Printed returns the format for standard output, and whether a flag that isSet asked for it.
func Printed(isSet func(flag string) bool) (format Format, asked bool) {
	format = Formats[0]
	for _, f := range Formats[1:] {
		if f.FileUsage == "" && isSet(f.Name) {
			format, asked = f, true
		}
	}
	return format, asked
}

// Files holds a path for each format that is wanted, by its name.
type Files map[string]string

// Paths lists the files in the order of Formats.
func (files Files) Paths() (paths []string) {
	for _, format := range Formats {
		if path := files[format.Name]; path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// Write writes each file atomically. One that fails does not stop the others.
func (files Files) Write(run *result.Run) error {
	var errs []error
	for _, format := range Formats {
		if path := files[format.Name]; path != "" {
			errs = append(errs, format.save(path, run))
		}
	}
	return errors.Join(errs...)
}

func (f Format) save(path string, run *result.Run) error {
	var content bytes.Buffer
	if err := f.Write(&content, run); err != nil {
		return err
	}
	return atomicfile.Write(path, content.Bytes())
}
