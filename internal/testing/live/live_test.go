//go:build live

package live

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	binary = flag.String("pagereel", "", "the absolute path of the binary to run")
	dir    = flag.String("dir", "", "the absolute path of a folder for the outputs")
)

// diffDelay lets an app's "now" become "2 minutes ago".
const diffDelay = 2 * time.Minute

func TestApps(t *testing.T) {
	if !filepath.IsAbs(*binary) || !filepath.IsAbs(*dir) {
		t.Fatal("give -pagereel and -dir as absolute paths, or run `make live`")
	}
	for _, a := range apps {
		t.Run(a.name, func(t *testing.T) { try(t, a) })
	}
}

func try(t *testing.T, a app) {
	out := filepath.Join(*dir, a.name)
	must(t, os.RemoveAll(out))
	must(t, os.MkdirAll(out, 0o755))
	t.Log("outputs are in", out)
	server := a.start(t)
	u := user{server, out, server.signIn(t, out)}

	// The walk goes first, while the app's times still read "now".
	t.Run("walk", func(t *testing.T) { u.read(t, 1, "walk", "--max-actions", "150") })
	walked := time.Now()
	t.Run("scan", func(t *testing.T) { u.read(t, 1, "scan", "--crawl") })
	for _, name := range []string{"diff-1", "diff-2"} {
		t.Run(name, func(t *testing.T) {
			time.Sleep(time.Until(walked.Add(diffDelay)))
			u.read(t, 0, "diff")
		})
	}
	t.Run("writes", func(t *testing.T) {
		saved, deleted := u.run(t, 1, "walk", "--max-actions", "150", "--allow-writes", "--out", "writes-graph.json")
		t.Logf("saved:\n%s", strings.Join(saved, "\n"))
		if len(saved) == 0 {
			t.Error("no edit was saved")
		}
		if len(deleted) > 0 {
			t.Errorf("rows were deleted:\n%s", strings.Join(deleted, "\n"))
		}
	})
}

// user runs pagereel in the folder out, signed in to one app.
type user struct {
	server  running
	out     string
	session []string
}

// read runs a command that must change no row.
func (u user) read(t *testing.T, worstExit int, command string, flags ...string) {
	t.Helper()
	saved, deleted := u.run(t, worstExit, command, flags...)
	if changed := slices.Concat(saved, deleted); len(changed) > 0 {
		t.Errorf("the database changed:\n%s", strings.Join(changed, "\n"))
	}
}

// run keeps and prints a command's outcome, and returns what it did to the database.
func (u user) run(t *testing.T, worstExit int, command string, flags ...string) (saved, deleted []string) {
	t.Helper()
	before := u.server.ownedRows(t)
	args := slices.Concat([]string{command, u.server.URL + u.server.entry, "--isolate", "--json"}, flags, u.session)
	var document, log bytes.Buffer
	process := exec.Command(*binary, args...)
	process.Dir, process.Stdout, process.Stderr = u.out, &document, &log
	err := process.Run()
	stem := filepath.Join(u.out, filepath.Base(t.Name()))
	must(t, os.WriteFile(stem+".json", document.Bytes(), 0o600))
	must(t, os.WriteFile(stem+".log", log.Bytes(), 0o600))
	if exit := process.ProcessState.ExitCode(); exit < 0 || exit > worstExit {
		t.Errorf("%s: %v; see %s.json and .log", command, err, stem)
	}
	printOutcome(t, document.Bytes())
	return changes(before, u.server.ownedRows(t))
}

func printOutcome(t *testing.T, document []byte) {
	t.Helper()
	var outcome struct {
		Verdict                       string
		Findings, Regressions, Visual []map[string]any
	}
	if err := json.Unmarshal(document, &outcome); err != nil || outcome.Verdict == "" {
		t.Errorf("no verdict: %v", err)
	}
	t.Log(outcome.Verdict)
	for _, finding := range slices.Concat(outcome.Findings, outcome.Regressions, outcome.Visual) {
		var words []string
		for _, key := range []string{"id", "kind", "severity", "url", "state", "profile", "selector", "control", "message", "summary", "detail"} {
			if text, _ := finding[key].(string); text != "" {
				words = append(words, text)
			}
		}
		t.Log(strings.Join(words, " | "))
	}
}
