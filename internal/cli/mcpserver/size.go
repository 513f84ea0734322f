package mcpserver

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/report/answer"
)

// clipError shortens a message that quotes a long value.
func clipError(err error) error { return errors.New(words.Clip(err.Error(), answer.MaxErrorRunes)) }

// clipCell turns a long list or struct into the start of its JSON.
func clipCell(cell any) any {
	switch cell := cell.(type) {
	case string:
		return answer.Clip(cell)
	case []byte:
		return fmt.Sprintf("(%d bytes)", len(cell))
	}
	if text, _ := json.Marshal(cell); len(text) > answer.MaxTextRunes {
		return fmt.Sprintf("%s (%d bytes of JSON in all)", answer.Clip(string(text)), len(text))
	}
	return cell
}

// clipped cuts the table down to the size of an answer.
func (t Table) clipped() (Table, error) {
	for i, name := range t.Columns {
		t.Columns[i] = answer.Clip(name)
	}
	for _, row := range t.Rows {
		for i, cell := range row {
			row[i] = clipCell(cell)
		}
	}
	rows := answer.Fitting(t.Rows)
	cut := len(rows) < len(t.Rows)
	if (cut && len(rows) == 0) || len(answer.Fitting(t.Columns)) < len(t.Columns) {
		return Table{}, fmt.Errorf("a row of these %d columns is too large for an answer; select fewer", len(t.Columns))
	}
	return Table{Columns: t.Columns, Rows: rows, MoreRows: t.MoreRows || cut, Skipped: answer.First(5, t.Skipped)}, nil
}
