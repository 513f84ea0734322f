package htmlreport

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/recording/serve"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/testing/needs"
	"github.com/pagereel/pagereel/labels"
	"github.com/pagereel/pagereel/replay"
)

func TestCropKeepsTheElementUnderItsOutline(t *testing.T) {
	// A screenshot at half the viewport's size, as on a phone page that overflows.
	screenshot := image.NewRGBA(image.Rect(0, 0, 640, 400))
	draw.Draw(screenshot, image.Rect(590, 370, 630, 390), image.NewUniform(color.White), image.Point{}, draw.Src)
	s := scene{viewport: replay.Rect{Width: 1280, Height: 800}, element: replay.Rect{X: 1180, Y: 740, Width: 80, Height: 40}}
	for _, small := range []bool{false, true} {
		picture, encoded, err := s.crop(screenshot, closeUp, small)
		if err != nil {
			t.Fatal(err)
		}
		cropped, err := jpeg.Decode(bytes.NewReader(encoded))
		if err != nil {
			t.Fatal(err)
		}
		o := picture.Outline
		for across, white := range map[float64]bool{-0.1: false, 0.1: true, 0.9: true, 1.1: false} {
			red, _, _, _ := cropped.At(int((o[0]+across*o[2])*float64(picture.Width)), int((o[1]+o[3]/2)*float64(picture.Height))).RGBA()
			if red > 0x8000 != white {
				t.Errorf("small=%t: at %.0f%% across the outline, white is %t", small, across*100, !white)
			}
		}
	}
}

const markup = `</script><img src=x onerror="document.title='ran'">`

func on(page string, f analyze.Finding) result.Entry {
	return result.Entry{Finding: f, View: &result.View{Page: page}, Page: page}
}

func render(run *result.Run, known *labels.Set) ([]byte, error) {
	var out bytes.Buffer
	run.Labels = known
	err := Write(&out, run)
	return out.Bytes(), err
}

// crowded has 5,000 faults, of which one is a footer that is broken on two pages.
func crowded() *result.Run {
	run := &result.Run{Name: "test", Error: markup}
	for _, page := range []string{"/a", "/b"} {
		run.Findings = append(run.Findings, on(page, analyze.Finding{Kind: "image-broken", Severity: "high", Profile: "phone-dark", Selector: "footer img", Message: markup}))
	}
	for i := range 4999 {
		run.Findings = append(run.Findings, on(fmt.Sprint("/p", i/10), analyze.Finding{Kind: "text-invisible", Severity: "low", Profile: "desktop-light", Selector: fmt.Sprint("#n", i)}))
	}
	return run
}

// use opens a page in a desktop browser, takes the steps, and returns the text of each
// element with a given tag or id as the last step left it.
func use(t *testing.T, browser *capture.Browser, page []byte, steps ...capture.Step) func(tagOrID string) []string {
	t.Helper()
	last := useOn(t, browser, "desktop-light", page, steps...)
	return func(tagOrID string) []string { return textsOf(last, tagOrID) }
}

// useOn is use for any profile, and returns the page as the last step left it.
func useOn(t *testing.T, browser *capture.Browser, profile string, page []byte, steps ...capture.Step) *replay.Snapshot {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "capture")
	manifest, err := browser.Record(t.Context(), serving(t, page), dir, capture.Options{Profile: profile, Steps: steps, Isolate: true, Screens: 1, Brief: true})
	if err != nil || manifest.NotMeasured != "" {
		t.Fatal(err, manifest.NotMeasured)
	}
	recorded, err := replay.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	visits := recorded.Visits()
	snapshots := visits[len(visits)-1].Snapshots
	return snapshots[len(snapshots)-1]
}

// serving returns the address of a server that answers every request with the page.
func serving(t *testing.T, page []byte) string {
	t.Helper()
	server, err := serve.Start(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) }))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	return server.URL
}

func textsOf(page *replay.Snapshot, tagOrID string) (texts []string) {
	for n := range page.Elements() {
		if n.Tag() == tagOrID || "#"+n.Attr("id") == tagOrID {
			texts = append(texts, n.TextContent())
		}
	}
	return texts
}

func launch(t *testing.T) *capture.Browser {
	t.Helper()
	needs.Browser(t)
	browser, err := capture.Launch()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(browser.Close)
	return browser
}

func press(key string) capture.Step { return capture.Step{Press: key} }

// A capture does not keep downloads, so this prints the file into the page.
const printDownloads = `URL.createObjectURL = (file) => {
	file.text().then((text) => document.body.append(Object.assign(document.createElement("pre"), {textContent: text})));
	return "data:,";
};`

// A frame shares storage with its page as a second tab does.
const openSecondTab = `if (top === self) addEventListener("DOMContentLoaded", () =>
	document.body.append(Object.assign(document.createElement("iframe"), {src: "/second", width: 1000, height: 700})));`

// withScript puts a script in place of the report's policy.
func withScript(page []byte, script string) []byte {
	return regexp.MustCompile(`<meta http-equiv[^>]*>`).ReplaceAllLiteral(page, []byte("<script>"+script+"</script>"))
}

