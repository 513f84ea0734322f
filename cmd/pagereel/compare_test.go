package main

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

// The runs of the first release's store.
const releasedScan, releasedWalk = "20261225-161543-706-yy24j", "20261225-162912-236-ipdba"

// inReleasedStore moves to a new folder whose store the first release wrote.
func inReleasedStore(t *testing.T) {
	t.Helper()
	archive, err := zip.OpenReader("../../internal/testing/contract/testdata/format-1.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".pagereel", archive); err != nil {
		t.Fatal(err)
	}
}

func comparisonOf(t *testing.T, wantCode int, args ...string) (d document.Compare) {
	t.Helper()
	code, stdout, stderr := commandLine(t, append([]string{"compare", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(stdout), &d); err != nil || code != wantCode || d.OK != (code == 0) || d.Changes == nil || d.Findings == nil || d.Coverage.Unstable == nil {
		t.Fatalf("%v: exit %d, want %d; %v:\n%s%s", args, code, wantCode, err, stdout, stderr)
	}
	return d
}

func TestStoredSidesNeedNoBrowser(t *testing.T) {
	inReleasedStore(t)
	t.Setenv("PAGEREEL_BROWSER", "/nonexistent")
	captures, _ := filepath.Glob(".pagereel/runs/" + releasedScan + "/captures/*")
	for _, dir := range []string{"copy", "damaged"} {
		if err := os.CopyFS(dir, os.DirFS(captures[0])); err != nil {
			t.Fatal(err)
		}
	}
	for _, sides := range [][]string{{releasedScan, "copy"}, {"copy", ".pagereel/runs/" + releasedScan}, {"latest", releasedWalk}} {
		if d := comparisonOf(t, 0, sides...); !strings.HasPrefix(d.Verdict, "no change in 1 page view") || len(d.Changes)+len(d.Findings) > 0 {
			t.Errorf("%v: %s", sides, d.Verdict)
		}
	}

	if err := os.Truncate("damaged/nodes.arrow", 100); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"damaged copy":                      "BEFORE: damaged/nodes.arrow",
		"latest copy":                       "AFTER is a scan and BEFORE a walk",
		"latest localhost:1":                "BEFORE is a walk",
		"latest":                            "two sides",
		"commit=1 localhost:1":              "BEFORE: no run in .pagereel is tagged commit=1",
		"localhost:1 absent.html":           `AFTER: "absent.html" is not a run`,
		"localhost:1 localhost:2 --resume":  "both sides are live",
		"copy copy --ignore /":              "no page to compare",
		"copy copy --ignore a:hover":        "cannot ignore",
		"copy copy --baseline nothing.json": "nothing.json",
	} {
		if gaps := comparisonOf(t, 2, strings.Fields(line)...).Coverage.NotMeasured; !strings.Contains(fmt.Sprint(gaps), want) {
			t.Errorf("%s: %+v; want %q", line, gaps, want)
		}
	}
	for line, want := range map[string]string{
		"--change feed":           `no stored comparison has the change "feed"`,
		"--changes copy":          "copy holds no comparison",
		"--change feed --changes": "either",
		"--change feed --replace": "every other accepted change",
	} {
		if code, _, stderr := commandLine(t, append([]string{"accept"}, strings.Fields(line)...)...); code != 2 || !strings.Contains(stderr, want) {
			t.Errorf("accept %s: exit %d, %s", line, code, stderr)
		}
	}
}

func TestAChangeIsReviewedAndAccepted(t *testing.T) {
	needs.Browser(t)
	t.Chdir(t.TempDir())
	page := `<!doctype html><title>Seeds</title><style>#seeds { display: grid; grid-template-columns: COLUMNS }</style><h1>Seeds to borrow this spring</h1>` +
		`<div id="seeds"><p>Runner beans</p><p>Sweet peas</p><p>Curly kale</p></div>`
	for name, content := range map[string]string{
		"old.html": strings.Replace(page, "COLUMNS", "1fr 1fr 1fr", 1), "new.html": strings.Replace(page, "COLUMNS", "1fr", 1),
		"pagereel.toml": "isolate = true\nprofile = 'desktop-light'\nscreens = 1\nloads = 1\n",
		"slide.json":    `[{"click": "button[value=Slider]"}, {"press": "Tab"}, {"press": "End"}, {"waitFor": ".stack:has(.outline) [aria-valuetext='100% before']"}]`,
	} {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	live := comparisonOf(t, 1, "old.html", "new.html", "--tag", "commit=2", "--html", "report.html")
	if len(live.Changes) != 1 || live.Changes[0].Selector != "#seeds" {
		t.Fatalf("%+v", live.Changes)
	}
	if slid := documentOf(t, "capture", "report.html", "--steps", "slide.json", "--store", "other"); slid.ExitCode != 0 {
		t.Errorf("the slider does not follow the keyboard: %+v", slid.Coverage.NotMeasured)
	}

	t.Setenv("PAGEREEL_BROWSER", "/nonexistent")
	id := live.Changes[0].ID
	comparisonOf(t, 0, "side=before", "commit=2", "--fail-on", "never")
	_, rows, _ := commandLine(t, "query", "--run", "commit=2", "--format", "csv", "select change_id, property, before_run_id from changes")
	if want := id + ",grid-template-columns," + live.Before.Run; strings.Join(strings.Fields(rows)[1:], " ") != want {
		t.Errorf("the changes view holds:\n%swant %s", rows, want)
	}
	if code, stdout, stderr := commandLine(t, "accept", "--change", id); code != 0 || !strings.Contains(stdout, "holds 1 change") {
		t.Fatal(stdout, stderr)
	}
	if d := comparisonOf(t, 0, live.Before.Run, "latest", "--baseline", "pagereel-baseline.json"); len(d.Changes) != 1 || d.Changes[0].Status != "accepted" {
		t.Errorf("%+v", d.Changes)
	}
	comparisonOf(t, 1, "latest", live.Before.Run, "--baseline", "pagereel-baseline.json")
}
