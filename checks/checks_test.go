package checks

import (
	"archive/zip"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
	"github.com/pagereel/pagereel/replay"
)

func TestEveryFolderIsListedAndDocumented(t *testing.T) {
	var listed []string
	for _, check := range All() {
		listed = append(listed, strings.ReplaceAll(check.Name, "-", ""))
		if check.Summary == "" || check.Doc == "" || len(check.Needs) == 0 || slices.ContainsFunc(check.Settings, func(s analyze.Setting) bool { return s.Doc == "" }) {
			t.Errorf("%s lacks a summary, a doc, its needs or the doc of a setting", check.Name)
		}
	}
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if entry.IsDir() && entry.Name() != "internal" && entry.Name() != "testdata" && !slices.Contains(listed, entry.Name()) {
			t.Errorf("the folder %s is not in All", entry.Name())
		}
	}
}

func TestSelect(t *testing.T) {
	optIn := func(check *analyze.Check) bool { return check.OptIn }
	if standard, err := Select(); err != nil || len(standard) < 26 || slices.ContainsFunc(standard, optIn) {
		t.Errorf("the default is %d checks, opt-in ones among them or not (%v)", len(standard), err)
	}
	if all, err := Select("all"); err != nil || len(all) != len(All()) {
		t.Errorf("all is %d checks (%v)", len(all), err)
	}
	if _, err := Select("text-invisble"); err == nil || !strings.Contains(err.Error(), `"text-invisible"`) {
		t.Errorf("error %v, want the name that was meant", err)
	}
}

// Checks share caches, so no check may depend on which others run, or fail on another's page.
func TestEachCheckGivesTheSameAloneAndWithAll(t *testing.T) {
	recordings, err := filepath.Glob("*/testdata/*.zip")
	if err != nil || len(recordings) == 0 {
		t.Fatal("no recordings", err)
	}
	for _, path := range recordings {
		archive, err := zip.OpenReader(path)
		if err != nil {
			t.Fatal(err)
		}
		capture, err := replay.OpenFS(archive, path)
		if err != nil {
			t.Fatal(err)
		}
		together := analyse(t, capture, All()...)
		for _, check := range All() {
			if alone := analyse(t, capture, check); alone[check.Name] != together[check.Name] {
				t.Errorf("%s: %s alone gives\n%s\nand with the others\n%s", path, check.Name, alone[check.Name], together[check.Name])
			}
		}
		_ = archive.Close()
	}
}

// early.zip was recorded from early.html before any of these checks existed. It must never be recorded again.
func TestChecksDecideACaptureOlderThanThey(t *testing.T) {
	archive, err := zip.OpenReader("testdata/early.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	capture, err := replay.OpenFS(archive, "early")
	if err != nil {
		t.Fatal(err)
	}
	faults := map[string]string{
		"a11y-contrast": "#faint", "css-var-invalid": "#token", "text-raw-markdown": "#markdown", "content-hidden": "#unrevealed", "field-value-leak": "#total",
		"icon-name-shown": "#ligature", "image-lazy-stuck": "#lazy", "control-covered": "#covered", "popover-clipped": "#popover", "panel-too-tall": "#panel",
	}
	for _, check := range All() {
		result := analyzetest.Analyze(t, capture, check, analyze.Config{})
		if element, has := faults[check.Name]; has {
			analyzetest.Find(t, result, element)
		} else if status := result.Statuses[0]; status.Outcome == analyze.NoEvidence || status.Outcome == analyze.Failed || (check.OptIn && status.Outcome != analyze.Clean) {
			t.Errorf("%+v", status)
		}
	}
}

// analyse returns each check's status and findings as JSON.
func analyse(t *testing.T, capture *replay.Capture, checks ...*analyze.Check) map[string]string {
	t.Helper()
	analyzer, err := analyze.New(checks, analyze.Config{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := analyzer.Run(capture)
	if err != nil {
		t.Fatal(err)
	}
	byCheck := map[string]string{}
	for _, status := range result.Statuses {
		own := slices.DeleteFunc(slices.Clone(result.Findings), func(f analyze.Finding) bool { return f.Kind != status.Check })
		text, err := json.Marshal([]any{status, own})
		if byCheck[status.Check] = string(text); err != nil || status.Outcome == analyze.Failed {
			t.Errorf("%s: %s: %s %v", capture.Name(), status.Check, status.Error, err)
		}
	}
	return byCheck
}
