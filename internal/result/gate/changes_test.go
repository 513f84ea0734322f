package gate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/result"
)

func change(id string, severity analyze.Severity, pages ...string) result.Change {
	c := result.Change{Change: compare.Change{ID: id, Kind: compare.Layout, Severity: severity, Selector: "#" + id}, Status: result.New}
	for _, page := range pages {
		c.Places = append(c.Places, compare.Place{URL: "http://localhost:3000" + page, Profile: "phone-light"})
	}
	return c
}

// gated is a comparison of one page, held to the files.
func gated(t *testing.T, baseline, waivers string, findings []result.Entry, changes ...result.Change) *result.Run {
	t.Helper()
	policy, err := Load(baseline, waivers)
	if err != nil {
		t.Fatal(err)
	}
	run := runOf("/", findings...)
	run.Comparison = &result.Comparison{Changes: changes}
	policy.Apply(run, time.Now())
	return run
}

func changeStatuses(run *result.Run) string {
	var words []string
	for _, c := range run.Changes() {
		words = append(words, string(c.Status))
	}
	return strings.Join(words, " ")
}

func TestAnAcceptedChangePassesUntilItGetsWorse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "baseline.json")
	accept := func(replace bool, want Accepted, changes ...result.Change) {
		t.Helper()
		if done, err := AcceptChanges(path, changes, replace); err != nil || done != want {
			t.Fatalf("%+v, %v; want %+v", done, err, want)
		}
	}
	accept(false, Accepted{Added: 2, Total: 2}, change("a", "medium"), change("b", "low"))
	run := gated(t, path, "", nil, change("a", "low"), change("b", "high"), change("c", "low"))
	if got := changeStatuses(run); got != "accepted new new" || run.Changes()[1].Note != "now high; it was accepted as low" || run.Code() != result.Findings {
		t.Errorf("%s, exit %d: %+v", got, run.Code(), run.Changes())
	}
	accept(false, Accepted{Added: 1, Kept: 1, Total: 2}, change("b", "high"))
	if run := gated(t, path, "", nil, change("a", "medium"), change("b", "high")); run.Code() != result.Clean {
		t.Errorf("%s: %s", changeStatuses(run), run.Verdict())
	}
	accept(true, Accepted{Removed: 1, Total: 1}, change("b", "low"))
	if got := changeStatuses(gated(t, path, "", nil, change("a", "medium"), change("b", "high"))); got != "new accepted" {
		t.Errorf("after replacing: %s", got)
	}
}

func TestFindingsAndChangesShareABaseline(t *testing.T) {
	path := filepath.Join(t.TempDir(), "baseline.json")
	old, other := finding("#old", `p "Old"`), finding("#other", `p "Other"`)
	acceptFindings := func() {
		if _, err := Accept(path, runOf("/", old, other), true); err != nil {
			t.Fatal(err)
		}
	}
	acceptChanges := func() {
		if _, err := AcceptChanges(path, []result.Change{change("a", "high")}, true); err != nil {
			t.Fatal(err)
		}
	}
	acceptFindings()
	for _, accept := range []func(){acceptChanges, acceptFindings} {
		accept()
		// #other is absent because BEFORE has it too, and so it is not fixed.
		run := gated(t, path, "", []result.Entry{old}, change("a", "high"))
		if got := statuses(run) + ", " + changeStatuses(run); got != "known, accepted" {
			t.Error(got)
		}
	}
}

func TestAWaiverCoversAChangeOnlyInAllItsPlaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "waivers.json")
	if err := os.WriteFile(path, []byte(`[{"kind": "layout", "page": "/blog/*", "reason": "being redone", "expires": "2999-01-01"}]`), 0o644); err != nil {
		t.Fatal(err)
	}
	if got := changeStatuses(gated(t, "", path, nil, change("a", "high", "/blog/1", "/blog/2"), change("b", "high", "/blog/1", "/cart"))); got != "waived new" {
		t.Error(got)
	}
}

func TestAChangeTypedIntoTheBaseline(t *testing.T) {
	path := filepath.Join(t.TempDir(), "baseline.json")
	for entry, want := range map[string]string{
		`{"id": " AB12 ", "severity": "High"}`: "",
		`{"severity": "high"}`:                 `change 1 needs an "id"`,
		`{"id": "ab12"}`:                       `change 1 needs a "severity"`,
	} {
		if err := os.WriteFile(path, []byte(`{"pagereelBaseline": 1, "changes": [`+entry+`]}`), 0o644); err != nil {
			t.Fatal(err)
		}
		if want == "" {
			if got := changeStatuses(gated(t, path, "", nil, change("ab12", "high"))); got != "accepted" {
				t.Errorf("%s: %s", entry, got)
			}
		} else if _, err := ReadBaseline(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %s", entry, err, want)
		}
	}
}
