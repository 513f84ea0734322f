package queries

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/sql.md")

func TestDocs(t *testing.T) {
	const path, mark = "../docs/sql.md", "-update -->\n"
	f := newFixture(t)
	page, err := os.ReadFile(path)
	f.must(err)
	written, _, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), mark)
	views, err := Views(t.Context())
	f.must(err)
	want := written + mark + recipes() + viewReference(views)
	if *update {
		f.must(os.WriteFile(path, []byte(want), 0o644))
	} else if want != strings.ReplaceAll(string(page), "\r\n", "\n") {
		t.Error("docs/sql.md is stale; run: go test ./queries -run Docs -update")
	}

	hovered := hoverPage()
	hovered.Nodes[2].States = []string{"hover"}
	f.capture(f.run(nil), "a", "/", hovered)
	f.want(f.open(Options{}), regexp.MustCompile("(?s)```sql\n(.*?)```").FindStringSubmatch(written)[1], "button,white")
}

func recipes() string {
	text := "\n## Recipes\n\nEach is a named query: `pagereel query NAME`.\n"
	for _, named := range AllNamed() {
		text += fmt.Sprintf("\n### %s\n\n%s\n", named.Name, named.Doc)
		for i, name := range slices.Sorted(maps.Keys(named.Params)) {
			if i == 0 {
				text += "\n"
			}
			text += fmt.Sprintf("- `--param %s=…`: %s\n", name, named.Params[name])
		}
		text += "\n```sql\n" + named.SQL + "\n```\n"
	}
	return text
}

func viewReference(views []View) string {
	var text strings.Builder
	for _, metrics := range []bool{false, true} {
		text.WriteString(map[bool]string{false: "\n## Views of the store\n", true: "\n## Views of the metrics\n\nThese are defined in [`queries/metrics`](../queries/metrics). Choose one bench with `--run`.\n"}[metrics])
		for _, view := range views {
			if catalog().byName[view.Name].metric != metrics {
				continue
			}
			fmt.Fprintf(&text, "\n### %s\n\n%s\n\n| Column | Type | Meaning |\n|---|---|---|\n", view.Name, view.Doc)
			for _, column := range view.Columns {
				fmt.Fprintf(&text, "| `%s` | %s | %s |\n", column.Name, column.Type, strings.NewReplacer("|", `\|`, "<", "&lt;").Replace(column.Doc))
			}
		}
	}
	return text.String()
}
