package labels

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/safetext"
)

// columns are in the order of Label.cells.
var columns = []string{"page", "kind", "selector", "profile", "verdict", "by", "note"}

var (
	requiredColumns = []string{"page", "kind", "selector", "verdict"}
	otherColumnName = map[string]string{"label": "verdict", "real": "verdict", "who": "by", "labelledby": "by", "labeledby": "by", "notes": "note", "url": "page"}
)

func (l *Label) cells() []*string {
	return []*string{&l.Page, &l.Kind, &l.Selector, &l.Profile, (*string)(&l.Verdict), &l.By, &l.Note}
}

// sheet is a CSV label file.
type sheet struct {
	name   string
	comma  rune
	title  [][]string // the rows above the header
	header []string
	column map[string]int
	body   [][]string
	lines  []int // of each row of body, in the file as read
}

// parseSheet takes as the separator the one that makes some row a header.
func parseSheet(name string, text []byte) (*sheet, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		empty := &sheet{name: name, comma: ',', column: map[string]int{}}
		if extension(name) == ".tsv" {
			empty.comma = '\t'
		}
		for _, column := range columns {
			empty.addColumn(column)
		}
		return empty, nil
	}
	missing := requiredColumns
	for _, comma := range ",;\t|" {
		s := &sheet{name: name, comma: comma}
		reader := csv.NewReader(bytes.NewReader(text))
		// Titles may hold stray quotes, so the search for the header is lenient.
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = comma, -1, true
		reader.TrimLeadingSpace = comma != '\t'
		for {
			record, err := reader.Read()
			if err != nil {
				break
			}
			column, lacks, twice := readHeader(record)
			if len(lacks) == 0 && twice != "" {
				return nil, fmt.Errorf("%s: the header has two %s columns", name, twice)
			}
			if len(lacks) == 0 {
				s.header, s.column = record, column
				return s, s.readBody(reader)
			}
			if len(lacks) < len(missing) {
				missing = lacks
			}
			s.title = append(s.title, record)
		}
	}
	return nil, fmt.Errorf("%s: no header row names the column %s; expected %s", name, strings.Join(missing, ", "), strings.Join(columns, ","))
}

// readHeader finds the columns in a row. A column's own name wins over another name for it.
func readHeader(record []string) (column map[string]int, lacks []string, twice string) {
	column = map[string]int{}
	fallback := map[string]int{}
	for i, cell := range record {
		name := strings.Join(strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return strings.ContainsRune(" \t\n\u00a0_-#*?:", r) }), "")
		if _, seen := column[name]; seen {
			twice = name
		} else if slices.Contains(columns, name) {
			column[name] = i
		} else if meant, ok := otherColumnName[name]; ok {
			fallback[meant] = i
		}
	}
	for name, i := range fallback {
		if _, ok := column[name]; !ok {
			column[name] = i
		}
	}
	for _, name := range requiredColumns {
		if _, ok := column[name]; !ok {
			lacks = append(lacks, name)
		}
	}
	return column, lacks, twice
}

func (s *sheet) readBody(reader *csv.Reader) error {
	// An unclosed quote would silently swallow the rows after it.
	reader.LazyQuotes = false
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if parse, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf(`%s:%d: %w; put the whole cell in quotes and double each " in it`, s.name, parse.StartLine, parse.Err)
		}
		if err != nil {
			return err
		}
		line, _ := reader.FieldPos(0)
		if _, lacks, _ := readHeader(record); len(lacks) == 0 {
			if !slices.Equal(record, s.header) {
				return fmt.Errorf("%s:%d: a second header with other columns; keep one table a file", s.name, line)
			}
			continue // two files were joined
		}
		if len(record) > len(s.header) && strings.TrimSpace(strings.Join(record[len(s.header):], "")) != "" {
			return fmt.Errorf("%s:%d: %d cells under %d column names; put quotes around a cell that holds %q", s.name, line, len(record), len(s.header), s.comma)
		}
		s.body, s.lines = append(s.body, record), append(s.lines, line)
	}
}

func (s *sheet) rows() []Label {
	labels := make([]Label, len(s.body))
	for i, record := range s.body {
		if len(record) > 0 && strings.HasPrefix(record[0], "# ") {
			continue // a comment
		}
		labels[i].Origin = fmt.Sprintf("%s:%d", s.name, s.lines[i])
		for c, cell := range labels[i].cells() {
			if at, ok := s.column[columns[c]]; ok && at < len(record) {
				*cell = safetext.FromCSV(record[at])
			}
		}
	}
	return labels
}

func (s *sheet) addColumn(name string) {
	s.column[name] = len(s.header)
	s.header = append(s.header, name)
}

func (s *sheet) put(i int, label Label) {
	if i == len(s.body) {
		s.body, s.lines = append(s.body, nil), append(s.lines, 0)
	}
	for c, cell := range label.cells() {
		if _, ok := s.column[columns[c]]; !ok {
			if *cell == "" {
				continue
			}
			s.addColumn(columns[c])
		}
		s.body[i] = s.padded(s.body[i])
		s.body[i][s.column[columns[c]]] = safetext.CSV(*cell)
	}
}

func (s *sheet) padded(record []string) []string {
	return append(record, make([]string, max(0, len(s.header)-len(record)))...)
}

func (s *sheet) encode() ([]byte, error) {
	records := append(slices.Clone(s.title), s.header)
	for _, record := range s.body {
		records = append(records, s.padded(record))
	}
	var out bytes.Buffer
	writer := csv.NewWriter(&out)
	writer.Comma = s.comma
	if err := writer.WriteAll(records); err != nil {
		return nil, err
	}
	if bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return r > 127 }) {
		// Excel reads a file as UTF-8 only after a byte order mark.
		return append([]byte("\ufeff"), out.Bytes()...), nil
	}
	return out.Bytes(), nil
}
