package gate

import (
	"slices"
	"testing"

	"github.com/pagereel/pagereel/internal/result/review"
)

func TestLostPages(t *testing.T) {
	listed := &Baseline{Crawls: []Crawl{{Start: "/", Scope: "links", Pages: []string{"/", "/fees", "/orders/7"}}}}
	firstRelease := &Baseline{Findings: []Entry{{Page: "/"}, {Page: "/fees"}}}
	for name, c := range map[string]struct {
		baseline *Baseline
		crawl    *review.Crawl
		want     []string
	}{
		"a page is lost, and a record replaced": {listed, &review.Crawl{Scope: "links"}, []string{"/fees"}},
		"a baseline of findings alone":          {firstRelease, &review.Crawl{Scope: "links"}, []string{"/fees"}},
		"less was asked for":                    {listed, &review.Crawl{Scope: "links exclude:/fees", Narrowed: true}, nil},
		"the limit was reached":                 {listed, &review.Crawl{Scope: "links", Full: true}, nil},
		"no crawl":                              {listed, nil, nil},
	} {
		run := &review.Run{Crawl: c.crawl, Views: []review.View{{Page: "/"}, {Page: "/orders/8"}}}
		if got := c.baseline.lostPages(run); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestWhatWasNotSeenIsNotFixed(t *testing.T) {
	for name, change := range map[string]func(*review.Run){
		"cut short": func(run *review.Run) { run.Views[0].CutShort = true },
		"not tried": func(run *review.Run) { run.Views[0].Tried = map[string]bool{"#other": true} },
		"crashed": func(run *review.Run) {
			run.Findings = []review.Finding{changed(finding("#root", ""), func(f *review.Finding) { f.Kind = "app-crashed" })}
		},
	} {
		run := runOf("/")
		change(run)
		if Compare(run, []review.Finding{finding("#total", "")}, "baseline"); len(run.Fixed) > 0 {
			t.Errorf("%s: the finding counts as fixed", name)
		}
	}
}
