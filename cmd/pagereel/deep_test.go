package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pagereel/pagereel/internal/testing/needs"
)

func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// says runs a command, and checks its exit code and that its output has each of the texts.
func says(t *testing.T, wantCode int, line string, texts ...string) string {
	t.Helper()
	code, stdout, stderr := commandLine(t, strings.Fields(line)...)
	if code != wantCode {
		t.Fatalf("%s: exit %d\n%s%s", line, code, stdout, stderr)
	}
	for _, text := range texts {
		if !strings.Contains(stdout+stderr, text) {
			t.Errorf("%s does not say %q:\n%s%s", line, text, stdout, stderr)
		}
	}
	return stdout + stderr
}

const (
	deskPassword = "tr0ub4dor-and-3"
	signInSteps  = `{"type": "#user", "text": "kim"}, {"type": "#pass", "text": "${DESK_PASSWORD}"}, {"click": "button"}`
)

// desk is an app behind a sign-in, whose drawer has one working and one dead button. It counts the sign-ins.
func desk(t *testing.T) (url string, signIns *atomic.Int32) {
	signIns = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, signedOut := r.Cookie("session")
		switch {
		case r.PostFormValue("pass") == deskPassword:
			signIns.Add(1)
			http.SetCookie(w, &http.Cookie{Name: "session", Value: "k7f3a9c1e5b2d8f4", HttpOnly: true})
			http.Redirect(w, r, "/desk", http.StatusSeeOther)
		case signedOut != nil:
			http.SetCookie(w, &http.Cookie{Name: "csrf", Value: "set-for-anyone"})
			_, _ = fmt.Fprint(w, `<!doctype html><title>Sign in</title><form method=post><input id=user name=user><input id=pass name=pass type=password><button>Sign in</button></form>`)
		default:
			_, _ = fmt.Fprint(w, `<!doctype html><title>Desk</title><h1>Desk</h1><button>Dead outside</button><input id=code oninput="drawer.hidden = value.length < 4">
				<section id=drawer hidden><button onclick="note.textContent = 'Pinned'">Pin</button> <button>Archive</button><p id=note></p></section>`)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, signIns
}

func TestLoginByStepsSavesASessionOnlyWhenItGetsIn(t *testing.T) {
	needs.Browser(t)
	t.Chdir(t.TempDir())
	url, _ := desk(t)
	writeFiles(t, map[string]string{"in.json": "[" + signInSteps + "]"})
	login := "login " + url + " --isolate --steps in.json --out s.json"
	t.Setenv("DESK_PASSWORD", "")
	says(t, 2, login, "in.json: step 2", "DESK_PASSWORD is empty or not set")
	t.Setenv("DESK_PASSWORD", "a-wrong-one")
	says(t, 2, login, "did not sign in")
	if _, err := os.Stat("s.json"); err == nil {
		t.Error("a failed sign-in saved a session")
	}
	t.Setenv("DESK_PASSWORD", deskPassword)
	says(t, 0, login)
	if saved, _ := os.ReadFile("s.json"); !strings.Contains(string(saved), "k7f3a9c1e5b2d8f4") || strings.Contains(string(saved), deskPassword) {
		t.Errorf("saved: %s", saved)
	}
}

func TestAWalkStartsWhereItsStepsLeadAndKeepsToOnly(t *testing.T) {
	needs.Browser(t)
	t.Chdir(t.TempDir())
	url, signIns := desk(t)
	t.Setenv("DESK_PASSWORD", deskPassword)
	t.Setenv("DESK_CODE", "plum-7731-quince")
	writeFiles(t, map[string]string{"deep.json": "[" + signInSteps + `, {"type": "#code", "text": "${DESK_CODE}"}]`})
	said := says(t, 1, "walk "+url+" --isolate --steps deep.json --only #drawer", `"Archive"`, "Of 2 interaction(s) walked", "100%")
	if signIns.Load() != 1 {
		t.Errorf("it signed in %d times:\n%s", signIns.Load(), said)
	}
	for _, view := range []string{"nodes", "actions"} {
		if code, rows, _ := commandLine(t, "query", "--format", "json", "from "+view); code != 0 || strings.Contains(rows, "plum-7731") || strings.Contains(rows, deskPassword) {
			t.Errorf("exit %d, or a secret in %s", code, view)
		}
	}
	says(t, 2, "diff "+url, "${DESK_PASSWORD} is read only when the command line itself has --steps deep.json")
	says(t, 0, "diff "+url+" --steps deep.json")
	says(t, 2, "walk "+url+" --isolate --steps deep.json --only #nowhere --out none.json", "matches --only #nowhere")
}

func TestOnlyStepsNamedOnTheCommandLineReadTheEnvironment(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("DESK_PASSWORD", deskPassword)
	writeFiles(t, map[string]string{"in.json": "[" + signInSteps + "]", "pagereel.toml": `steps = "in.json"`})
	says(t, 2, "scan localhost:1", "read only when the command line itself has --steps")
}

func TestAWalksRepeatedStepsMeetTheSamePageEachTime(t *testing.T) {
	needs.Browser(t)
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{
		"index.html": `<!doctype html><title>Shop</title><a href=app.html>Enter</a>`,
		"app.html": `<!doctype html><title>Desk</title><div id=view><button id=agree>Agree</button></div><script>
			const show = () => { view.innerHTML = "<button>Archive</button>"; };
			if (document.cookie) show(); else agree.onclick = () => { document.cookie = "agreed=1"; show(); };</script>`,
		"in.json": `[{"click": "a"}, {"click": "#agree"}]`,
	})
	says(t, 1, "walk index.html --isolate --steps in.json", `NO EFFECT  button "Archive"`)
}

var reproduceLine = regexp.MustCompile(`Reproduce\W+((?:pagereel|printf) [^\\"\x60]*)`)

func TestTheCommandOfAWalksFindingFindsItAgain(t *testing.T) {
	needs.Browser(t)
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{
		"site/app/index.html": `<!doctype html><title>Desk</title><meta name=viewport content="width=device-width"><link rel=stylesheet href=/desk.css><h1>Desk</h1>
			<button id=show onclick="drawer.hidden = false">Show</button><section id=drawer hidden><button>Archive</button><p>Two letters wait</p></section>`,
		"site/desk.css": `p { color: #fff; }`,
		"in.json":       `[{"click": "#show"}]`,
	})
	found := []string{`NO EFFECT  button "Archive"`, "text-invisible"}
	says(t, 1, "walk site/app --root site --isolate --steps in.json --only #drawer --profile phone-light", found...)
	says(t, 0, "report --sarif out.sarif --fail-on never")
	sarif, _ := os.ReadFile("out.sarif")
	lines := reproduceLine.FindAllSubmatch(sarif, -1)
	if len(lines) < len(found) {
		t.Fatalf("%d commands in %s", len(lines), sarif)
	}
	const want = "walk site/app/index.html --root site --out reproduced.json --isolate --profile phone-light --steps in.json --only '#drawer'"
	for _, line := range lines {
		if got := string(line[1]); got != "pagereel "+want {
			t.Errorf("the command is %s", got)
		}
	}
	says(t, 1, strings.ReplaceAll(want, "'", ""), found...)
}
