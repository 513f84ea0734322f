package pipeline

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

// useVirtualDisplay gives a browser window somewhere to open on Linux.
func useVirtualDisplay(t *testing.T) {
	if runtime.GOOS != "linux" {
		return
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp")
	announced, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(announced).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	// The variable may name the headless shell, which has no window.
	t.Setenv("PAGEREEL_BROWSER", "")
}

func TestLoginSavesASessionThatAWalkCanUse(t *testing.T) {
	needs.Browser(t)
	useVirtualDisplay(t)
	enter, keyboard := io.Pipe()
	pressEnter := sync.OnceFunc(func() { go func() { _, _ = io.WriteString(keyboard, "\n") }() })
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		switch _, noCookie := r.Cookie("sid"); {
		case r.URL.Path == "/done":
			pressEnter()
		case r.URL.Path == "/as-a-person-would":
			http.SetCookie(w, &http.Cookie{Name: "sid", Value: "c", HttpOnly: true})
			_, _ = io.WriteString(w, `<script>localStorage.user = 'l'; sessionStorage.tab = 's';
				document.cookie = 'part=p; Secure; Partitioned';
				const open = indexedDB.open('auth');
				open.onupgradeneeded = () => open.result.createObjectStore('users').add({since: new Date(7), keys: new Set([new Uint8Array([1])])}, 'ada');
				open.onsuccess = () => fetch('/done')</script>`)
		case noCookie == nil:
			_, _ = io.WriteString(w, `<body><script>indexedDB.open('auth').onsuccess = ({target: {result: db}}) => {
				db.transaction('users').objectStore('users').get('ada').onsuccess = ({target: {result: ada}}) => {
					if (localStorage.user && sessionStorage.tab && document.cookie && ada.since.getTime() === 7 && [...ada.keys][0][0] === 1) document.body.innerHTML =
						'<h1>Desk</h1><button onclick="this.remove()">One</button><button onclick="this.remove()">Two</button>';
				};
			}</script>`)
		}
	}))
	defer app.Close()

	dir := t.TempDir()
	path := filepath.Join(dir, "session.json")
	state, err := Login(t.Context(), LoginJob{URL: app.URL + "/as-a-person-would", Path: path, Options: capture.LoginOptions{Isolate: true}, Confirm: enter, Prompt: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(state.Cookies, func(c capture.Cookie) bool { return c.PartitionKey == "http://127.0.0.1" }) {
		t.Errorf("no cookie is partitioned: %+v", state.Cookies)
	}
	info, err := os.Stat(path)
	ignored, _ := os.ReadFile(filepath.Join(dir, ".gitignore"))
	if err != nil || info.Mode().Perm() != 0o600 || string(ignored) != "/session.json\n" {
		t.Fatalf("the session file is exposed: %v, %v, .gitignore %q", info, err, ignored)
	}

	judge, err := NewJudge(Judging{})
	if err != nil {
		t.Fatal(err)
	}
	job := WalkJob{Target: app.URL, Store: store.Store{Dir: dir}, Settings: capture.DefaultWalk(app.URL), Log: io.Discard}
	job.Settings.StorageState, job.Settings.Isolate = path, true
	walked, err := judge.Walk(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	if got := walked.Walks[0].Graph.Coverage.EdgesWalked; got != 2 {
		t.Errorf("walked %d controls behind the sign-in, want 2", got)
	}
}
