package htmlreport

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/checks/pageoverflowx"
	"github.com/pagereel/pagereel/checks/texttemplateleak"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/replay"
)

// shop scrolls sideways, has a dead button, and leaks a value between its first screen and its last.
const shop = `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1"><title>Seed shop</title>
<h1>Seeds</h1><button id="dead">Save draft</button>
<div id="wide" style="width: calc(100vw + 100px); background: #cde">Prices</div>
<p style="margin: 5000px 0">Total: [object Object]</p><p>The end</p>`

// judged is the run of some captures, judged by the checks of the shop's faults.
func judged(t *testing.T, dirs ...string) *result.Run {
	t.Helper()
	analyzer, err := analyze.New([]*analyze.Check{pageoverflowx.Check, texttemplateleak.Check}, analyze.Config{})
	if err != nil {
		t.Fatal(err)
	}
	var analysis result.Analysis
	for _, dir := range dirs {
		recorded, err := replay.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		found, err := analyzer.Run(recorded)
		if err != nil {
			t.Fatal(err)
		}
		c := result.Describe(dir, recorded.Manifest)
		c.Findings, c.Statuses = found.Findings, found.Statuses
		analysis.Captures = append(analysis.Captures, c)
	}
	return result.Collect(&analysis, analyze.Config{})
}

func placesOf(t *testing.T, page data, kind string) []place {
	t.Helper()
	i := slices.IndexFunc(page.Entries, func(e entry) bool { return e.Kind == kind })
	if i < 0 {
		t.Fatalf("no %s in %+v", kind, page.Entries)
	}
	return page.Entries[i].Places
}

func TestPicturesOfAScan(t *testing.T) {
	browser, address := launch(t), serving(t, []byte(shop))
	var dirs []string
	for _, profile := range []string{"desktop-light", "phone-light"} {
		dir := filepath.Join(t.TempDir(), "capture")
		if _, err := browser.Record(t.Context(), address, dir, capture.Options{Profile: profile, Isolate: true, Screens: 1, Brief: true}); err != nil {
			t.Fatal(err)
		}
		dirs = append(dirs, dir)
	}
	run := judged(t, dirs...)
	built := build(run)

	t.Run("sideways scroll shows the element past the edge", func(t *testing.T) {
		for _, p := range placesOf(t, built, pageoverflowx.Check.Name) {
			element, past := p.Shot.Outline, p.Shot.Overhang
			if len(element) == 0 || len(past) == 0 || element[0] >= past[0] || math.Abs(element[0]+element[2]-1) > 0.02 {
				t.Errorf("%s: the element is at %v and the overhang at %v", p.Profile, element, past)
			}
		}
	})

	t.Run("what no screen shows has no picture", func(t *testing.T) {
		for _, p := range placesOf(t, built, texttemplateleak.Check.Name) {
			if !strings.Contains(p.Shot.Missing, "No screenshot shows the element") || p.Shot.Width > 0 {
				t.Errorf("%s: %+v", p.Profile, p.Shot)
			}
		}
	})

	t.Run("a filter chooses the picture, which a phone's keyboard enlarges", func(t *testing.T) {
		page, err := render(run, nil)
		if err != nil {
			t.Fatal(err)
		}
		other := placesOf(t, built, pageoverflowx.Check.Name)[1].Profile
		last := useOn(t, browser, "phone-light", page,
			capture.Step{Select: "#profile", Value: other}, capture.Step{Type: "#search", Text: "#wide"},
			capture.Step{Click: "button[value=false]"}, press("Tab"), press("Enter"), capture.Step{WaitFor: "dialog .overhang"},
			press("Escape"), capture.Step{WaitFor: "body:not(:has(dialog)) .enlarge:focus"},
			press("Space"), capture.Step{WaitFor: "#close:focus"}, press("Shift+Tab"), press("Enter"), capture.Step{WaitFor: "#zoom[aria-pressed=true]"})
		card, caption := strings.Join(textsOf(last, "article"), ""), strings.Join(textsOf(last, "#enlarged"), "")
		if !strings.Contains(card, "--profile "+other) || !strings.Contains(caption, "/ on "+other) {
			t.Errorf("%s was chosen; the entry is %q and the picture %q", other, card, caption)
		}
		if last.ScrollWidth > last.ClientWidth {
			t.Errorf("the report is %.0f px wide on a screen of %.0f", last.ScrollWidth, last.ClientWidth)
		}
	})

	t.Run("a passing report shows what was judged", func(t *testing.T) {
		passing := *run
		passing.Findings = nil
		page, err := render(&passing, nil)
		if err != nil {
			t.Fatal(err)
		}
		texts := use(t, browser, page)
		if want := []string{"/ on desktop-light: Seed shop", "/ on phone-light: Seed shop"}; !slices.Equal(texts("figcaption"), want) || len(texts("img")) != 2 {
			t.Errorf("%d pictures of %q", len(texts("img")), texts("figcaption"))
		}
	})
}

func TestADeadControlIsOutlinedAndLinkedToItsState(t *testing.T) {
	browser, dir := launch(t), filepath.Join(t.TempDir(), "capture")
	settings := capture.DefaultWalk(serving(t, []byte(shop)))
	settings.Isolate = true
	if _, err := browser.Walk(t.Context(), settings, dir, capture.WalkOptions{}); err != nil {
		t.Fatal(err)
	}
	run := judged(t, dir)
	if shot := placesOf(t, build(run), walk.NoEffect)[0].Shot; len(shot.Outline) == 0 || shot.Screen == nil || len(shot.Screen.Outline) == 0 {
		t.Errorf("the picture and its enlargement should outline the button: %+v", shot)
	}
	page, err := render(run, nil)
	if err != nil {
		t.Fatal(err)
	}
	texts := use(t, browser, page, capture.Step{Select: "#kind", Value: walk.NoEffect}, capture.Step{Click: "article dd a"}, capture.Step{WaitFor: ".state.broken:focus"})
	if actions := texts("summary"); len(actions) != 1 || !strings.Contains(actions[0], "Save draft") {
		t.Errorf("the state's actions: %q", actions)
	}
}
