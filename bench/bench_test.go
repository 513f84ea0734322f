package bench

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/jobs/labelling"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/jobs/tuning"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/internal/testing/needs"
	"github.com/pagereel/pagereel/labels"
	"github.com/pagereel/pagereel/queries"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

const gatesFile = `gate = [
	{name = "recall", metric = "recall", kinds = ["text-invisible"], at_least = 0.9, min_n = 2},
	{name = "false", metric = "false_report_rate", kinds = ["text-invisible", "text-template-leak"], at_most = 0, min_n = 2},
]`

// The page has one true fault, #total, and one line that is muted but readable.
var shop = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Shop</title>
<body style="background: #fff; color: #111"><p id="total">Total $NaN</p><p id="muted" style="color: #aaa">Prices include tax</p>` +
	strings.Repeat("<p>Tea from the hills</p>", 12)

func verdicts(results *Results) (all []string) {
	for _, gate := range results.gates {
		all = append(all, gate.Gate+" "+gate.Kind+" "+gate.Verdict)
	}
	return all
}

// TestBench records a small corpus once. Everything after that runs with no browser.
func TestBench(t *testing.T) {
	needs.Browser(t)
	work, site := t.TempDir(), t.TempDir()
	write(t, filepath.Join(site, "index.html"), shop)
	dir := filepath.Join(work, "store")
	run := must(Record(t.Context(), Plan{
		Store: dir, Corpus: []corpus.Source{{Name: "shop", Class: "app", Folder: site, Pages: []string{"index.html"}}},
		Parts: []string{"pages", "faults"}, Kinds: []string{"text-invisible", "walk"}, Faults: 2, Seed: 1,
	}))
	t.Setenv("PAGEREEL_BROWSER", filepath.Join(work, "no-browser"))
	review := Review{Stores: []string{dir}, Gates: must(queries.LoadGates(write(t, filepath.Join(work, "gates.toml"), gatesFile)))}
	want := func(t *testing.T, review Review, ok bool, gates ...string) *Results {
		t.Helper()
		results := must(Report(t.Context(), review))
		if diff := cmp.Diff(gates, verdicts(results)); diff != "" || results.OK != ok {
			t.Errorf("ok is %v; gates (-want +got):\n%s", results.OK, diff)
		}
		return results
	}

	t.Run("an unlabelled finding counts as false until it is labelled", func(t *testing.T) {
		want(t, review, false, "recall text-invisible pass", "false text-invisible pass", "false text-template-leak fail")
		sheet := must(labelling.Read(t.Context(), queries.Options{Stores: review.Stores}))
		items := sheet.Unlabelled()
		if len(items) != 2 || items[0].Kind != "a11y-contrast" || items[1].Page != "shop/" || items[1].Selector != "#total" || len(items[1].Profiles) != 2 {
			t.Fatalf("unlabelled: %+v", items)
		}
		var prompts strings.Builder
		review.Labels = []string{filepath.Join(work, "labels.csv")}
		must(sheet.Ask(strings.NewReader("what\nr it is faint\nr the rate is missing\n"), &prompts, review.Labels[0], labels.Label{By: "a test"}))
		if crop := must(os.ReadFile(filepath.Join(dir, "cache", "crops", items[0].ID+".jpg"))); !strings.HasPrefix(string(crop), "\xff\xd8") {
			t.Error("the crop is not a JPEG")
		}
	})
	passing := []string{"recall text-invisible pass", "false text-invisible pass", "false text-template-leak pass"}

	t.Run("replay reproduces every figure but the timings", func(t *testing.T) {
		first, second := want(t, review, true, passing...), want(t, review, true, passing...)
		for view, rows := range first.Metrics {
			if view != "analysis_cost" && view != figuresView && string(rows) != string(second.Metrics[view]) {
				t.Errorf("%s changed from\n%s\nto\n%s", view, rows, second.Metrics[view])
			}
		}
		if slices.ContainsFunc(second.Moved.Figures, func(f MovedFigure) bool { return !f.isTime() }) {
			t.Errorf("moved: %+v", second.Moved)
		}
		if !strings.Contains(string(first.Metrics["recall"]), `{"kind": "walk", "class": "planted", "found": 3, "faults": 3,`) {
			t.Errorf("the walker's recall is not 3 of 3:\n%s", first.Metrics["recall"])
		}
		if err := first.Write(filepath.Join(work, "My results.md")); err != nil {
			t.Fatal(err)
		}
		page := string(must(os.ReadFile(filepath.Join(work, "My results.md"))))
		for _, text := range []string{"Every gate passes.", "| text-invisible | 2/2 | 1.00 (0.03 to 1.00) | 2 |", "(My%20results-recall.svg)", "| a test | 2 | 0 |"} {
			if !strings.Contains(strings.ReplaceAll(page, `\`, ""), text) {
				t.Errorf("the page lacks %q:\n%s", text, page)
			}
		}
		if !json.Valid(must(os.ReadFile(filepath.Join(work, "My results.json")))) || xml.Unmarshal(must(os.ReadFile(filepath.Join(work, "My results-cost.svg"))), new(struct{})) != nil {
			t.Error("the JSON or the chart is malformed")
		}
	})

	t.Run("only the kinds that were asked for are planted", func(t *testing.T) {
		for _, fault := range must(ledger.Read(run)).Faults {
			if !slices.Contains([]string{"text-invisible", "no-effect", "error"}, fault.Kind) {
				t.Errorf("%s was planted", fault.Kind)
			}
		}
	})

	t.Run("a weakened check fails its gate", func(t *testing.T) {
		weakened := review
		weakened.Config = analyze.Config{Settings: map[string]float64{"text-invisible.ratio": 1.2}}
		moved := want(t, weakened, false, "recall text-invisible fail", passing[1], passing[2]).Moved.text()
		for _, line := range []string{
			"recall text-invisible: 1 to 0.5; recall went from pass to fail", "the settings changed from [] to [text-invisible.ratio=1.2]", "now missed (planted): text-invisible on shop/",
		} {
			if !strings.Contains(moved, line) {
				t.Errorf("it does not say %q:\n%s", line, moved)
			}
		}

		blind := review
		blind.Checks = append(must(checks.Select("text-template-leak")), &analyze.Check{Name: "text-invisible", Run: func(p *analyze.Pass) {
			p.Abstain(p.Snapshots[0].HTML(), "cannot-tell")
		}})
		want(t, blind, false, "recall text-invisible fail", "false text-invisible inconclusive", passing[2])
	})

	trial := tuning.Trial{Selections: must(pipeline.Select(store.Store{Dir: dir}, nil)), Labels: must(labels.Load(review.Labels...)), Gates: review.Gates}
	t.Run("against", func(t *testing.T) {
		weakened := trial
		weakened.Judging = pipeline.Judging{Checks: []string{"text-invisible"}, Config: analyze.Config{Settings: map[string]float64{"text-invisible.ratio": 1.2}}}
		c := must(weakened.Against(t.Context(), "latest"))
		if len(c.Gained) != 0 || !slices.ContainsFunc(c.Lost, func(f tuning.Labelled) bool { return f.Verdict == "planted" }) ||
			slices.ContainsFunc(c.Lost, func(f tuning.Labelled) bool { return f.Kind != "text-invisible" }) {
			t.Errorf("gained %+v, lost %+v", c.Gained, c.Lost)
		}
		if len(c.Flips) != 1 || c.Flips[0].After.Verdict != "fail" || c.Losses() == 0 {
			t.Errorf("flips %+v", c.Flips)
		}
		if same := must(trial.Against(t.Context(), "latest")); len(same.Gained)+len(same.Lost)+len(same.Flips) > 0 || same.Kept == 0 || same.Losses() > 0 {
			t.Errorf("an unchanged replay differs: %+v", same)
		}
	})

	t.Run("sweep", func(t *testing.T) {
		sweep := must(trial.Sweep(t.Context(), must(tuning.ParseRange("text-invisible.ratio=1.2:3:0.9")), func(int, int) {}))
		var got [][3]float64
		for _, p := range sweep.Points {
			got = append(got, [3]float64{p.Value, *p.Recall, *p.Rate})
		}
		if diff := cmp.Diff([][3]float64{{1.2, 0.5, 0}, {2.1, 1, 0}, {3, 1, 1}}, got); diff != "" {
			t.Errorf("value, recall and false rate (-want +got):\n%s", diff)
		}
	})

	t.Run("emptied evidence is inconclusive", func(t *testing.T) {
		for _, path := range must(filepath.Glob(filepath.Join(run, "captures", "*", format.ManifestFile))) {
			manifest := must(format.Open(filepath.Dir(path))).Manifest
			manifest.Evidence = nil
			write(t, path, string(must(json.Marshal(manifest))))
		}
		want(t, review, false, "recall text-invisible inconclusive", "false text-invisible inconclusive", "false text-template-leak inconclusive")
	})
}

func TestEveryCheckIsPlanted(t *testing.T) {
	for _, check := range checks.All() {
		// A story's failure is Storybook's own word, which no page of the corpus can give.
		if !slices.Contains(plantedKinds(), check.Name) && check.Name != "story-failed" {
			t.Errorf("no scene plants %s", check.Name)
		}
	}
}

func TestBuiltinLabelsParse(t *testing.T) {
	must(labels.NewSet(must(labels.Corpus())))
}
