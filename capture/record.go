package capture

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/scan"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/links"
	"github.com/pagereel/pagereel/internal/recording/onlooker"
	"github.com/pagereel/pagereel/internal/recording/steps"
)

// Manifest says what a capture is and what it holds. It is replay.Manifest.
type Manifest = format.Manifest

// Record loads url in a fresh browser context, runs the steps and the standard
// interactions, and writes a capture to the new folder dir.
//
// A page that cannot be measured is no error: its capture says why in
// Manifest.NotMeasured. An error means that no capture was written: the options
// are wrong, ctx ended, the browser cannot start, or dir cannot be written.
func (b *Browser) Record(ctx context.Context, url, dir string, options Options) (Manifest, error) {
	tabOptions, err := options.forTab(url)
	if err = errors.Join(err, steps.Validate(options.Steps)); err != nil {
		return Manifest{}, err
	}
	writer, manifest, err := b.attempt(ctx, tabOptions, options)
	// A browser that died took every open page with it, most of them blameless.
	if errors.Is(err, chrome.ErrBrowserGone) && ctx.Err() == nil {
		writer, manifest, err = b.attempt(ctx, tabOptions, options)
	}
	if ctx.Err() != nil {
		return Manifest{}, context.Cause(ctx)
	}
	if writer == nil {
		return Manifest{}, err
	}
	if err != nil {
		manifest.NotMeasured = err.Error()
	}
	return writer.Commit(dir, options.naming(manifest, url))
}

// attempt returns no writer when it could not even open a tab.
func (b *Browser) attempt(ctx context.Context, tabOptions tab.Options, options Options) (*format.Writer, Manifest, error) {
	limit := options.timeout()
	for _, step := range options.Steps {
		if step.Wait != nil {
			limit += time.Duration(*step.Wait) * time.Millisecond
		}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("recording took longer than %s", limit))
	defer cancel()
	guest := onlooker.Of(ctx)
	tabOptions.Scripts = guest.Scripts
	t, err := tab.Open(ctx, b.chrome, tabOptions)
	if err != nil {
		return nil, Manifest{}, err
	}
	defer t.Close()
	t.Pages.Crawl = links.CollectorOf(ctx)

	plan := options.forScan()
	script, failure := scan.Run(t, plan)
	writer, manifest := t.Finish()
	if guest.Look != nil && failure == nil {
		guest.Look(t.ForOnlooker())
	}
	manifest.Options.Screens, manifest.Options.WaitFor, manifest.Options.Brief = plan.Screens, plan.WaitFor, plan.Brief
	if len(script) > 0 {
		if manifest.Options.Steps, err = json.Marshal(script); err != nil {
			return nil, Manifest{}, err
		}
	}
	return writer, manifest, failure
}
