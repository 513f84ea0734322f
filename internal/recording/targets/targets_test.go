package targets

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/internal/recording/links"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAddressesAsTyped(t *testing.T) {
	for text, want := range map[string]string{
		"localhost:3000": "http://localhost:3000/", "127.0.0.1/a?b": "http://127.0.0.1/a?b", "[::1]:80": "http://[::1]:80/", "web:8080/x": "http://web:8080/x",
		"example.test": "http://example.test/", "example.com/é": "https://example.com/%C3%A9", "HTTP://h/a b": "http://h/a%20b",
		"missing.html": "", "dist/missing": "", "ftp://h/": "", "http://": "", "two words": "",
	} {
		if got, err := URL(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestFolderIsServed(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.html", "été 100%/b#.HTM", ".git/c.html", "node_modules/d.html", "e.css"} {
		write(t, filepath.Join(dir, name), name)
	}
	var resolver Resolver
	defer resolver.Close()
	pages, err := resolver.Resolve([]string{dir, filepath.Join(dir, "a.html")})
	if err != nil {
		t.Fatal(err)
	}
	var served []string
	for _, page := range pages {
		response, err := http.Get(page.URL)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		served = append(served, string(body))
	}
	if diff := cmp.Diff([]string{"a.html", "été 100%/b#.HTM"}, served); diff != "" {
		t.Error(diff)
	}
	for name, want := range map[string]string{filepath.Join(dir, "e.css"): "not an HTML file", t.TempDir(): "holds no .html file"} {
		if _, err := resolver.Resolve([]string{name}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestListsAsSaved(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "urls.csv"), "\uFEFFURL;\r\n# staging\r\n\r\n\"localhost:3000/a\";\r\n;\r\n http://h/b#top # why\r\n")
	got, err := ReadLists([]string{path})
	if diff := cmp.Diff([]string{"localhost:3000/a", "http://h/b#top"}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if _, err := ReadLists([]string{write(t, path, "http://h/\nPages to scan\n")}); err == nil || !strings.Contains(err.Error(), "urls.csv:2") {
		t.Errorf("got %v, want the line", err)
	}
}

func TestCrawlLimits(t *testing.T) {
	start := Target{Name: "s", URL: "http://h:2/"}
	f, err := NewFrontier(Scope{Crawl: true, MaxPages: 5, MaxDepth: 1, PerRoute: 1, Exclude: []string{"/admin/*"}}, Shard{}, []Target{start})
	if err != nil {
		t.Fatal(err)
	}
	offer := func(paths string) (urls []string) {
		var found []links.Link
		for path := range strings.FieldsSeq(paths) {
			link, _ := (&url.URL{Scheme: "http", Host: "h:1"}).Parse(path)
			found = append(found, links.Link{URL: link})
		}
		f.AddLinks(start, "http://h:1/", found)
		for _, target := range f.Next() {
			urls = append(urls, target.URL)
		}
		return urls
	}
	f.Next()
	got := offer("/index.html /a#top /a/ /orders/1 /orders/2 /admin/x /logout /file.pdf http://other/ /#/cart /v1.2 /late")
	if diff := cmp.Diff([]string{"http://h:2/a", "http://h:2/orders/1", "http://h:2/#/cart", "http://h:2/v1.2"}, got); diff != "" {
		t.Error(diff)
	}
	offer("/deeper")
	if diff := cmp.Diff(map[string]int{"per-route": 1, "pattern": 1, "acting-link": 1, "max-pages": 1, "max-depth": 1}, f.LeftOut()); diff != "" {
		t.Error(diff)
	}
}

func TestCrawledFilesKeepTheirPaths(t *testing.T) {
	from, to := &url.URL{Host: "h", Path: "/docs/a.html"}, &url.URL{Host: "h", Path: "/blog/"}
	if got := linkedName(Target{Name: "dist/docs/a.html", URL: from.String()}, from, to); got != filepath.FromSlash("dist/blog/index.html") {
		t.Errorf("got %s", got)
	}
}

func TestEachKeyFallsToOneShard(t *testing.T) {
	sizes := map[int]int{}
	for i := range 300 {
		for index := 1; index <= 3; index++ {
			if (Shard{index, 3}).Has(fmt.Sprint("/page", i)) {
				sizes[index]++
			}
		}
	}
	if sizes[1]+sizes[2]+sizes[3] != 300 || min(sizes[1], sizes[2], sizes[3]) < 70 {
		t.Errorf("sizes %v", sizes)
	}
	if _, err := ParseShard("0/3"); err == nil {
		t.Error("0/3 was accepted")
	}
}

func TestSitemapSpeaksForItsOwnOrigin(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, map[string]string{
			"/sitemap.xml": `<sitemapindex><sitemap><loc>https://live.invalid/pages.xml</loc></sitemap></sitemapindex>`,
			"/pages.xml":   "\uFEFF<?xml version='1.0' encoding='ISO-8859-1'?><urlset xmlns='x'><url><loc>\n https://live.invalid/a?b=1&amp;c=2 </loc></url></urlset>",
			"/app":         "<!doctype html><html><p>Hello",
		}[r.URL.Path])
	}))
	defer server.Close()
	pages, err := ReadSitemap(t.Context(), server.URL+"/sitemap.xml", nil)
	if err != nil || len(pages) != 1 || pages[0].String() != server.URL+"/a?b=1&c=2" {
		t.Errorf("got %v, %v", pages, err)
	}
	if _, err := ReadSitemap(t.Context(), server.URL+"/app", nil); err == nil || !strings.Contains(err.Error(), "not a sitemap") {
		t.Errorf("HTML gave %v", err)
	}
}

func TestTextSitemap(t *testing.T) {
	for text, want := range map[string]string{
		"\uFEFFhttps://shop.test/a?b=1&c=2\r\n\r\n HTTP://shop.test/b \r\n": "[https://shop.test/a?b=1&c=2 http://shop.test/b]",
		"https://shop.test/a\nNot found\n":                                  "line 2: it is not a sitemap",
		"https://shop.test/caf\xe9\n":                                       "save the file as UTF-8",
		"\n":                                                                "it is not a sitemap",
	} {
		path := filepath.Join(t.TempDir(), "sitemap.txt")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(ReadSitemap(t.Context(), path, nil)); !strings.Contains(got, want) {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestASinglePageAppStartsAtItsRootRoute(t *testing.T) {
	for page, want := range map[string]string{"<script>draw(location.pathname)</script>": "/", "<h1>Shop</h1>": "/index.html"} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "index.html"), []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
		var resolver Resolver
		entry, err := resolver.Entry(dir)
		resolver.Close()
		if err != nil || !strings.HasSuffix(entry.URL, want) {
			t.Errorf("%s starts at %s, %v", page, entry.URL, err)
		}
	}
}
