package bench

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

func TestExpectationsAndWidths(t *testing.T) {
	needs.Browser(t)
	dir, site := t.TempDir(), t.TempDir()
	write(t, filepath.Join(site, "index.html"), `<!doctype html><meta charset="utf-8"><title>Shop</title><body style="background: #fff">
<p><a href="/tea">Green tea</a><p><a href="/cups">Cups</a><p><a href="/pots">Pots</a><p><button>Checkout</button>`)
	must(Record(t.Context(), Plan{
		Store: dir, Corpus: []corpus.Source{{Name: "shop", Class: "app", Folder: site, Pages: []string{"index.html"}}},
		Parts: []string{"expectations", "widths"}, Seed: 1,
	}))
	page := string(must(Report(t.Context(), Review{Stores: []string{dir}})).page)
	for _, row := range []string{
		"| 3 | 4/4 | 1.00 (0.40 to 1.00) | 1 | 4 | 0 |",
		"| content-cut-off | 1/1 | 1 | 1 | 0 | 0 |", "| page-overflow-x | 1/1 | 1 | 1 | 0 | 0 |", "| text-warped | 1/1 | 1 | 1 | 0 | 0 |",
	} {
		if !strings.Contains(page, row) {
			t.Errorf("the page lacks %q:\n%s", row, page)
		}
	}
}
