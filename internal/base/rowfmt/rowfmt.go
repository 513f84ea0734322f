// Package rowfmt writes rows as a terminal table, CSV, JSON or Markdown. Text
// in a cell stays text in each of them.
package rowfmt

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/pagereel/pagereel/internal/base/suggest"
)

// Printer writes a header and then rows. The output is whole after Close.
type Printer interface {
	Header(columns []string) error
	Row(cells []any) error
	Close() error
}

// New returns the printer of a format: table, csv, json or markdown.
func New(w io.Writer, format string) (Printer, error) {
	out := bufio.NewWriter(w)
	switch format {
	case "table":
		return &table{out: out}, nil
	case "csv":
		return newCSV(w), nil
	case "json":
		return &objects{out: out}, nil
	case "markdown":
		return &markdown{out: out}, nil
	}
	return nil, fmt.Errorf("unknown format %q; %s", format, suggest.Hint(format, []string{"table", "csv", "json", "markdown", "parquet"}))
}

// Print writes a whole table.
func Print(w io.Writer, format string, columns []string, rows [][]any) error {
	printer, err := New(w, format)
	if err != nil {
		return err
	}
	err = printer.Header(columns)
	for _, row := range rows {
		if err == nil {
			err = printer.Row(row)
		}
	}
	if err != nil {
		return err
	}
	return printer.Close()
}

// text returns a cell as text; null is empty.
func text(cell any) string {
	switch v := cell.(type) {
	case nil:
		return ""
	case string:
		return v
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strings.Trim(asJSON(cell), `"`)
}

func asJSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return "null"
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func isNumber(cell any) bool {
	switch cell.(type) {
	case int, int64, float64, json.Number:
		return true
	}
	return false
}
