package bench

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

// Of the page's declarations only two can be chosen: one that shows at the end of a scroller in a shadow tree, and one of a hidden element.
const twoDeclarations = `<!doctype html><meta charset="utf-8"><title>Shop</title>
<style>[hidden] { padding: 4px } h1:hover { color: red } .absent { color: red } @media print { h1 { color: red } }</style>
<h1>Tea</h1><p hidden>Sold out</p><div><template shadowrootmode="open"><style>b { border-top: 4px solid rgb(0, 0, 0) }</style>
<div style="height: 100px; overflow: auto"><div style="height: 140px"></div><b>The last pot</b></div></template></div>`

func TestChanges(t *testing.T) {
	needs.Browser(t)
	dir, site := t.TempDir(), t.TempDir()
	write(t, filepath.Join(site, "index.html"), twoDeclarations)
	run := must(Record(t.Context(), Plan{
		Store: dir, Corpus: []corpus.Source{{Name: "shop", Class: "app", Folder: site, Pages: []string{"index.html"}}},
		Parts: []string{"changes"}, Changes: 3, Seed: 1,
	}))
	var got []string
	for _, m := range must(ledger.Read(run)).Mutations {
		got = append(got, fmt.Sprint(m.Property, " ", m.Looks, " ", slices.Contains(m.RightNames, "border")))
	}
	if slices.Sort(got); !slices.Equal(got, []string{" invisible false", "border-top visible true", "padding invisible false"}) {
		t.Errorf("the judge says %q", got)
	}
	t.Setenv("PAGEREEL_BROWSER", filepath.Join(dir, "no-browser"))
	page := string(must(Report(t.Context(), Review{Stores: []string{dir}})).page)
	for _, row := range []string{"| with the right property | 1/1,", "| Invisible changes reported | 0/1,", "| Unchanged pages reported | 0/1,"} {
		if !strings.Contains(page, row) {
			t.Errorf("the page lacks %q:\n%s", row, page)
		}
	}
}
