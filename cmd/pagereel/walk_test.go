package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/cases"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/testing/needs"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

// walkSite is an app that a test can swap, with a store and a baseline of its own.
type walkSite struct {
	t        *testing.T
	url, dir string
	app      atomic.Pointer[http.Handler]
}

func newWalkSite(t *testing.T, app http.Handler) *walkSite {
	s := &walkSite{t: t, dir: t.TempDir()}
	s.serve(app)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*s.app.Load()).ServeHTTP(w, r) }))
	t.Cleanup(server.Close)
	s.url = server.URL + "/"
	return s
}

func (s *walkSite) serve(app http.Handler) { s.app.Store(&app) }

func (s *walkSite) baseline() string { return filepath.Join(s.dir, "graph.json") }

func walkPage(body string) http.Handler {
	page := `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title><link rel="icon" href="data:,"><body>` + body
	return corpus.Handler(fstest.MapFS{"index.html": {Data: []byte(page)}})
}

type walkOutput struct {
	OK             bool
	Verdict, Run   string
	Findings       []document.Control
	Regressions    []graph.Change
	Visual         []graph.Visual
	ConfigWarnings []string
}

// run runs a command and fails the test unless it exits with want.
func (s *walkSite) run(want int, command string, args ...string) walkOutput {
	s.t.Helper()
	args = append([]string{"pagereel", command, "--json", "--store", filepath.Join(s.dir, "store")}, args...)
	if command == "walk" || command == "diff" {
		args = append(args, "--isolate", "--out", s.baseline())
	}
	var stdout, stderr bytes.Buffer
	var out walkOutput
	code := run(s.t.Context(), args, &stdout, &stderr)
	if err := json.Unmarshal(stdout.Bytes(), &out); err != nil || code != want || out.OK != (code == 0) {
		s.t.Fatalf("%s: exit %d, want %d (%v)\n%s\n%s", args[1:], code, want, err, &stderr, &stdout)
	}
	return out
}

var quotedName = regexp.MustCompile(`"([^"]*)"`)

func checkWalkCase(t *testing.T, c cases.Walk, before, after fs.FS) {
	t.Parallel()
	s := newWalkSite(t, corpus.Handler(before))
	want, got := map[string]string{}, map[string]string{}
	for _, broken := range c.Broken {
		want[broken.Control] = broken.Outcome
	}
	if c.Diff {
		s.run(0, "walk", append([]string{s.url, "--fail-on", "never"}, c.Args...)...)
		s.serve(corpus.Handler(after))
		live := s.run(c.Exit, "diff", s.url)
		for _, change := range live.Regressions {
			got[quotedName.FindStringSubmatch(change.Summary)[1]] = change.Outcome
		}
		if diff := cmp.Diff(live.Regressions, s.run(c.Exit, "diff", s.baseline(), live.Run).Regressions); diff != "" {
			t.Errorf("the offline diff differs:\n%s", diff)
		}
	} else {
		live := s.run(c.Exit, "walk", append([]string{s.url}, c.Args...)...)
		for _, finding := range live.Findings {
			got[quotedName.FindStringSubmatch(finding.Control)[1]] = finding.Severity
		}
		if diff := cmp.Diff(live.Findings, s.run(c.Exit, "replay").Findings); diff != "" {
			t.Errorf("the replay differs:\n%s", diff)
		}
		checkWalked(t, c, s.baseline())
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", c.About, diff)
	}
}

func checkWalked(t *testing.T, c cases.Walk, baseline string) {
	g, err := graph.Load(baseline)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Concat(c.Working, c.Skipped) {
		walked := slices.ContainsFunc(g.Edges, func(e *graph.Edge) bool { return e.Action.Name == name })
		if walked != slices.Contains(c.Working, name) {
			t.Errorf("%q: walked is %v", name, walked)
		}
	}
}

