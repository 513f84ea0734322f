package learn_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/extrachecks/expect"
	"github.com/pagereel/pagereel/internal/jobs/learn"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

const (
	cart = `<!doctype html><meta charset="utf-8"><title>Cart</title><h1>Cart</h1><h2 id="total">Total</h2>
<p><button>Checkout</button><p><a href="/help">Help</a><p><button hidden>Undo</button>
<p><img id="photo" src="tea.svg" width="64" height="64" alt="">`
	offer  = `<p><a href="/offer">Offer</a>`
	broken = `<style>a { display: none } h2 { color: #aaa } button { position: fixed; top: 300px }</style>
<div class="promo" style="position: fixed; inset: 280px 0 auto; height: 80px; background: gold">Sale</div>`
)

func TestLearnsFromEarlierReleases(t *testing.T) {
	needs.Browser(t)
	s, page := store.Store{Dir: t.TempDir()}, filepath.Join(t.TempDir(), "cart.html")
	record := func(release, markup string) []pipeline.Selection {
		t.Helper()
		must(t, os.WriteFile(page, []byte(markup), 0o644))
		run, recorded, err := pipeline.Capture(t.Context(), pipeline.Batch{
			Store: s, Targets: []string{page}, Profiles: []string{"desktop-light"}, Options: capture.Options{Isolate: true}, Tags: map[string]string{"release": release},
		})
		must(t, err)
		return []pipeline.Selection{pipeline.WholeRun(run, recorded)}
	}
	photo := filepath.Join(filepath.Dir(page), "tea.svg")
	must(t, os.WriteFile(photo, []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"/>`), 0o644))
	record("1.4.2", cart+offer)
	good := record("1.4.2", cart+offer)
	must(t, os.Remove(photo))
	bad := record("1.4.3", cart+broken)

	judgeBy := func(o learn.Options, selections []pipeline.Selection) (messages []string) {
		t.Helper()
		file, _, err := learn.Learn(t.Context(), o)
		must(t, err)
		path := filepath.Join(t.TempDir(), "expectations.json")
		must(t, file.Save(path))
		file, err = expect.Load(path)
		must(t, err)
		judge, err := pipeline.NewJudge(pipeline.Judging{Extra: []*analyze.Check{file.Check()}})
		must(t, err)
		replayed, err := judge.Replay(t.Context(), selections, false)
		must(t, err)
		for _, f := range replayed.Findings() {
			if f.Basis == "baseline" {
				messages = append(messages, f.Message)
			}
		}
		return slices.Sorted(slices.Values(messages))
	}
	earlier := learn.Options{Store: s, Tags: map[string]string{"release": "1.4.2"}, MinViews: 2, MinShare: 0.99, Log: io.Discard}
	if got := judgeBy(earlier, good); got != nil {
		t.Errorf("an unchanged page broke expectations: %q", got)
	}
	want := []string{
		`#photo on /cart.html was loaded in 2 of 2 earlier page views under 1.4.2; now its image did not load.`,
		`#total on /cart.html was readable in 2 of 2 earlier page views under 1.4.2; now its text is #aaaaaa on #ffffff.`,
		`a "Help" on /cart.html was visible in 2 of 2 earlier page views under 1.4.2; now it cannot be seen.`,
		`button "Checkout" on /cart.html was clickable in 2 of 2 earlier page views under 1.4.2; now its centre is covered by div.promo.`,
	}
	if diff := cmp.Diff(want, judgeBy(earlier, bad)); diff != "" {
		t.Error(diff)
	}
	for share, count := range map[float64]int{0.67: 0, 0.66: 4} {
		if got := judgeBy(learn.Options{Store: s, MinViews: 2, MinShare: share, Log: io.Discard}, bad); len(got) != count {
			t.Errorf("what held in 2 of 3 views, at a share of %v: %q", share, got)
		}
	}
	earlier.MinViews = 3
	if _, _, err := learn.Learn(t.Context(), earlier); err == nil || !strings.Contains(err.Error(), "--min-views") {
		t.Errorf("with too few views: %v", err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
