//go:build playwright

package playwright

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/internal/report/document"
)

var binary = flag.String("pagereel", "", "the absolute path of the binary to pack")

const shop = `<!doctype html><meta charset=utf-8><meta name=viewport content="width=device-width"><title>Shop</title><link rel=stylesheet href=/app.css>
<h1>Seeds and bulbs</h1><button onclick="cart.hidden = false">Cart</button>
<section id=cart hidden><p>Two packets of chard</p><label>Note <input id=note></label></section>
<label>Password <input id=password type=password></label><p style="margin-top: 1200px">Open daily</p>`

type project struct {
	*testing.T
	dir string
	env []string
	// padding is the cart's.
	padding atomic.Int32
}

func newProject(t *testing.T) *project {
	p := &project{T: t, dir: t.TempDir()}
	p.padding.Store(8)
	mux := http.NewServeMux()
	for path, page := range map[string]string{"/{$}": shop, "/about": "<!doctype html><title>About</title><h1>About</h1><p>Since 1998</p>"} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, page) })
	}
	mux.HandleFunc("/app.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css")
		_, _ = fmt.Fprintf(w, "body { font: 16px sans-serif; background: #fff; color: #222 }\n#cart { background: #eef; padding: %dpx }\n", p.padding.Load())
	})
	mux.HandleFunc("/never", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	app := httptest.NewServer(mux)
	t.Cleanup(app.Close)
	browser, err := exec.LookPath("chromium-headless-shell")
	if err != nil {
		t.Fatal(err)
	}
	p.env = append(os.Environ(), "APP="+app.URL, "CHROMIUM="+browser)
	if err := os.CopyFS(p.dir, os.DirFS("testdata/project")); err != nil {
		t.Fatal(err)
	}
	pack, _ := filepath.Abs("../../../scripts/npm.sh")
	tarball := strings.TrimSpace(p.run(0, pack, *binary, p.dir))
	p.run(0, "npm", "install", "--prefix", ".", "--no-audit", "--no-fund", tarball, "@playwright/test@1", "typescript@5", "@types/node@20")
	return p
}

func (p *project) run(wantCode int, name string, args ...string) string {
	p.Helper()
	var errs strings.Builder
	command := exec.Command(name, args...)
	command.Dir, command.Env, command.Stderr = p.dir, p.env, &errs
	out, _ := command.Output()
	if code := command.ProcessState.ExitCode(); code != wantCode {
		p.Fatalf("%s %v: exit %d\n%s%s", name, args, code, out, &errs)
	}
	return string(out)
}

func (p *project) suite(tag string, args ...string) {
	p.Helper()
	p.run(0, "env", append([]string{"PAGEREEL_TAG=" + tag, "npx", "playwright", "test"}, args...)...)
}

func (p *project) column(sql string) []string {
	p.Helper()
	var rows []map[string]any
	if err := json.Unmarshal([]byte(p.run(0, "npx", "pagereel", "query", "--format", "json", sql)), &rows); err != nil {
		p.Fatal(err)
	}
	var values []string
	for _, row := range rows {
		values = append(values, fmt.Sprint(row["v"]))
	}
	slices.Sort(values)
	return values
}

func (p *project) report() string {
	text, err := os.ReadFile(filepath.Join(p.dir, "report.json"))
	if err != nil {
		p.Fatal(err)
	}
	return string(text)
}

func TestTheTarball(t *testing.T) {
	p := newProject(t)
	p.run(0, "npx", "tsc", "--noEmit", "--strict", "--skipLibCheck", "--module", "node16", "--target", "es2022", "playwright.config.ts", "shop.spec.mts", "harm.spec.ts")

	steady := []string{"shop", "team", "harm", "--retries=1"}
	p.suite("v=1", steady...)
	want := []string{
		"test:desk › harm.spec.ts › leaves the page as it was › end",
		"test:desk › harm.spec.ts › leaves the page as it was › mid-flow",
		"test:desk › shop.spec.mts › cart › is clean at the second try › clean",
		"test:desk › shop.spec.mts › cart › is clean at the second try › end",
		"test:desk › shop.spec.mts › cart › opens › closed",
		"test:desk › shop.spec.mts › cart › opens › end",
		"test:desk › shop.spec.mts › cart › opens › open",
		"test:desk › shop.spec.mts › cart › opens › open (2)",
		"test:desk › shop.spec.mts › ends on a link › end",
		"test:desk › team.spec.cjs › has a fixture of its own › end",
		"test:desk › team.spec.cjs › has a fixture of its own › popup",
		"test:phone › harm.spec.ts › leaves the page as it was › mid-flow",
	}
	if diff := cmp.Diff(want, p.column("select page as v from captures")); diff != "" {
		t.Error(diff)
	}
	p.run(0, "npx", "pagereel", "replay")
	if leaks := p.column("select count(*) as v from nodes where nodes::text like '%tr0ub4dor%'"); leaks[0] != "0" {
		t.Errorf("the password is in %s nodes", leaks[0])
	}

	p.suite("v=2", append(steady, "--shard=1/2")...)
	p.suite("v=2", append(steady, "--shard=2/2")...)
	if runs := p.column("select count(*) as v from runs"); runs[0] != "2" {
		t.Errorf("two suites made %s runs", runs[0])
	}
	p.run(0, "npx", "pagereel", "compare", "v=1", "v=2")

	p.padding.Store(32)
	p.suite("v=3", steady...)
	var compared document.Compare
	if err := json.Unmarshal([]byte(p.run(1, "npx", "pagereel", "compare", "v=2", "v=3", "--json")), &compared); err != nil {
		t.Fatal(err)
	}
	if len(compared.Changes) != 1 || compared.Changes[0].Declaration() != "padding: 8px → 32px" || !strings.Contains(compared.Changes[0].Origin(), "app.css:2") {
		t.Errorf("changes: %+v", compared.Changes)
	}

	p.suite("v=trouble", "trouble", "other")
	for _, said := range []string{"text-invisible at body", "image-broken at", "click-blocked at #veil", "nothing was recorded or judged in firefox"} {
		if !strings.Contains(p.report(), said) {
			t.Errorf("Playwright's report lacks %q", said)
		}
	}
	stored := p.column("select regexp_extract(page, '[^ ]+$') as v from captures where page like '%trouble%' or page like '%other%'")
	if diff := cmp.Diff([]string{"blocked", "last", "lasting", "passing"}, stored); diff != "" {
		t.Error(diff)
	}

	if said := p.run(1, "env", "PAGEREEL_STORE=broken", "npx", "playwright", "test", "unwritten"); !strings.Contains(said, `"lost" was not recorded`) {
		t.Errorf("a capture that could not be written did not fail its test:\n%s", said)
	}
}
