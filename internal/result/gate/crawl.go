package gate

import (
	"slices"

	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/walk"
)

// Crawl is the pages that an accepted crawl measured. A later crawl with the same start and scope must find them again.
type Crawl struct {
	Start string   `json:"start"`
	Scope string   `json:"scope"`
	Pages []string `json:"pages"`
}

// crawlsOf returns the run's crawl, if it is one.
func crawlsOf(run *result.Run) []Crawl {
	if run.Crawl == nil || len(run.Views) == 0 {
		return nil
	}
	crawl := Crawl{Start: pathOf(run.Views[0].Page), Scope: run.Crawl.Scope}
	for _, view := range run.Views {
		crawl.Pages = append(crawl.Pages, pathOf(view.Page))
	}
	crawl.Pages = distinct(crawl.Pages)
	return []Crawl{crawl}
}

func distinct(pages []string) []string { return slices.Compact(slices.Sorted(slices.Values(pages))) }

func (c Crawl) repeats(other Crawl) bool { return c.Start == other.Start && c.Scope == other.Scope }

// lostPages returns the pages of the baseline that the run's crawl should have found, and did not.
func (b *Baseline) lostPages(run *result.Run) []string {
	crawls := crawlsOf(run)
	// A crawl that ran into its limit may have had old pages pushed out by new ones.
	if crawls == nil || run.Crawl.Full {
		return nil
	}
	now, expected := crawls[0], []string(nil)
	if i := slices.IndexFunc(b.Crawls, now.repeats); i >= 0 {
		expected = b.Crawls[i].Pages
	} else if len(b.Crawls) == 0 && !run.Crawl.Narrowed {
		// A baseline that lists no crawl knows pages only by their findings.
		for _, entry := range b.Findings {
			expected = append(expected, pathOf(entry.Page))
		}
	}
	// Records come and go, so any page of a route stands for the others.
	routes := map[string]bool{}
	for _, page := range now.Pages {
		routes[walk.Route(page)] = true
	}
	return slices.DeleteFunc(distinct(expected), func(page string) bool {
		return routes[walk.Route(page)] || slices.ContainsFunc(now.Pages, func(found string) bool { return scrub.SameAddress(page, found) })
	})
}

// reportLostPages fails a crawl for each page of the baseline that it no longer finds.
func (b *Baseline) reportLostPages(run *result.Run, name string) {
	for _, page := range b.lostPages(run) {
		why := name + " holds this page, and the crawl found no link to it; restore the link, or if the page is meant to be gone, run `pagereel accept --replace`"
		run.Lost = append(run.Lost, result.Gap{URL: page, Reason: why})
	}
}

// crawlsAfter returns the baseline's crawls once the run is accepted. Without replace, the pages that it lost stay expected.
func (b *Baseline) crawlsAfter(run *result.Run, replace bool) []Crawl {
	crawls := crawlsOf(run)
	switch {
	case replace:
		return crawls
	case crawls == nil:
		return b.Crawls
	}
	now := crawls[0]
	now.Pages = distinct(append(now.Pages, b.lostPages(run)...))
	next := slices.Clone(b.Crawls)
	if i := slices.IndexFunc(next, now.repeats); i >= 0 {
		next[i] = now
		return next
	}
	return append(next, now)
}
