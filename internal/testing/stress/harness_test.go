//go:build stress && linux

package stress

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/result"
	"golang.org/x/net/websocket"
)

const calmPage = `<!doctype html><h1>Calm</h1><button>Go</button>`

// troubleSite serves pages by path. /hang never answers, and /signal/NAME closes the channel of that name.
type troubleSite struct {
	*httptest.Server
	signals sync.Map
}

func serveTrouble(t *testing.T, pages map[string]string) *troubleSite {
	t.Helper()
	s, done := &troubleSite{}, make(chan struct{})
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if name, isSignal := strings.CutPrefix(r.URL.Path, "/signal/"); isSignal {
			select {
			case s.signal(name) <- struct{}{}:
			default:
			}
		}
		switch {
		case r.URL.Path == "/feed":
			w.Header().Set("Content-Type", "text/event-stream")
			w.(http.Flusher).Flush()
			fallthrough
		case r.URL.Path == "/hang":
			select {
			case <-r.Context().Done():
			case <-done:
			}
		case r.URL.Path == "/socket":
			acceptSocket(w, r, done)
		case strings.HasSuffix(r.URL.Path, ".js"):
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(w, pages[r.URL.Path])
		default:
			w.Header().Set("Content-Type", "text/html")
			_, _ = io.WriteString(w, calmPage+pages[r.URL.Path])
		}
	}))
	t.Cleanup(func() { close(done); s.Close() })
	return s
}

func acceptSocket(w http.ResponseWriter, r *http.Request, done <-chan struct{}) {
	websocket.Handler(func(*websocket.Conn) { <-done }).ServeHTTP(w, r)
}

func (s *troubleSite) signal(name string) chan struct{} {
	channel, _ := s.signals.LoadOrStore(name, make(chan struct{}, 1))
	return channel.(chan struct{})
}

func (s *troubleSite) await(t *testing.T, name string) {
	t.Helper()
	select {
	case <-s.signal(name):
	case <-time.After(2 * time.Minute):
		t.Fatalf("the page never signalled %s", name)
	}
}

// invocation is one pagereel process, with a temporary folder of its own that marks its browser.
type invocation struct {
	*exec.Cmd
	temp           string
	stdout, stderr bytes.Buffer
}

func invoke(t *testing.T, dir string, args ...string) *invocation {
	t.Helper()
	// The path is short, since the browser puts a socket under it.
	temp, err := os.MkdirTemp("", "s")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	p := &invocation{Cmd: exec.CommandContext(t.Context(), binary, args...), temp: temp}
	p.Dir, p.Env, p.Stdout, p.Stderr = dir, append(os.Environ(), "TMPDIR="+temp), &p.stdout, &p.stderr
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	return p
}

func scanArgs(site *troubleSite, paths string, more ...string) []string {
	args := append([]string{"scan", "--isolate", "--profile", "desktop-light", "--json"}, more...)
	for path := range strings.FieldsSeq(paths) {
		args = append(args, site.URL+path)
	}
	return args
}

// printed is a command's JSON and its exit code.
type printed struct {
	document.Scan
	ExitCode result.Code `json:"-"`
}

func (p *invocation) document(t *testing.T) (d printed) {
	t.Helper()
	_ = p.Wait()
	if err := json.Unmarshal(p.stdout.Bytes(), &d); err != nil {
		t.Fatalf("no JSON (%v): %s%s", err, &p.stdout, &p.stderr)
	}
	d.ExitCode = result.Code(p.ProcessState.ExitCode())
	return d
}

// browserProcesses returns the ids of this invocation's own browser processes whose command line has the text.
func (p *invocation) browserProcesses(text string) (ids []int) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	groups := map[int]bool{}
	lines := map[int]string{}
	for _, file := range files {
		line, _ := os.ReadFile(file)
		id, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
		lines[id] = string(line)
		if group, err := syscall.Getpgid(id); err == nil && strings.Contains(lines[id], "--user-data-dir="+p.temp+"/") {
			groups[group] = true
		}
	}
	for id, line := range lines {
		if group, _ := syscall.Getpgid(id); groups[group] && line != "" && strings.Contains(line, text) {
			ids = append(ids, id)
		}
	}
	return ids
}

// eventually polls for what gives no signal: the exit of processes that are not our children.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	poll := time.NewTicker(50 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(time.Minute); !holds(); <-poll.C {
		if time.Now().After(deadline) {
			t.Fatalf("never happened: %s", what)
		}
	}
}

func gapFor(gaps []result.Gap, path string) string {
	for _, gap := range gaps {
		if strings.HasSuffix(gap.URL, path) {
			return gap.Reason
		}
	}
	return ""
}
