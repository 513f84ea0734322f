package rowfmt

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/pagereel/pagereel/internal/base/safetext"
)

const (
	// Columns take their widths from this many rows, so a long answer is never held whole.
	measuredRows = 1000
	// One long cell is shown in full but does not widen its whole column.
	maxWidth = 100
)

// table aligns columns for a terminal, with numbers to the right.
type table struct {
	out     *bufio.Writer
	held    [][]string
	widths  []int
	numeric []bool
	flowing bool
}

func (t *table) Header(columns []string) error {
	t.widths, t.numeric = make([]int, len(columns)), make([]bool, len(columns))
	return t.Row(cellsOf(columns))
}

func (t *table) Row(cells []any) error {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		switch v := cell.(type) {
		case nil:
			texts[i] = "NULL"
		case []byte:
			texts[i] = fmt.Sprintf("(%d bytes)", len(v))
		default:
			texts[i] = safetext.Terminal(text(cell))
		}
		if !t.flowing {
			t.widths[i] = max(t.widths[i], min(uniseg.StringWidth(texts[i]), maxWidth))
			t.numeric[i] = t.numeric[i] || isNumber(cell)
		}
	}
	if t.flowing {
		return t.line(texts)
	}
	if t.held = append(t.held, texts); len(t.held) > measuredRows {
		t.release()
	}
	return nil
}

// release writes the rows held so far. A failed write shows in the next one.
func (t *table) release() {
	rule := make([]string, len(t.widths))
	for i, width := range t.widths {
		rule[i] = strings.Repeat("-", width)
	}
	for i, texts := range t.held {
		if _ = t.line(texts); i == 0 {
			_ = t.line(rule)
		}
	}
	t.held, t.flowing = nil, true
}

func (t *table) line(texts []string) error {
	padded := make([]string, len(texts))
	for i, cell := range texts {
		padding := strings.Repeat(" ", max(0, t.widths[i]-uniseg.StringWidth(cell)))
		if padded[i] = cell + padding; t.numeric[i] {
			padded[i] = padding + cell
		}
	}
	_, err := t.out.WriteString(strings.TrimRight(strings.Join(padded, "  "), " ") + "\n")
	return err
}

func (t *table) Close() error {
	t.release()
	return t.out.Flush()
}
