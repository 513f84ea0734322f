package gate

import (
	"slices"
	"testing"

	"github.com/pagereel/pagereel/internal/result"
)

func TestLostPages(t *testing.T) {
	listed := &Baseline{Crawls: []Crawl{{Start: "/", Scope: "links", Pages: []string{"/", "/fees", "/orders/7"}}}}
	firstRelease := &Baseline{Findings: []Debt{{Page: "/"}, {Page: "/fees"}}}
	for name, c := range map[string]struct {
		baseline *Baseline
		crawl    *result.Crawl
		want     []string
	}{
		"a page is lost, and a record replaced": {listed, &result.Crawl{Scope: "links"}, []string{"/fees"}},
		"a baseline of findings alone":          {firstRelease, &result.Crawl{Scope: "links"}, []string{"/fees"}},
		"less was asked for":                    {listed, &result.Crawl{Scope: "links exclude:/fees", Narrowed: true}, nil},
		"the limit was reached":                 {listed, &result.Crawl{Scope: "links", Full: true}, nil},
		"no crawl":                              {listed, nil, nil},
	} {
		run := &result.Run{Crawl: c.crawl, Views: []*result.View{{Page: "/"}, {Page: "/orders/8"}}}
		if got := c.baseline.lostPages(run); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestWhatWasNotSeenIsNotFixed(t *testing.T) {
	for name, change := range map[string]func(*result.Run){
		"cut short": func(run *result.Run) { run.Views[0].CutShort = true },
		"not tried": func(run *result.Run) { run.Views[0].Tried = map[string]bool{"#other": true} },
		"crashed": func(run *result.Run) {
			run.Findings = []result.Entry{changed(finding("#root", ""), func(f *result.Entry) { f.Kind = "app-crashed" })}
		},
	} {
		run := runOf("/")
		change(run)
		if Compare(run, []result.Entry{finding("#total", "")}, "baseline"); len(run.Fixed) > 0 {
			t.Errorf("%s: the finding counts as fixed", name)
		}
	}
}
