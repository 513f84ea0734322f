package corpus

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"
)

func TestBuiltInSourcesAreValid(t *testing.T) {
	for _, source := range Default() {
		if err := source.validate(); err != nil {
			t.Errorf("%s: %v", source.Name, err)
		}
	}
}

func TestHandlerRoutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler := Handler(fstest.MapFS{"a.html": {Data: []byte("page")}})
		for target, want := range map[string]string{
			"/a.html": "200 page 0s", "/api/x": `200 {"ok":true} 0s`, "/_status/503/x?y": `503 {"ok":false} 0s`,
			"/_delay/1500": `200 {"ok":true} 1.5s`, "/_status/x": `400 {"ok":false} 0s`, "/_hang": "200  1h0m0s",
		} {
			ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
			response, start := httptest.NewRecorder(), time.Now()
			handler.ServeHTTP(response, httptest.NewRequestWithContext(ctx, http.MethodPost, target, nil))
			cancel()
			if got := fmt.Sprintf("%d %s %s", response.Code, response.Body, time.Since(start)); got != want {
				t.Errorf("%s: %s, want %s", target, got, want)
			}
		}
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o755))
	}
}

// fetch returns a page of the source as "status body".
func fetch(t *testing.T, source Source, options Options, page, accept string) string {
	t.Helper()
	site, err := Open(t.Context(), source, options)
	must(t, err)
	request, err := http.NewRequest(http.MethodGet, site.PageURL(page), nil)
	must(t, err)
	request.Header.Set("Accept", accept)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	body, err := io.ReadAll(response.Body)
	must(t, errors.Join(err, response.Body.Close(), site.Close()))
	return fmt.Sprintf("%d %s", response.StatusCode, body)
}

func TestFolderSources(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"my site/index.html": "shell", "my site/50% off.html": "sale", "my site/a.css": "css",
		"corpus.json": "\ufeff" + `[{"name": "spa", "class": "App", "folder": "my site", "spa": true, "pages": ["orders/7"]},
			{"name": "parts", "class": "demo", "folder": "my site", "wrap": {"before": "<", "after": ">"}, "pages": ["50% off.html"]},
			{"name": "typo", "class": "demo", "folder": "my site", "pages": ["indx.html"]}]`,
	})
	sources, err := Load(filepath.Join(dir, "corpus.json"))
	must(t, err)
	for _, c := range []struct {
		source             int
		page, accept, want string
	}{
		{0, "orders/7", "text/html", "200 shell"},
		{0, "missing.png", "image/*", "404"},
		{1, "50% off.html", "text/html", "200 <sale>"},
		{1, "/a.css?v=1", "text/css", "200 css"},
		{1, "orders/7", "text/html", "404"},
	} {
		if got := fetch(t, sources[c.source], Options{}, c.page, c.accept); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: %q, want %q", c.page, got, c.want)
		}
	}
	if _, err := Open(t.Context(), sources[2], Options{}); err == nil || !strings.Contains(err.Error(), "no page indx.html") {
		t.Errorf("a missing page: %v", err)
	}
}

func TestLoadNamesTheCause(t *testing.T) {
	for fields, want := range map[string]string{
		`"class": "apps", "folder": "."`:                                          `did you mean "app"?`,
		`"class": "app", "foldr": "."`:                                            `did you mean "folder"?`,
		`"class": "app", "folder": ".", "url": "http://localhost"`:                "exactly one of",
		`"class": "app", "url": "localhost:3000"`:                                 "must start with http://",
		`"class": "app", "folder": ".", "root": "../x"`:                           "stays inside",
		`"class": "app", "registry": "npm", "package": "a", "version": "^1"`:      "must be exact",
		`"class": "app", "registry": "npm", "package": "--force", "version": "1"`: "not a package name",
	} {
		dir := t.TempDir()
		writeFiles(t, dir, map[string]string{"c.json": `[{"name": "a", "pages": ["/"], ` + fields + `}]`})
		if _, err := Load(filepath.Join(dir, "c.json")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", fields, err, want)
		}
	}
}

// standIns puts shell scripts in place of the package clients, so that no test needs a registry.
func standIns(t *testing.T, scripts map[string]string) string {
	dir := t.TempDir()
	for name, script := range scripts {
		writeFiles(t, dir, map[string]string{name: "#!/bin/sh\nset -e\n" + script})
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return dir
}

func TestNPMPackageIsInstalledOnce(t *testing.T) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	entries := tar.NewWriter(zipped)
	must(t, entries.AddFS(fstest.MapFS{"package/index.html": {Data: []byte("hello")}}))
	must(t, errors.Join(entries.Close(), zipped.Close()))
	dir := standIns(t, map[string]string{"npm": `cp "$(dirname "$0")/a.tgz" .`})

	var log strings.Builder
	options := Options{Cache: t.TempDir(), Log: &log}
	source := Source{Name: "a", Class: "app", Registry: "npm", Package: "a", Version: "1.0.0", Needs: []string{"@s/b@2.0.0"}, Pages: []string{"index.html"}}
	if _, err := Open(t.Context(), source, options); err == nil || !strings.Contains(err.Error(), "a@1.0.0") {
		t.Fatalf("a failed download: %v", err)
	}
	writeFiles(t, dir, map[string]string{"a.tgz": archive.String()})
	log.Reset()
	for _, page := range []string{"index.html", "node_modules/@s/b/index.html"} {
		if got := fetch(t, source, options, page, ""); got != "200 hello" {
			t.Errorf("%s: %q", page, got)
		}
	}
	if downloads := strings.Count(log.String(), "npm pack"); downloads != 2 {
		t.Errorf("%d downloads of two packages:\n%s", downloads, &log)
	}
}

func TestDebianLinksReachNeededPackages(t *testing.T) {
	standIns(t, map[string]string{
		"apt-get": `echo "$2" > a.deb`,
		"dpkg-deb": `package=$(cat "$2"); cd "$3"; mkdir -p doc lib
			case $package in
			doc=1-2) echo page > doc/index.html; ln -s ../lib/a.js doc/near.js; ln -s /lib/a.js doc/far.js;;
			libjs-a) printf script > lib/a.js;;
			esac`,
	})
	source := Source{Name: "a", Class: "public", Registry: "debian", Package: "doc", Version: "1-2", Needs: []string{"libjs-a"}, Root: "doc", Pages: []string{"/"}}
	options := Options{Cache: t.TempDir()}
	for _, page := range []string{"near.js", "far.js"} {
		if got := fetch(t, source, options, page, ""); got != "200 script" {
			t.Errorf("%s: %q", page, got)
		}
	}
}

func TestDemoServesItsPagesAndOneFailingRoute(t *testing.T) {
	want := map[string]int{"api/orders": 200, "api/invoices/latest": 500, "img/smoked-pine.svg": 404}
	for _, page := range []string{"index.html", "tea.html", "basket.html", "orders.html"} {
		want[page] = 200
	}
	for page, status := range want {
		response := httptest.NewRecorder()
		if Demo().ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/"+page, nil)); response.Code != status {
			t.Errorf("%s: %d, want %d", page, response.Code, status)
		}
	}
}
