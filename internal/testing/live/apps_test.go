//go:build live

package live

import (
	"encoding/base64"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const password = "scratch-pass-1"

// app is started and seeded by the script of its name.
type app struct {
	name, entry string
	// signInForm is where a session is had; without one, user signs in by basic authentication.
	signInForm, userField, user string
	// bookkeeping names the tables and TABLE.COLUMNs that the app writes when it is only read.
	bookkeeping []string
}

var apps = []app{
	{
		name: "django", entry: "/admin/",
		signInForm: "/admin/login/?next=/admin/", userField: "username", user: "admin",
		bookkeeping: []string{"django_session", "auth_user.last_login"},
	},
	{
		name: "gitea", entry: "/",
		signInForm: "/user/login", userField: "user_name", user: "lead",
		bookkeeping: []string{
			"session", "auth_token", "app_state", "system_setting", "notice",
			// Filled in the background, or by the first reader.
			"repo_indexer_status", "language_stat", "repo_license", "repo_archiver", "commit_status_summary",
			"repository.size", "repository.git_size",
			// Pages remember what was read, and in which order or language.
			"issue_user.is_read", "notification", "user_setting",
			"user.last_login_unix", "user.updated_unix", "user.language", "user.diff_view_style",
		},
	},
	{name: "mailpit", entry: "/", user: "reader"},
}

// running is an app that is freshly seeded and listens on loopback.
type running struct {
	app
	origin, dir string
}

// start runs the app until the test ends. Its log goes to out.
func (a app) start(t *testing.T, out string) running {
	t.Helper()
	port := freePort(t)
	r := running{a, "http://127.0.0.1:" + port, filepath.Join(*dir, a.name)}
	log, err := os.Create(filepath.Join(out, "server.log"))
	must(t, err)
	server := exec.Command("./"+a.name+".sh", port, r.dir)
	server.Stdout, server.Stderr = log, log
	must(t, server.Start())
	ended := make(chan struct{})
	go func() {
		_ = server.Wait()
		close(ended)
	}()
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		<-ended
		_ = log.Close()
	})
	for {
		text, err := os.ReadFile(log.Name())
		must(t, err)
		if strings.Contains(string(text), "READY "+r.origin) {
			return r
		}
		select {
		case <-ended:
			t.Fatalf("%s did not start; see %s", a.name, log.Name())
		case <-time.After(200 * time.Millisecond):
		}
	}
}

// signIn returns the flags that make pagereel a signed-in user.
func (r running) signIn(t *testing.T, out string) []string {
	t.Helper()
	if r.signInForm == "" {
		return []string{"--header", "Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte(r.user+":"+password))}
	}
	state := filepath.Join(out, "session.json")
	must(t, os.WriteFile(state, script(t, "sign_in.py", r.origin+r.signInForm, r.userField+"="+r.user, "password="+password), 0o600))
	return []string{"--storage-state", state}
}

func script(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	command := exec.Command("./"+name, args...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		t.Fatal(fmt.Errorf("%s: %w", name, err))
	}
	return out
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer func() { _ = listener.Close() }()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