func TestWalkCases(t *testing.T) {
	needs.Browser(t)
	for _, c := range cases.AllWalks() {
		t.Run(c.ID, func(t *testing.T) { checkWalkCase(t, c, c.Files(), c.After()) })
	}
	var more []cases.Walk
	text, err := os.ReadFile("testdata/walk/cases.json")
	if err == nil {
		err = json.Unmarshal(text, &more)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range more {
		t.Run(c.ID, func(t *testing.T) { checkWalkCase(t, c, os.DirFS("testdata/walk/"+c.ID), nil) })
	}
}

func TestWalkFindingInADialogHasStepsThatReproduceIt(t *testing.T) {
	needs.Browser(t)
	t.Parallel()
	const page = `<h1>Shop</h1><p>Open every day.</p><button onclick="document.querySelector('dialog').showModal()">Hours</button>
		<dialog style="background: white"><p id="hours" style="color: %s">From nine until five on weekdays</p></dialog>`
	s := newWalkSite(t, walkPage(fmt.Sprintf(page, "black")))
	s.run(0, "walk", s.url)
	s.serve(walkPage(fmt.Sprintf(page, "white")))
	out := s.run(1, "diff", s.url)
	if len(out.Visual) != 1 || out.Visual[0].Kind != "text-invisible" || len(out.Regressions) != 0 {
		t.Fatalf("got %+v", out)
	}
	steps := filepath.Join(s.dir, "steps.json")
	text, _ := json.Marshal(out.Visual[0].Steps)
	if err := os.WriteFile(steps, text, 0o600); err != nil {
		t.Fatal(err)
	}
	if scan := s.run(1, "scan", s.url, "--isolate", "--profile", "desktop-light", "--steps", steps); scan.Findings[0].Selector != "#hours" {
		t.Errorf("the steps led to %+v", scan.Findings)
	}
}

func TestFailedWalkKeepsTheBaseline(t *testing.T) {
	needs.Browser(t)
	t.Parallel()
	s := newWalkSite(t, walkPage(`<h1>Shop</h1><button onclick="print()">Print</button>`))
	marker := filepath.Join(s.dir, "ran")
	s.run(0, "walk", s.url, "--pre", "echo reset > "+marker, "--allow-dangerous")
	before, _ := os.ReadFile(s.baseline())
	if err := os.Remove(marker); err != nil {
		t.Fatal(err)
	}
	out := s.run(0, "diff", s.url)
	if _, err := os.Stat(marker); err == nil || len(out.ConfigWarnings) != 2 {
		t.Errorf("the stored command ran, or the warnings are wrong: %q", out.ConfigWarnings)
	}
	s.run(2, "walk", s.url, "--pre", "exit 3")
	s.serve(walkPage(`<h1>Shop</h1><script>fetch('/_status/502')</script>`))
	s.run(1, "walk", s.url)
	s.serve(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	s.run(2, "walk", s.url)
	if after, _ := os.ReadFile(s.baseline()); !bytes.Equal(before, after) {
		t.Error("the baseline was replaced")
	}
}

func TestDeclaredPasswordAndRedactedTextAreNeverStored(t *testing.T) {
	needs.Browser(t)
	t.Parallel()
	const secret = "canary-Pw-93"
	s := newWalkSite(t, walkPage(`<h1>Sign in</h1><form><input name="u" aria-label="User"><input id="p" name="p" type="password" aria-label="Key"><button>Sign in</button></form>
		<script>if (new URLSearchParams(location.search).get('p')?.length === 12) document.body.innerHTML = '<h1>Desk</h1><button>Idle</button><p class="private" title="canary-title">canary-text <button>canary-name</button></p>'</script>`))
	if out := s.run(1, "walk", s.url, "--fill-forms", "--field", "#p="+secret, "--redact", ".private"); len(out.Findings) != 1 || strings.Contains(out.Verdict, "login") {
		t.Errorf("the walk did not get behind the form: %+v", out)
	}
	text, _ := os.ReadFile(s.baseline())
	captures, _ := filepath.Glob(filepath.Join(s.dir, "store/runs/*/captures/*"))
	reader, err := format.Open(captures[0])
	if err != nil {
		t.Fatal(err)
	}
	rec, err := walk.Read(reader)
	actions, _ := format.Read(reader, format.Actions)
	if stored := fmt.Sprint(string(text), rec, actions); err != nil || strings.Contains(stored, "canary") {
		t.Errorf("a secret was stored (%v)", err)
	}
	if out := s.run(2, "diff", s.url); !strings.Contains(out.Verdict, "--field") {
		t.Errorf("diff did not ask for the password: %s", out.Verdict)
	}
	s.run(0, "diff", s.url, "--field", "#p="+secret, "--redact", ".private")
}

func TestSharedLinksAreFollowedFromWhereTheWalkIs(t *testing.T) {
	needs.Browser(t)
	t.Parallel()
	var entries atomic.Int32
	s := newWalkSite(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			entries.Add(1)
		}
		// The third link does nothing on the second page, so its twin there cannot vouch for it.
		_, _ = fmt.Fprintf(w, `<!doctype html><link rel="icon" href="data:,"><nav><a href="/a">A</a> <a href="/b">B</a> <a href="/c">C</a> <a href="/d">D</a></nav>
			<script>onclick = (event) => !(location.pathname === '/b' && event.target.pathname === '/c')</script><h1>Page %s</h1>`, r.URL.Path)
	}))
	s.run(0, "walk", s.url, "--max-actions", "4")
	g, err := graph.Load(s.baseline())
	if err != nil {
		t.Fatal(err)
	}
	var led []string
	for _, edge := range g.Edges {
		if edge.InferredFrom == "" {
			led = append(led, walk.Route(edge.Outcome.URLBefore)+" "+edge.Outcome.Kind+" "+walk.Route(edge.Outcome.URLAfter))
		}
	}
	if want := []string{"/ navigated /a", "/ navigated /b", "/ navigated /c", "/ navigated /d"}; !slices.Equal(led, want) || entries.Load() != 2 {
		t.Errorf("%d loads of the entry page gave %q", entries.Load(), led)
	}
}

