package labels

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/base/textfile"
)

// Load reads label files, and every .json, .csv and .tsv file in folders, into one set.
func Load(paths ...string) (*Set, error) {
	var all []Label
	for _, path := range paths {
		files, err := labelFiles(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			text, err := textfile.Read(file)
			if err != nil {
				return nil, err
			}
			labels, err := Parse(file, text)
			if err != nil {
				return nil, err
			}
			all = append(all, labels...)
		}
	}
	return NewSet(all)
}

func labelFiles(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		// Editors and spreadsheets keep lock files with such names beside an open file.
		hidden := strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$")
		if !hidden && !entry.IsDir() && slices.Contains([]string{".json", ".csv", ".tsv"}, extension(entry.Name())) {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	return files, err
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// Parse reads the content of one label file: JSON if name ends in .json, and
// CSV otherwise. Rows with no verdict yet are left out.
func Parse(name string, content []byte) ([]Label, error) {
	file, err := parse(name, content)
	if err != nil {
		return nil, err
	}
	var labels []Label
	for _, row := range file.rows() {
		if strings.TrimSpace(string(row.Verdict)) == "" {
			continue
		}
		label, err := row.tidy()
		if err != nil {
			return nil, err
		}
		labels = append(labels, label)
	}
	return labels, nil
}

// Record adds labels to a file, which it creates if need be, replacing those
// with the same key. Other rows, and a spreadsheet's own columns, are kept. The
// file is replaced atomically, and left alone if it cannot be read.
func Record(path string, labels ...Label) error {
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := parse(path, content)
	if err != nil {
		return err
	}
	rowsOf, count := map[Key][]int{}, 0
	for i, row := range file.rows() {
		row.Verdict = Real // a row that awaits its verdict still has a key
		if row, err := row.tidy(); err == nil {
			rowsOf[row.Key()] = append(rowsOf[row.Key()], i)
		}
		count++
	}
	for _, label := range labels {
		if label, err = label.tidy(); err != nil {
			return err
		}
		if rowsOf[label.Key()] == nil {
			rowsOf[label.Key()] = []int{count}
			count++
		}
		for _, i := range rowsOf[label.Key()] {
			file.put(i, label)
		}
	}
	if content, err = file.encode(); err != nil {
		return err
	}
	return atomicfile.Write(path, content)
}

// document is a label file in either format, held so that it can be written back.
type document interface {
	rows() []Label
	// put replaces row i, or appends if i is the number of rows.
	put(i int, label Label)
	encode() ([]byte, error)
}

func parse(name string, content []byte) (document, error) {
	if slices.Contains([]string{".xlsx", ".xls", ".ods", ".numbers"}, extension(name)) {
		return nil, fmt.Errorf("%s: save the sheet as CSV (UTF-8) first", name)
	}
	text, err := textfile.Decode(name, content)
	if err != nil {
		return nil, err
	}
	if extension(name) != ".json" {
		return parseSheet(name, text)
	}
	file := &jsonFile{name: name}
	if len(bytes.TrimSpace(text)) == 0 {
		return file, nil
	}
	return file, textfile.DecodeJSON(name, text, &file.labels)
}

type jsonFile struct {
	name   string
	labels []Label
}

func (f *jsonFile) rows() []Label {
	for i := range f.labels {
		f.labels[i].Origin = fmt.Sprintf("%s, label %d", f.name, i+1)
	}
	return f.labels
}

func (f *jsonFile) put(i int, label Label) {
	f.labels = slices.Replace(f.labels, i, min(i+1, len(f.labels)), label)
}

func (f *jsonFile) encode() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(append([]Label{}, f.labels...))
	return out.Bytes(), err
}

// UnmarshalJSON also takes true and false without quotes.
func (v *Verdict) UnmarshalJSON(data []byte) error {
	if word := string(data); word == "true" || word == "false" {
		*v = Verdict(word)
		return nil
	}
	return json.Unmarshal(data, (*string)(v))
}
