//go:build live

package live

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// rows holds a database's cells by table, row id and column.
type rows map[string]map[string]map[string]string

// ownedRows reads the app's database, less its bookkeeping.
func (r running) ownedRows(t *testing.T) rows {
	t.Helper()
	var all rows
	text, err := exec.Command("./rows.py", filepath.Join(r.Data, r.name+".db")).Output()
	must(t, err)
	must(t, json.Unmarshal(text, &all))
	for table, byID := range all {
		if slices.Contains(r.bookkeeping, table) {
			delete(all, table)
		}
		for _, row := range byID {
			for column := range row {
				if slices.Contains(r.bookkeeping, table+"."+column) {
					delete(row, column)
				}
			}
		}
	}
	return all
}

// changes describes the rows that were added or edited, and those that were deleted.
func changes(before, after rows) (saved, deleted []string) {
	for table, byID := range after {
		for id, row := range byID {
			old, existed := before[table][id]
			if !existed {
				saved = append(saved, fmt.Sprintf("%s %s added: %.300s", table, id, fmt.Sprint(row)))
				continue
			}
			for column, value := range row {
				if value != old[column] {
					saved = append(saved, fmt.Sprintf("%s %s %s: %.100s became %.100s", table, id, column, old[column], value))
				}
			}
		}
	}
	for table, byID := range before {
		for id, row := range byID {
			if _, exists := after[table][id]; !exists {
				deleted = append(deleted, fmt.Sprintf("%s %s deleted: %.300s", table, id, fmt.Sprint(row)))
			}
		}
	}
	slices.Sort(saved)
	slices.Sort(deleted)
	return saved, deleted
}
