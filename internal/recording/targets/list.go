package targets

import (
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/textfile"
)

const padding = "\",; \t"

// ReadLists returns the targets in files that hold one a line. A spreadsheet's
// export reads the same, if it has one column or a column headed "url".
func ReadLists(paths []string) (names []string, err error) {
	for _, path := range paths {
		lines, err := textfile.Lines(path)
		if err != nil {
			return nil, err
		}
		if lines, err = urlColumn(path, lines); err != nil {
			return nil, err
		}
		before := len(names)
		for _, line := range lines {
			name := strings.Trim(line.Text, padding)
			if name == "" {
				continue
			}
			if err := checkTarget(name); err != nil {
				return nil, fmt.Errorf("%s:%d: %w; give one target a line, and start a comment with #", path, line.Number, err)
			}
			names = append(names, name)
		}
		if len(names) == before {
			return nil, fmt.Errorf("%s lists no target", path)
		}
	}
	return names, nil
}

func checkTarget(name string) error {
	if _, err := os.Stat(name); err == nil || strings.HasPrefix(name, "file:") {
		return nil
	}
	_, err := URL(name)
	return err
}

// urlColumn returns the cells under a "url" heading. With no such heading above the first target, it returns the lines.
func urlColumn(path string, lines []textfile.Line) (cells []textfile.Line, _ error) {
	isHeading := func(cell string) bool {
		return strings.EqualFold(strings.TrimRight(strings.Trim(cell, padding), "sS"), "url")
	}
	for i, line := range lines {
		if isHeading(line.Text) && !strings.ContainsAny(line.Text, ",;") {
			return lines[i+1:], nil
		}
		if checkTarget(strings.Trim(line.Text, padding)) == nil {
			break
		}
		for _, comma := range ",;\t" {
			header, _ := splitRow(line.Text, comma)
			column := slices.IndexFunc(header, isHeading)
			if column < 0 || len(header) < 2 {
				continue
			}
			for _, row := range lines[i+1:] {
				record, err := splitRow(row.Text, comma)
				// Lines come trimmed, so with tabs an empty first cell would shift the others.
				if err != nil || len(record) > len(header) || column > 0 && len(record) != len(header) {
					return nil, fmt.Errorf("%s:%d: the row does not fit the %d columns of its header; keep only the url column", path, row.Number, len(header))
				}
				cells = append(cells, textfile.Line{Number: row.Number, Text: record[column]})
			}
			return cells, nil
		}
	}
	return lines, nil
}

func splitRow(text string, comma rune) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.TrimLeadingSpace = comma, comma != '\t'
	return reader.Read()
}
