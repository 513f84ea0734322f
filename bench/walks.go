package bench

import (
	"context"
	"slices"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/store/ledger"
)

// Broken controls are planted among the first dozen of the entry page, so this many actions must reach them.
const plantedActions = 30

// walks walks each source that names an entry page.
func (r *recorder) walks(ctx context.Context) error {
	if len(r.Kinds) > 0 && !slices.Contains(r.Kinds, "walk") {
		return nil
	}
	var jobs []job
	for _, site := range r.sites {
		if p := (page{site, site.PageURL(site.Source.Walk)}); site.Source.Walk != "" {
			jobs = append(jobs, job{p.key(), func(ctx context.Context, slot int) error {
				_, err := r.walk(ctx, slot, p, p.url, p.subject(ledger.RoleUnmodified))
				return err
			}})
		}
	}
	return r.do(ctx, "walks", r.Jobs, jobs)
}

// walk returns no manifest and no error for a page that could not be walked, so that the rest go on.
func (r *recorder) walk(ctx context.Context, slot int, p page, url string, subject ledger.Subject) (capture.Manifest, error) {
	settings := capture.DefaultWalk(url)
	settings.Isolate, settings.MaxActions = p.site.isolated, r.WalkActions
	settings.StorageState = p.site.sessionFile
	// A served copy can take any input, but a running site's data is left alone.
	settings.FillForms, settings.AllowWrites = p.site.Source.Static(), p.site.Source.Static()
	if subject.Role == ledger.RolePlanted {
		settings.MaxStates, settings.MaxActions, settings.FillForms = 1, plantedActions, false
	}
	id, dir := r.run.Slot(slot, label(subject, url), "walk")
	manifest, err := r.browser.Walk(ctx, settings, dir, capture.WalkOptions{ID: id, Headers: p.site.Source.Headers})
	if err == nil {
		r.enter(id, subject)
	} else if ctx.Err() == nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.book.Problems = append(r.book.Problems, err.Error())
	}
	return manifest, context.Cause(ctx)
}
