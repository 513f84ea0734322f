package contract

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store"
)

func TestFormatPageListsEveryColumn(t *testing.T) {
	const path, marker = "../../../docs/format.md", "<!-- Generated from the declarations: go test ./internal/testing/contract -update -->\n"
	text, err := os.ReadFile(path)
	prose, listed, found := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), marker)
	if err != nil || !found {
		t.Fatal(path, "has no generated part: ", err)
	}
	var tables strings.Builder
	for _, table := range append(format.PageTables(), store.Findings.Schema, store.Statuses.Schema) {
		fmt.Fprintf(&tables, "\n### %s\n\n%s\n\n| Column | Type | Meaning |\n|---|---|---|\n", table.Name, table.Doc)
		for _, column := range table.Columns {
			fmt.Fprintf(&tables, "| `%s` | %s | %s |\n", column.Name, strings.ToLower(string(column.Type)), column.Doc)
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(prose+marker+tables.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if listed != tables.String() {
		t.Errorf("%s is stale; run go test ./internal/testing/contract -update", path)
	}
}
