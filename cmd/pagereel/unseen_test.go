package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

const (
	pageHead   = `<!doctype html><meta charset=utf-8><meta name=viewport content="width=device-width"><title>Harbour</title>`
	signInForm = pageHead + `<h1>Tervetuloa</h1><form><input name=u><input type=password name=p><button>Jatka</button></form>`
)

func TestCrawlThatMeetsWallsOrLosesPages(t *testing.T) {
	needs.Browser(t)
	t.Chdir(t.TempDir())
	var broken atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		switch path := r.URL.Path; {
		case path == "/":
			_, _ = fmt.Fprint(w, pageHead+`<nav><a href=/account>Sign in</a> <a href=/berths>Berths</a> <a href=/fees>Fees</a> <a href=/fuel>Fuel</a></nav>`)
			if !broken.Load() {
				_, _ = fmt.Fprint(w, `<a href=/tides>Tides</a>`)
			}
		case path == "/account", path == "/tunnus", path == "/fees" && broken.Load():
			_, _ = fmt.Fprint(w, signInForm)
		case path == "/berths" && broken.Load():
			http.Redirect(w, r, "/tunnus", http.StatusFound)
		case path == "/fuel" && broken.Load():
			w.WriteHeader(http.StatusUnauthorized)
		default:
			_, _ = fmt.Fprint(w, pageHead+`<h1>Harbour</h1><p>Total: [object Object]</p>`)
		}
	}))
	defer server.Close()
	scan := []string{"scan", server.URL, "--crawl", "--isolate", "--profile", "desktop-light"}
	if d := documentOf(t, scan...); len(d.Findings) != 4 || len(d.Coverage.NotMeasured) > 0 {
		t.Fatalf("the sound site: %s, %+v", d.Verdict, d.Coverage.NotMeasured)
	}
	commandLine(t, "accept")
	accepted, _ := os.ReadFile("pagereel-baseline.json")

	broken.Store(true)
	d := documentOf(t, append(scan, "--baseline", "pagereel-baseline.json")...)
	advice := map[string]bool{}
	for _, gap := range d.Coverage.NotMeasured {
		advice[strings.TrimPrefix(gap.URL, server.URL)] = strings.Contains(gap.Reason, "pagereel login")
	}
	if diff := cmp.Diff(map[string]bool{"/berths": true, "/fees": true, "/fuel": true, "/tides": false}, advice); diff != "" || d.ExitCode != 2 {
		t.Errorf("exit %d: %s", d.ExitCode, diff)
	}
	if replayed := documentOf(t, "replay", "--baseline", "pagereel-baseline.json"); !cmp.Equal(d.Coverage, replayed.Coverage) {
		t.Error(cmp.Diff(d.Coverage, replayed.Coverage))
	}
	commandLine(t, "accept")
	if now, _ := os.ReadFile("pagereel-baseline.json"); string(now) != string(accepted) {
		t.Errorf("accept changed the baseline: %s", cmp.Diff(string(accepted), string(now)))
	}
}

func TestPageThatFreezesHalfWayIsNotMeasured(t *testing.T) {
	needs.Browser(t)
	t.Chdir(t.TempDir())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, pageHead+`<h1>Tides</h1><div style="height:3000px"></div><script>onscroll = () => { for (;;); }</script>`)
	}))
	defer server.Close()
	d := documentOf(t, "scan", server.URL, "--isolate", "--profile", "desktop-light", "--timeout", "20s")
	if d.ExitCode != 2 || len(d.Coverage.NotMeasured) != 1 {
		t.Errorf("exit %d: %s", d.ExitCode, d.Verdict)
	}
}

func TestReplayKeepsAWalksFindingsBesideAScan(t *testing.T) {
	needs.Browser(t)
	t.Chdir(t.TempDir())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, pageHead+`<h1>Tides</h1><button>Show tomorrow</button>`)
	}))
	defer server.Close()
	var walked struct {
		Run      string
		Findings []struct{ ID string }
	}
	_, stdout, _ := commandLine(t, "walk", server.URL, "--isolate", "--json")
	if err := json.Unmarshal([]byte(stdout), &walked); err != nil || len(walked.Findings) != 1 {
		t.Fatal(err, stdout)
	}
	scanned := documentOf(t, "scan", server.URL, "--isolate", "--profile", "desktop-light")
	if d := documentOf(t, "replay", walked.Run, scanned.Runs[0]); d.ExitCode != 1 || len(d.Findings) != 1 || d.Findings[0].ID != walked.Findings[0].ID {
		t.Errorf("exit %d with %+v, want the finding %s", d.ExitCode, d.Findings, walked.Findings[0].ID)
	}
	if _, ids, _ := commandLine(t, "query", "select finding_id from walk_findings", "--format", "csv"); ids != "finding_id\n"+walked.Findings[0].ID+"\n" {
		t.Errorf("SQL gives %q for the finding %s", ids, walked.Findings[0].ID)
	}
	commandLine(t, "accept", walked.Run)
	if code, stdout, _ := commandLine(t, "replay", walked.Run, "--baseline", "pagereel-baseline.json"); code != 0 {
		t.Errorf("against its own baseline, exit %d:\n%s", code, stdout)
	}
}
