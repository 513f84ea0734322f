package pipeline

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

func TestCrawlFollowsRealHarmlessLinksToPages(t *testing.T) {
	needs.Browser(t)
	const shared = "/share/Zx81PathTok3nQq7?otp=918273"
	var mu sync.Mutex
	asked := map[string]bool{}
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		asked[r.RequestURI] = true
		w.Header().Set("Content-Type", "text/html")
		switch r.URL.Path {
		case "/":
			_, _ = io.WriteString(w, `<a href="`+shared+`">Report</a> <a href=/feed>Feed</a> <a href=/export>Export</a> <a href=/away>Partner</a>
				<a href=/x/1>One</a> <a href=/x/1><i class="fa fa-trash"></i></a> <a href=/x/2>Sign <b>out</b></a> <a href=/x/3 data-method=post>Star</a>`)
		case "/feed":
			w.Header().Set("Content-Type", "application/json")
		case "/export":
			w.Header().Set("Content-Disposition", "attachment")
		case "/away":
			http.Redirect(w, r, "http://"+strings.Replace(r.Host, "127.0.0.1", "localhost", 1)+"/feed", http.StatusFound)
		}
		_, _ = io.WriteString(w, "[]")
	}))
	defer app.Close()
	batch := Batch{Store: store.Store{Dir: t.TempDir()}, Targets: []string{app.URL}, Profiles: []string{"desktop-light"}, Options: capture.Options{Isolate: true}}
	batch.Scope.Crawl = true
	run, recorded, err := Capture(t.Context(), batch)
	if err != nil {
		t.Fatal(err)
	}
	mu.Lock()
	defer mu.Unlock()
	delete(asked, "/favicon.ico")
	if diff := cmp.Diff([]string{"/", "/away", "/export", "/feed", shared}, slices.Sorted(maps.Keys(asked))); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(map[string]int{"acting-link": 3, "not-a-page": 2, "other-origin": 1}, run.LeftOut); diff != "" {
		t.Error(diff)
	}
	dirs, _ := run.Captures()
	if len(dirs) != 2 || len(recorded) != 2 || strings.Contains(strings.ToLower(dirs[1]+recorded[1].Manifest.URL), "pathtok") {
		t.Fatalf("the run holds %v", dirs)
	}
	stored, err := storedLinks(dirs[0])
	if live, _ := recorded[0].links.Links(); err != nil || len(stored) != len(live) || !isScrubbed(stored[0]) || !stored[6].Acts() {
		t.Errorf("stored links %v, %v", stored, err)
	}
}
