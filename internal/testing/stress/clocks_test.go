//go:build stress && linux

package stress

import (
	"encoding/json"
	"io/fs"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/cases"
	"github.com/pagereel/pagereel/internal/testing/needs"
	"github.com/pagereel/pagereel/replay"
)

// mayChange matches a page that can look different as time passes.
var mayChange = regexp.MustCompile(`<script|animation|transition|@font-face|loading=`)

func TestRealTimeAndSkippedTimeGiveTheSameFindings(t *testing.T) {
	server := httptest.NewServer(corpus.Handler(cases.VisualFiles()))
	defer server.Close()
	browser, err := capture.Launch()
	if err != nil {
		t.Fatal(err)
	}
	defer browser.Close()
	chosen, _ := checks.Select()
	analyzer, err := analyze.New(chosen, analyze.Config{})
	if err != nil {
		t.Fatal(err)
	}
	findings := func(c cases.Visual, realTime bool) (found []string, err error) {
		dir, options := filepath.Join(t.TempDir(), "capture"), capture.Options{Profile: c.Profile, Isolate: true, RealTime: realTime}
		if c.Steps != nil {
			if err := json.Unmarshal(c.Steps, &options.Steps); err != nil {
				return nil, err
			}
		}
		if _, err := browser.Record(t.Context(), server.URL+"/"+c.Page(), dir, options); err != nil {
			return nil, err
		}
		recorded, err := replay.Open(dir)
		if err != nil {
			return nil, err
		}
		result, err := analyzer.Run(recorded)
		for _, finding := range result.Findings {
			found = append(found, finding.Kind+" "+finding.Selector)
		}
		slices.Sort(found)
		return append(found, recorded.Manifest.NotMeasured), err
	}
	var group errgroup.Group
	// In real time a recording mostly waits.
	group.SetLimit(12)
	for _, c := range cases.AllVisual() {
		page, err := fs.ReadFile(cases.VisualFiles(), c.Page())
		succeeds(t, err)
		if !mayChange.Match(page) && !needs.Long() {
			continue
		}
		group.Go(func() error {
			skipped, err := findings(c, false)
			if err != nil {
				return err
			}
			waited, err := findings(c, true)
			if diff := cmp.Diff(skipped, waited); diff != "" || len(skipped) <= len(c.Expect) {
				t.Errorf("%s has %d faults, and gave %q (-skipped +real):\n%s", c.ID, len(c.Expect), skipped, diff)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
}

func TestWalkStopsAHandlerThatNeverEndsAndGoesOn(t *testing.T) {
	t.Parallel()
	site := serveTrouble(t, map[string]string{"/": `<button onclick="for (;;);">Spin</button><button onclick="this.after('done')">Work</button>`})
	p := invoke(t, t.TempDir(), "walk", "--isolate", "--json", site.URL)
	_ = p.Wait()
	var out struct {
		Findings []struct{ Control, Severity string }
		Coverage struct{ Walked int }
	}
	if err := json.Unmarshal(p.stdout.Bytes(), &out); err != nil {
		t.Fatalf("no JSON (%v): %s", err, &p.stderr)
	}
	want := []struct{ Control, Severity string }{{`button "Go"`, "no-effect"}, {`button "Spin"`, "error"}}
	slices.SortFunc(out.Findings, func(a, b struct{ Control, Severity string }) int { return len(a.Control) - len(b.Control) })
	if !slices.Equal(out.Findings, want) || out.Coverage.Walked != 3 {
		t.Errorf("got %s", &p.stdout)
	}
}
