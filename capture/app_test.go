package capture_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/websocket"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

// app is a server that notes what reaches it. /ws is a socket that echoes.
type app struct {
	*httptest.Server
	mux *http.ServeMux

	mu    sync.Mutex
	heard []string
}

func newApp(t *testing.T, pages map[string]string) *app {
	t.Helper()
	a := &app{mux: http.NewServeMux()}
	a.mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".js") {
			w.Header().Set("Content-Type", "text/javascript")
		} else {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
		}
		_, _ = io.WriteString(w, pages[r.URL.Path])
	})
	a.mux.Handle("/ws", websocket.Handler(func(socket *websocket.Conn) {
		for message := ""; websocket.Message.Receive(socket, &message) == nil; {
			a.hear("WS " + message)
			_ = websocket.Message.Send(socket, message)
		}
	}))
	a.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		a.hear(r.Method + " " + r.URL.Path)
		a.mux.ServeHTTP(w, r)
	}))
	t.Cleanup(a.Close)
	return a
}

func (a *app) hear(line string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.heard = append(a.heard, line)
}

// requests returns each distinct request and message so far.
func (a *app) requests() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(a.heard)))
}

func (a *app) writes() []string {
	return slices.DeleteFunc(a.requests(), func(line string) bool { return strings.HasPrefix(line, "GET ") })
}

// recordWalk walks an app in a browser of its own, which has exited by the time it returns.
func recordWalk(t *testing.T, url string, change func(*capture.WalkSettings, *capture.WalkOptions)) *format.Reader {
	t.Helper()
	browser, dir := launch(t), filepath.Join(t.TempDir(), "walk")
	defer browser.Close()
	settings, options := capture.DefaultWalk(url), capture.WalkOptions{}
	if settings.Isolate = true; change != nil {
		change(&settings, &options)
	}
	if _, err := browser.Walk(t.Context(), settings, dir, options); err != nil {
		t.Fatal(err)
	}
	reader, err := format.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return reader
}

func walkOf(t *testing.T, url string, change func(*capture.WalkSettings, *capture.WalkOptions)) *graph.Graph {
	t.Helper()
	g, err := graph.FromCapture(recordWalk(t, url, change))
	if err != nil {
		t.Fatal(err)
	}
	if g.Partial != "" {
		t.Fatal(g.Partial)
	}
	return g
}

// outcomes maps each control's name to its outcome, or to why it was skipped.
func outcomes(g *graph.Graph) map[string]string {
	found := map[string]string{}
	for _, skip := range g.Coverage.Skipped {
		if skip.Action != nil {
			found[skip.Action.Name] = skip.Reason
		}
	}
	for _, edge := range g.Edges {
		if found[edge.Action.Name] = edge.Outcome.Kind; edge.Outcome.Held {
			found[edge.Action.Name] += ", held"
		}
	}
	return found
}
