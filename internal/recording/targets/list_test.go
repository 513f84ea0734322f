package targets

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestASheetGivesItsURLColumn(t *testing.T) {
	const both = "shop.test/a,b shop.test/c"
	for sheet, want := range map[string]string{
		"url,Remarks\n\"shop.test/a,b\",\"Home, new\"\n,\nshop.test/c,\n":    both,
		"sep=;\nOur pages\n\nName;URL\nHome;shop.test/a,b\nCart;shop.test/c": both,
		"URL\tName\nshop.test/a,b\tHome\nshop.test/c\t\n":                    both,
		"Our pages\nURLs\nshop.test/a,b\nshop.test/c\n":                      both,
		"url,Remarks\nshop.test/a,b,Home\n":                                  ":2: the row does not fit",
		"shop.test/a\nurl\nshop.test/c\n":                                    `:2: "url" is not`,
	} {
		path := filepath.Join(t.TempDir(), "pages.csv")
		if err := os.WriteFile(path, []byte(sheet), 0o644); err != nil {
			t.Fatal(err)
		}
		names, err := ReadLists([]string{path})
		if err == nil && strings.Join(names, " ") != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %q and %v, want %s", sheet, names, err, want)
		}
	}
}
