package rowfmt

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/safetext"
)

type csvFile struct{ out *csv.Writer }

func newCSV(w io.Writer) csvFile { return csvFile{csv.NewWriter(w)} }

func (c csvFile) Header(columns []string) error { return c.Row(cellsOf(columns)) }

func (c csvFile) Row(cells []any) error {
	record := make([]string, len(cells))
	for i, cell := range cells {
		record[i] = safetext.CSV(text(cell))
	}
	return c.out.Write(record)
}

func (c csvFile) Close() error {
	c.out.Flush()
	return c.out.Error()
}

func cellsOf(columns []string) []any {
	cells := make([]any, len(columns))
	for i, column := range columns {
		cells[i] = column
	}
	return cells
}

// objects is a JSON array with one object a row, whose keys keep the columns' order.
type objects struct {
	out  *bufio.Writer
	keys []string
	rows int
}

func (o *objects) Header(columns []string) error {
	for _, column := range columns {
		// A join can repeat a name, and a repeated key would lose a value.
		key := asJSON(column)
		for n := 1; slices.Contains(o.keys, key); n++ {
			key = asJSON(fmt.Sprintf("%s_%d", column, n))
		}
		o.keys = append(o.keys, key)
	}
	return o.out.WriteByte('[')
}

func (o *objects) Row(cells []any) error {
	members := make([]string, len(cells))
	for i, cell := range cells {
		members[i] = o.keys[i] + ": " + asJSON(cell)
	}
	separator := ","
	if o.rows++; o.rows == 1 {
		separator = ""
	}
	_, err := fmt.Fprintf(o.out, "%s\n {%s}", separator, strings.Join(members, ", "))
	return err
}

func (o *objects) Close() error {
	if o.rows > 0 {
		_ = o.out.WriteByte('\n')
	}
	_, _ = o.out.WriteString("]\n")
	return o.out.Flush()
}

type markdown struct{ out *bufio.Writer }

func (m *markdown) Header(columns []string) error {
	_ = m.Row(cellsOf(columns))
	_, err := m.out.WriteString(strings.Repeat("|---", len(columns)) + "|\n")
	return err
}

func (m *markdown) Row(cells []any) error {
	for _, cell := range cells {
		content := text(cell)
		if !isNumber(cell) {
			content = safetext.Markdown(content)
		}
		_, _ = m.out.WriteString("| " + content + " ")
	}
	_, err := m.out.WriteString("|\n")
	return err
}

func (m *markdown) Close() error { return m.out.Flush() }
