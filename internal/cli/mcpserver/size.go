package mcpserver

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pagereel/pagereel/internal/result/review"
)

// An answer goes into a model's context, so each part of it has a limit.
const (
	maxTextRunes  = 400
	maxErrorRunes = 2000
	maxListBytes  = 40_000
)

func clip(text string) string { return review.Clip(text, maxTextRunes) }

// clipError shortens a message that quotes a long value.
func clipError(err error) error { return errors.New(review.Clip(err.Error(), maxErrorRunes)) }

// first returns the first n texts, clipped, and then a count of the rest.
func first(n int, texts []string) (kept []string) {
	for _, text := range texts[:min(n, len(texts))] {
		kept = append(kept, clip(text))
	}
	if len(texts) > n {
		kept = append(kept, fmt.Sprintf("and %d more", len(texts)-n))
	}
	return kept
}

// fitting returns the first items, as many as an answer has room for.
func fitting[T any](items []T) []T {
	size := 0
	for i, item := range items {
		text, _ := json.Marshal(item)
		if size += len(text) + len(","); size > maxListBytes {
			return items[:i]
		}
	}
	return items
}

// clipCell turns a long list or struct into the start of its JSON.
func clipCell(cell any) any {
	switch cell := cell.(type) {
	case string:
		return clip(cell)
	case []byte:
		return fmt.Sprintf("(%d bytes)", len(cell))
	}
	if text, _ := json.Marshal(cell); len(text) > maxTextRunes {
		return fmt.Sprintf("%s (%d bytes of JSON in all)", clip(string(text)), len(text))
	}
	return cell
}

// clipped cuts the table down to the size of an answer.
func (t Table) clipped() (Table, error) {
	for i, name := range t.Columns {
		t.Columns[i] = clip(name)
	}
	for _, row := range t.Rows {
		for i, cell := range row {
			row[i] = clipCell(cell)
		}
	}
	rows := fitting(t.Rows)
	cut := len(rows) < len(t.Rows)
	if (cut && len(rows) == 0) || len(fitting(t.Columns)) < len(t.Columns) {
		return Table{}, fmt.Errorf("a row of these %d columns is too large for an answer; select fewer", len(t.Columns))
	}
	return Table{Columns: t.Columns, Rows: rows, MoreRows: t.MoreRows || cut, Skipped: first(5, t.Skipped)}, nil
}
