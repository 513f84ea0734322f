package walk

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the tables in docs/walk.md")

func TestManualListsEveryColumn(t *testing.T) {
	const path, marker = "../../docs/walk.md", "<!-- tables -->\n"
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, _ := strings.Cut(string(text), marker)
	want := prose + marker
	for _, table := range Tables() {
		want += fmt.Sprintf("\n### %s\n\n%s\n\n| Column | Type | Meaning |\n|---|---|---|\n", table.Name, table.Doc)
		for _, column := range table.Columns {
			want += fmt.Sprintf("| `%s` | %s | %s |\n", column.Name, column.Type, column.Doc)
		}
	}
	if *update {
		err = os.WriteFile(path, []byte(want), 0o644)
	} else if string(text) != want {
		t.Error("docs/walk.md is stale; run go test ./internal/walk -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}