func TestInABrowser(t *testing.T) {
	browser := launch(t)
	page, err := render(crowded(), nil)
	if err != nil {
		t.Fatal(err)
	}

	t.Run("draws a batch at a time, and page text as text", func(t *testing.T) {
		texts := use(t, browser, page, capture.Step{Click: "button.more"})
		if n := len(texts("article")); n != 80 || texts("#shown")[0] != "5,000 faults (5,001 findings)" {
			t.Errorf("%d entries of %s", n, texts("#shown"))
		}
		if len(texts("img")) > 0 || texts("h1")[0] != markup || !strings.Contains(texts("article")[0], "2 pages on phone-dark") {
			t.Errorf("%d images; heading %q; first entry %q", len(texts("img")), texts("h1"), texts("article")[0])
		}
	})

	t.Run("filters", func(t *testing.T) {
		texts := use(t, browser, page, capture.Step{Select: "#page", Value: "/p12"}, capture.Step{Type: "#search", Text: "#N123"})
		if entries := texts("article"); len(entries) != 1 || !strings.Contains(entries[0], "#n123") {
			t.Errorf("entries: %q", entries)
		}
	})

	t.Run("counts a fault that is new on one page once, and lists what was cut short", func(t *testing.T) {
		run := &result.Run{ComparedWith: "baseline.json", FailOn: "low", Views: []*result.View{{Page: "/a"}, {Page: "/b", CutShort: true, Gaps: []string{"it froze"}}}}
		for i, status := range []result.Status{result.Known, result.New} {
			f := on(run.Views[i].Page, analyze.Finding{Kind: "image-broken", Severity: "high", Profile: "phone-dark", Selector: "footer img"})
			f.Status = status
			run.Findings = append(run.Findings, f)
		}
		page, err := render(run, nil)
		if err != nil {
			t.Fatal(err)
		}
		texts := use(t, browser, page, capture.Step{Click: `a[href="#/changes"]`}, capture.Step{WaitFor: "section article"})
		shown := strings.Join(slices.Concat(texts("header"), texts("main")), "")
		for _, want := range []string{
			"1 fault (2 findings) in 2 page views; 1 cut short", "Faults (1)", "Coverage (1 cut short)",
			"baseline.json: 1 new, 0 known", "Their findings: 1 new, 1 known", "New (1)", "1 finding new, 1 finding known",
		} {
			if !strings.Contains(shown, want) {
				t.Errorf("no %q in %q", want, shown)
			}
		}
		if got := build(run).Coverage.CutShort; !slices.Equal(got, []gapRow{{Page: "/b", Reason: "it froze"}}) {
			t.Errorf("cut short: %v", got)
		}
	})

	t.Run("exports a label file, by keyboard", func(t *testing.T) {
		texts := use(t, browser, withScript(page, printDownloads), capture.Step{Type: "#author", Text: "a model"},
			press("Tab"), press("Tab"), press("Enter"), press("Shift+Tab"), press("Shift+Tab"), press("Enter"), capture.Step{WaitFor: "pre"})
		got, err := labels.Parse("labels.json", []byte(slices.Concat(texts("pre"), []string{""})[0]))
		want := labels.Label{Page: "/a", Kind: "image-broken", Selector: "footer img", Profile: "phone-dark", Verdict: labels.False, By: "a model", Origin: "labels.json, label 1"}
		if err != nil || len(got) != 2 || got[1].Page != "/b" {
			t.Fatalf("%v %v", got, err)
		}
		if diff := cmp.Diff(want, got[0]); diff != "" {
			t.Error(diff)
		}
	})

	t.Run("keeps labels across tabs, views and reloads", func(t *testing.T) {
		run := &result.Run{Name: "test", ComparedWith: "baseline.json"}
		for _, selector := range []string{"#a", "#b"} {
			f := on("/", analyze.Finding{Kind: "image-broken", Severity: "high", Profile: "phone-dark", Selector: selector})
			f.Status = result.New
			run.Findings = append(run.Findings, f)
		}
		known, err := labels.NewSet([]labels.Label{{Page: "/other", Kind: "image-broken", Selector: "#c", Verdict: labels.Real, By: "an older model"}})
		if err != nil {
			t.Fatal(err)
		}
		page, err := render(run, known)
		if err != nil {
			t.Fatal(err)
		}
		texts := use(t, browser, withScript(page, printDownloads+openSecondTab),
			capture.Step{WaitFor: "iframe >>> article"},
			capture.Step{Type: "#author", Text: "a model"},
			capture.Step{Click: `a[href="#/changes"]`},
			capture.Step{Click: "section article button[value=real]"},
			capture.Step{Click: "iframe >>> article + article button[value=false]"},
			capture.Step{Click: `a[href="#/findings"]`},
			capture.Step{WaitFor: "body:has(> iframe) main:has(#search) button[value=real][aria-pressed=true]"},
			capture.Step{Navigate: "/again"},
			capture.Step{Click: "#export"},
			capture.Step{WaitFor: "pre"})
		exported, err := labels.Parse("labels.json", []byte(strings.Join(texts("pre"), "")))
		var got []string
		for _, label := range exported {
			got = append(got, fmt.Sprintf("%s %s by %s", label.Selector, label.Verdict, label.By))
		}
		slices.Sort(got)
		if diff := cmp.Diff([]string{"#a real by a model", "#b false by a model", "#c real by an older model"}, got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	})
}

func TestBothSidesOfAChangeHaveOneFrame(t *testing.T) {
	before := compare.Spot{Rect: &replay.Rect{X: 300, Y: 100, Width: 600, Height: 90}}
	after := compare.Spot{Rect: &replay.Rect{X: 300, Y: 400, Width: 200, Height: 300}}
	window := func(kind compare.Kind, own, other compare.Spot) replay.Rect {
		s := scene{viewport: replay.Rect{Width: 1280, Height: 800}}
		s.element, s.beside = s.place(own.Rect), s.place(beside(kind, own, other))
		return s.window(paired)
	}
	for kind, pushed := range map[compare.Kind]float64{compare.Layout: 0, compare.Text: 300} {
		want := window(kind, before, after)
		want.Y += pushed
		if got := window(kind, after, before); got != want || got.Intersect(*after.Rect) != *after.Rect {
			t.Errorf("%s: after is framed by %+v, want %+v", kind, got, want)
		}
	}
}
