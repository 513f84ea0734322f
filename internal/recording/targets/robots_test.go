package targets

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/pagereel/pagereel/internal/recording/links"
)

func TestRobotsRules(t *testing.T) {
	for _, c := range []struct {
		status        int
		text          string
		open, private bool
	}{
		{200, "User-agent: *\nDisallow: /private\n", true, false},
		{200, "\uFEFFDisallow: /open\r\nUser-agent: *\r\nDisallow: /*?q=\r\n", true, false},
		{200, "User-agent: *\nDisallow: /\n\nUser-agent: PageReel\nAllow: /\n", true, true},
		{200, "<!doctype html><title>App</title>", true, true},
		{404, "", true, true},
		{503, "", false, false},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.text)
		}))
		allowed := Robots(t.Context(), nil)
		for path, want := range map[string]bool{"/open": c.open, "/private?q=1": c.private} {
			if u, _ := url.Parse(server.URL + path); allowed(u) != want {
				t.Errorf("%d %q: %s allowed is %v", c.status, c.text, path, !want)
			}
		}
		server.Close()
	}
}

func TestRobotsBindOnlyOtherMachines(t *testing.T) {
	for _, c := range []struct {
		host    string
		ignore  bool
		leftOut int
	}{{"shop.test", false, 1}, {"shop.test", true, 0}, {"localhost:3000", false, 0}} {
		start := Target{Name: "http://" + c.host, URL: "http://" + c.host}
		f, err := NewFrontier(Scope{Crawl: true, IgnoreRobots: c.ignore}, Shard{}, []Target{start})
		if err != nil {
			t.Fatal(err)
		}
		f.Allowed = func(*url.URL) bool { return false }
		f.AddLinks(start, start.URL, []links.Link{{URL: &url.URL{Scheme: "http", Host: c.host, Path: "/a"}}})
		if f.LeftOut()[Forbidden] != c.leftOut {
			t.Errorf("%+v: left out %v", c, f.LeftOut())
		}
	}
}
