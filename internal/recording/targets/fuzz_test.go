package targets

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// fuzzFile has read try each content as a file. Its error must name the file.
func fuzzFile(f *testing.F, read func(t *testing.T, path string) error, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	path := filepath.Join(f.TempDir(), "pages")
	f.Fuzz(func(t *testing.T, content []byte) {
		if err := os.WriteFile(path, content, 0o644); err != nil {
			t.Fatal(err)
		}
		if err := read(t, path); err != nil && !strings.Contains(err.Error(), path) {
			t.Fatalf("the error names no file: %v", err)
		}
	})
}

func FuzzList(f *testing.F) {
	fuzzFile(f, func(t *testing.T, path string) error {
		names, err := ReadLists([]string{path})
		for _, name := range names {
			if address, err := URL(name); err == nil {
				if again, err := URL(address); again != address {
					t.Fatalf("%q is %q, and that is %q: %v", name, address, again, err)
				}
			}
		}
		return err
	}, "\ufeffURL\r\n\"localhost:3000/a b\",\r\n# none\r\nhttps://me:pw@shop.test/é?a=%zz#/b # one\r\n", "[::1]:80\n:3000\n", "\xff\xfea\x00")
}

func FuzzSitemap(f *testing.F) {
	fuzzFile(f, func(t *testing.T, path string) error {
		pages, err := ReadSitemap(t.Context(), path, nil)
		for _, page := range pages {
			if page.Scheme != "http" && page.Scheme != "https" || page.Host == "" {
				t.Fatalf("%s is no web address", page)
			}
		}
		return err
	}, `<?xml version="1.0" encoding="ISO-8859-1"?><urlset><url><loc> https://shop.test/a?b=1&amp;c </loc></url></urlset>`,
		`<sitemapindex><sitemap><loc>/more.xml</loc></sitemap></sitemapindex>`, `<urlset><url><loc>https:/shop.test/a</loc></url></urlset>`, "\x1f\x8b\x08")
}
