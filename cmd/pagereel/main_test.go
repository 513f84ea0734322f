package main

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/cases"
	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

func commandLine(t *testing.T, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	code = run(t.Context(), append([]string{"pagereel"}, args...), &out, &errs)
	return code, out.String(), errs.String()
}

// printed is a command's JSON and its exit code.
type printed struct {
	document.Scan
	ExitCode result.Code `json:"-"`
}

func documentOf(t *testing.T, args ...string) (d printed) {
	t.Helper()
	code, stdout, stderr := commandLine(t, append(args, "--json")...)
	if err := json.Unmarshal([]byte(stdout), &d); err != nil || d.OK != (code == 0) {
		t.Fatalf("%v: exit %d, %v:\n%s%s", args, code, err, stdout, stderr)
	}
	d.ExitCode = result.Code(code)
	return d
}

func TestScanThenReplayWithNoBrowser(t *testing.T) {
	needs.Browser(t)
	t.Chdir(t.TempDir())
	server := httptest.NewServer(corpus.Handler(cases.VisualFiles()))
	defer server.Close()
	scanned := documentOf(t, "scan", server.URL+"/text-invisible-dark-card.html", server.URL+"/_status/500", "--isolate", server.URL+"/clean-muted-text.html")
	var profiles []string
	for _, f := range scanned.Findings {
		profiles = append(profiles, f.Profile+" "+f.Selector)
	}
	if diff := cmp.Diff([]string{"desktop-dark #pickup", "phone-dark #pickup"}, profiles); diff != "" || scanned.ExitCode != 1 {
		t.Errorf("exit %d: %s", scanned.ExitCode, diff)
	}
	if c := scanned.Coverage; c.Captured != 6 || len(c.NotMeasured) != 2 || !strings.Contains(c.NotMeasured[0].Reason, "HTTP 500") {
		t.Errorf("coverage: %+v", c)
	}

	server.Close()
	t.Setenv("PAGEREEL_BROWSER", "/nonexistent")
	for _, jobs := range []string{"1", "4"} {
		replayed := documentOf(t, "replay", "--jobs", jobs)
		if replayed.Command = "scan"; !cmp.Equal(scanned, replayed) {
			t.Error(cmp.Diff(scanned, replayed))
		}
	}
	stricter := documentOf(t, "replay", "--set", "text-invisible.ratio=4.5")
	if last := stricter.Findings[len(stricter.Findings)-1]; !strings.HasSuffix(last.URL, "clean-muted-text.html") {
		t.Errorf("the muted text was not found at 4.5:1: %s", stricter.Verdict)
	}
	if _, rows, _ := commandLine(t, "query", "--format", "csv", "select kind, count(*) as n from findings group by 1"); strings.Join(strings.Fields(rows), " ") != "kind,n text-invisible,2" {
		t.Errorf("the findings view holds:\n%s", rows)
	}

	if err := os.WriteFile("team.toml", []byte("checks = [\"text-invisible\"]\n[set]\ntext-invisible.ratio = 4.5\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	usual := documentOf(t, "replay", "--config", "team.toml")
	documentOf(t, "replay", "--config", "team.toml", "--set", "text-invisible.ratio=1")
	documentOf(t, "replay", "--config", "team.toml", "--checks", "text-invisible,image-broken", "--set", "text-invisible.ratio=1")
	if _, rows, _ := commandLine(t, "query", "--format", "csv", "select count(*) as n from findings"); rows != fmt.Sprintf("n\n%d\n", len(usual.Findings)) || len(usual.Findings) <= 2 {
		t.Errorf("the configuration file's settings give %d findings, and the findings view holds:\n%s", len(usual.Findings), rows)
	}

	tables, _ := filepath.Glob(".pagereel/runs/*/captures/*-desktop-dark/nodes.arrow")
	if err := os.Truncate(tables[0], 100); err != nil {
		t.Fatal(err)
	}
	if damaged := documentOf(t, "replay"); len(damaged.Findings) != 1 || !strings.Contains(damaged.Coverage.NotMeasured[0].Reason, tables[0]) {
		t.Errorf("with one damaged capture: %s; %+v", damaged.Verdict, damaged.Coverage.NotMeasured)
	}
}

func TestMistakesExitTwoAndNameTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PAGEREEL_BROWSER", "/nonexistent")
	for line, want := range map[string]string{
		"scan localhost:1":                            "no browser at /nonexistent",
		"scan":                                        "no page to record",
		"scan absent.html":                            "not a file, a folder or a web address",
		"scan localhost:1 --profil x":                 "--profil",
		"scan localhost:1 --profile tablet":           `unknown profile "tablet"`,
		"scan localhost:1 --jobs 0":                   "--jobs must be at least 1",
		"scan localhost:1 --jobs many":                "many",
		"scan localhost:1 --fail-on worst":            "want high, medium, low or never",
		"scan localhost:1 --checks text-invisble":     "text-invisible",
		"scan localhost:1 --set text-invisible.rat=2": "ratio",
		"scan localhost:1 --steps absent.json":        "absent.json",
		"replay":                                      "has no runs",
	} {
		if d := documentOf(t, strings.Fields(line)...); d.ExitCode != 2 || !strings.Contains(d.Error, want) || d.Findings == nil || len(d.Coverage.NotMeasured) == 0 {
			t.Errorf("%s: exit %d, %q; want %q", line, d.ExitCode, d.Error, want)
		}
	}
}

func TestDemo(t *testing.T) {
	needs.Browser(t)
	t.Chdir(t.TempDir())
	code, stdout, stderr := commandLine(t, "demo")
	for _, want := range []string{"text-invisible", "image-broken", "text-template-leak", "page-overflow-x", "layout-shift", "control-unreachable", "NO EFFECT"} {
		if code != 0 || !strings.Contains(stdout, want) {
			t.Fatalf("exit %d, and no %s in:\n%s%s", code, want, stdout, stderr)
		}
	}
}