func TestMenusAndDialogsAreReturnedToWithoutALoad(t *testing.T) {
	needs.Browser(t)
	t.Parallel()
	var loads atomic.Int32
	page := walkPage(`<h1>Desk</h1><output></output><button onclick="menu.hidden = false">Sort</button>
		<div id="menu" role="menu" hidden style="position: absolute; top: 200px"></div><dialog id="note"><p>Sorted for now</p></dialog>
		<script>for (const key of ['name', 'size', 'date', 'kind', 'owner', 'colour']) menu.append(Object.assign(document.createElement('button'), {
			textContent: key, role: 'menuitem', onclick() { menu.hidden = true; document.querySelector('output').value = 'Sorted by ' + key; if (key > 'l') note.showModal() } }))</script>`)
	s := newWalkSite(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { loads.Add(1); page.ServeHTTP(w, r) }))
	s.run(0, "walk", s.url, "--no-fast-reentry")
	slow := loads.Swap(0)
	if out := s.run(0, "diff", s.url, "--fast-reentry"); len(out.Regressions) > 0 || slow < 6 || loads.Load() > 1 {
		t.Errorf("%d loads against %d: %+v", loads.Load(), slow, out)
	}
}

func TestPanelsAreClosedAgainWithoutALoad(t *testing.T) {
	needs.Browser(t)
	t.Parallel()
	var loads atomic.Int32
	panel := `<details><summary>Part %[1]s</summary><button onclick="%[2]s">Print %[1]s</button></details>`
	page := walkPage(`<h1>Guide</h1>` + fmt.Sprintf(panel, "a", "print()") + fmt.Sprintf(panel, "b", "") + fmt.Sprintf(panel, "c", "print()"))
	s := newWalkSite(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { loads.Add(1); page.ServeHTTP(w, r) }))
	// The one further load is for the dead button, which only a fresh page can convict.
	if out := s.run(1, "walk", s.url); len(out.Findings) != 1 || out.Findings[0].Control != `button "Print b"` || loads.Load() != 2 {
		t.Errorf("%d loads gave %+v", loads.Load(), out.Findings)
	}
}

func TestStoredStateDoesNotLeakIntoAPath(t *testing.T) {
	needs.Browser(t)
	t.Parallel()
	s := newWalkSite(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := `<h1>Shop</h1><button onclick="localStorage.full = 1">Add</button><a href="/cart">Cart</a>`
		if r.URL.Path == "/cart" {
			page = `<h1>Cart</h1><script>if (localStorage.full) document.write('<button onclick="print()">Print</button>')</script><button onclick="print()">Help</button>`
		}
		_, _ = fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,">`, page)
	}))
	s.run(0, "walk", s.url)
	g, err := graph.Load(s.baseline())
	if err != nil {
		t.Fatal(err)
	}
	for _, node := range g.States() {
		if node.Fingerprint.Route == "/cart" && node.InteractiveCount != len(node.Path) {
			t.Errorf("a path of %d steps is said to show %d controls", len(node.Path), node.InteractiveCount)
		}
	}
	if len(g.Nodes) != 2 {
		t.Errorf("got %d states", len(g.Nodes))
	}
}

func TestWalkAndDiffServeAFolder(t *testing.T) {
	needs.Browser(t)
	t.Parallel()
	s, site := newWalkSite(t, http.NotFoundHandler()), t.TempDir()
	s.run(2, "walk", site)
	publish := func(handler string) {
		page := `<!doctype html><title>Shop</title><h1>Shop</h1><p style="color: white">Open every day of the week</p><button onclick="` + handler + `">Print</button>`
		if err := os.WriteFile(filepath.Join(site, "index.html"), []byte(page), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	publish("print()")
	s.run(1, "walk", site)
	publish("")
	if out := s.run(1, "diff", filepath.Join(site, "index.html")); len(out.Regressions) != 1 || len(out.Visual) != 0 {
		t.Errorf("got %+v", out)
	}
}
