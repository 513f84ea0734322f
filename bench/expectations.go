package bench

import (
	"context"
	"fmt"

	"github.com/pagereel/pagereel/bench/internal/plant"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/store/ledger"
)

// earlierViews is how many views of a page its expectations are learned from.
const earlierViews = 3

// expectations records the history of one page of each source. A history is
// one job, so that it stays in one shard.
func (r *recorder) expectations(ctx context.Context) error {
	var jobs []job
	seeds := r.random("expectations elements")
	for n, p := range r.oneOfEachSource(ctx, "expectations") {
		seed, profile := seeds.Uint32(), []string{"desktop-light", "phone-light"}[n%2]
		jobs = append(jobs, job{p.key(), func(ctx context.Context, slot int) error { return r.history(ctx, slot, p, profile, seed) }})
	}
	return r.do(ctx, "expectations", r.viewsAtOnce(r.Jobs), jobs)
}

// oneOfEachSource returns pages that can take faults, and no more of them than the plan has faults of a kind.
func (r *recorder) oneOfEachSource(ctx context.Context, purpose string) (pages []page) {
	seen := map[string]bool{}
	for _, p := range r.hosts(ctx, plant.Scene{Name: purpose}) {
		if name := p.site.Source.Name; !seen[name] && len(pages) < r.Faults {
			seen[name], pages = true, append(pages, p)
		}
	}
	return pages
}

// history records the views to learn from, one more of the same page, and one with its controls changed.
func (r *recorder) history(ctx context.Context, slot int, p page, profile string, seed uint32) error {
	view := func(n int, url, role string) (capture.Manifest, error) {
		// Expectations are about the page as it loads, so the screens below are not needed.
		options, subject, dir := capture.Options{Profile: profile, Isolate: p.site.isolated, Screens: 1}, p.subject(role), ""
		options.ID, dir = r.run.Slot(slot, fmt.Sprint(label(subject, url), "-", n), profile)
		return r.scanInto(ctx, dir, url, subject, options)
	}
	for n := range earlierViews {
		if _, err := view(n, p.url, ledger.RoleEarlier); err != nil {
			return err
		}
	}
	if _, err := view(earlierViews, p.url, ledger.RoleLater); err != nil {
		return err
	}
	plot, err := plant.Start(p.url, plant.Regressions(), seed)
	if err != nil {
		return err
	}
	defer func() { _ = plot.Close() }()
	manifest, err := view(earlierViews+1, plot.URL, ledger.RoleChanged)
	if err == nil {
		r.enterFaults(manifest.ID, plot.Faults())
	}
	return err
}
