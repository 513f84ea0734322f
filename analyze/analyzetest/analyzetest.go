// Package analyzetest tests a check against recordings of fixture pages, with no browser.
//
// A fixture is testdata/NAME.html, and its recording is testdata/NAME.zip. Mark
// each faulty element with data-expect="check-name", or the html element for a
// fault of the whole page. A missing finding fails the test, and so does a surplus one.
//
// To record new and changed pages with the binary that $PAGEREEL names, or else
// with pagereel from the PATH:
//
//	go test -analyzetest.record
//
// docs/writing-checks.md describes profiles, steps and further files.
package analyzetest

import (
	"archive/zip"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

// Run checks every fixture in testdata against its marks.
func Run(t *testing.T, check *analyze.Check) {
	t.Helper()
	pages, _ := filepath.Glob(filepath.Join("testdata", "[^_]*.html"))
	if len(pages) == 0 {
		t.Fatal("testdata holds no fixture page")
	}
	for _, page := range pages {
		name := strings.TrimSuffix(filepath.Base(page), ".html")
		t.Run(name, func(t *testing.T) {
			capture := Open(t, name)
			result := Analyze(t, capture, check, analyze.Config{})
			got, want := Elements(result), Elements(Analyze(t, capture, marked(check.Name), analyze.Config{}))
			for _, element := range want {
				if !slices.Contains(got, element) {
					t.Errorf("missed %s (abstentions: %v)", element, result.Statuses[0].Reasons)
				}
			}
			for _, element := range got {
				if !slices.Contains(want, element) {
					t.Errorf("surplus finding on %s: %s", element, Find(t, result, element).Message)
				}
			}
		})
	}
}

// marked is a check that reports the marked elements, so that they are named as findings are.
func marked(kind string) *analyze.Check {
	return &analyze.Check{Name: "data-expect", Run: func(p *analyze.Pass) {
		seen := map[int32]bool{}
		for _, s := range p.Snapshots {
			for n := range s.Elements() {
				if !seen[n.ID()] && slices.Contains(strings.Fields(n.Attr("data-expect")), kind) {
					seen[n.ID()] = true
					p.Report(analyze.Fault{Node: n})
				}
			}
		}
	}}
}

// Open returns the recording of testdata/NAME.html. It fails the test if the
// page has changed since it was recorded.
func Open(t testing.TB, name string) *replay.Capture {
	t.Helper()
	f, err := readFixture(name)
	if err != nil {
		t.Fatal(err)
	}
	if *rerecord && !f.recorded() {
		if err := f.record(t.Context(), t.TempDir()); err != nil {
			t.Fatalf("recording %s: %v", f.path(".html"), err)
		}
	}
	if !f.recorded() {
		t.Fatalf("%s is new or has changed since it was recorded; run go test -analyzetest.record", f.path(".html"))
	}
	archive, err := zip.OpenReader(f.path(".zip"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = archive.Close() })
	capture, err := replay.OpenFS(archive, f.path(".zip"))
	if err != nil {
		t.Fatal(err)
	}
	return capture
}

// Analyze runs one check. It fails the test if the check panics.
func Analyze(t testing.TB, capture *replay.Capture, check *analyze.Check, config analyze.Config) analyze.Result {
	t.Helper()
	analyzer, err := analyze.New([]*analyze.Check{check}, config)
	if err != nil {
		t.Fatal(err)
	}
	result, err := analyzer.Run(capture)
	if err != nil {
		t.Fatal(err)
	}
	if status := result.Statuses[0]; status.Error != "" {
		t.Fatalf("%s: %s: %s", check.Name, status.Outcome, status.Error)
	}
	return result
}

// Elements returns the sorted selectors of every element in the findings, with
// "html" for a finding about the whole page.
func Elements(result analyze.Result) (elements []string) {
	for _, finding := range result.Findings {
		elements = append(elements, elementsOf(finding)...)
	}
	slices.Sort(elements)
	return slices.Compact(elements)
}

// Find returns the first finding on an element. It fails the test if there is none.
func Find(t testing.TB, result analyze.Result, element string) analyze.Finding {
	t.Helper()
	i := slices.IndexFunc(result.Findings, func(f analyze.Finding) bool { return slices.Contains(elementsOf(f), element) })
	if i < 0 {
		t.Fatalf("no finding on %s; found %v", element, Elements(result))
	}
	return result.Findings[i]
}

func elementsOf(finding analyze.Finding) []string {
	if len(finding.Elements) == 0 {
		return []string{finding.Selector}
	}
	return finding.Elements
}

// Flips asserts that a setting decides the verdict on one element of a
// recording: it is reported at the first value, and not at the second.
func Flips(t testing.TB, capture *replay.Capture, check *analyze.Check, element, setting string, reported, spared float64) {
	t.Helper()
	for _, value := range []float64{reported, spared} {
		result := Analyze(t, capture, check, analyze.Config{Settings: map[string]float64{check.Name + "." + setting: value}})
		if got := slices.Contains(Elements(result), element); got != (value == reported) {
			t.Errorf("with %s=%v, a finding on %s is %t", setting, value, element, got)
		}
	}
}
