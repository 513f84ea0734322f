package serve

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDir(t *testing.T) {
	base := t.TempDir()
	for name, content := range map[string]string{
		"secret.txt": "outside", "site/index.html": "home", "site/about.html": "about",
		"site/x/index.html": "x", "site/bare/a.css": "css", "site/.env": "hidden",
		"site/.git/config": "hidden", "site/café menu.HTML": "menu", "site/app.mjs": "js",
	} {
		file := filepath.Join(base, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for link, target := range map[string]string{"out.txt": "../secret.txt", "in.html": "about.html"} {
		if err := os.Symlink(target, filepath.Join(base, "site", link)); err != nil {
			t.Fatal(err)
		}
	}
	handler, err := Dir(filepath.Join(base, "site"))
	if err != nil {
		t.Fatal(err)
	}
	get := func(target string) *httptest.ResponseRecorder {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, target, nil))
		return response
	}

	for target, want := range map[string]string{
		"/": "text/html home", "/index.html": "text/html home", "/x/": "text/html x",
		"/x/index.html": "text/html x", "/about": "text/html about", "/in.html": "text/html about",
		"/caf%C3%A9%20menu.HTML": "text/html menu", "/bare/a.css?v=2": "text/css css", "/app.mjs": "text/javascript js",
	} {
		response := get(target)
		if got := response.Header().Get("Content-Type") + " " + response.Body.String(); response.Code != 200 || got != want {
			t.Errorf("%s: %d %q, want 200 %q", target, response.Code, got, want)
		}
	}
	for _, target := range []string{"/../secret.txt", "/%2e%2e/secret.txt", "/out.txt", "/.env", "/.git/config", "/bare/", "/nothing"} {
		if code := get(target).Code; code != http.StatusNotFound {
			t.Errorf("%s: %d, want 404", target, code)
		}
	}
	for _, target := range []string{"/x?a=1", "//x?a=1"} {
		if location := get(target).Header().Get("Location"); location != "/x/?a=1" {
			t.Errorf("%s redirects to %q", target, location)
		}
	}
	if _, err := Dir(filepath.Join(base, "secret.txt")); err == nil || !strings.Contains(err.Error(), "not a folder") {
		t.Errorf("Dir of a file: %v", err)
	}
}

func TestCloseDoesNotWaitForHandlers(t *testing.T) {
	entered, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	server, err := Start(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		close(entered)
		<-release
	}))
	if err != nil {
		t.Fatal(err)
	}
	failed := make(chan error)
	go func() {
		_, err := http.Get(server.URL)
		failed <- err
	}()
	<-entered
	if err := server.Close(); err != nil {
		t.Fatal(err)
	}
	if <-failed == nil {
		t.Error("the hanging request got an answer")
	}
}

func TestOnlyLoopbackNamesAreAnswered(t *testing.T) {
	handler := loopbackNamesOnly(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok") }))
	for host, want := range map[string]int{"127.0.0.1:80": 200, "localhost:1": 200, "[::1]:1": 200, "a.localhost": 200, "example.test:80": 421} {
		request, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.Host = host
		if handler.ServeHTTP(response, request); response.Code != want {
			t.Errorf("%s: %d, want %d", host, response.Code, want)
		}
	}
}
