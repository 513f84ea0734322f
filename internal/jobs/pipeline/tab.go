package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store"
)

// captureTab records the batch's open tab as a run of its own. When it fails there is no run.
func captureTab(ctx context.Context, batch Batch) (*store.Run, []Recorded, error) {
	if err := batch.checkTab(); err != nil {
		return nil, nil, err
	}
	page, err := capture.BorrowTab(ctx, batch.CDP, batch.Tab, batch.Options)
	if err != nil {
		return nil, nil, err
	}
	defer page.Close()
	run, err := batch.Store.Create(format.KindScan, batch.Tags)
	if err != nil {
		return nil, nil, err
	}
	id, dir := run.Slot(0, "tab", "borrowed")
	manifest, err := page.Record(dir, capture.Options{ID: id})
	if err != nil {
		return nil, nil, errors.Join(fmt.Errorf("the tab was not recorded: %w", err), os.RemoveAll(run.Dir))
	}
	return run, []Recorded{{Dir: dir, Manifest: manifest}}, run.Finish()
}

// checkTab refuses what would need the tab to be loaded, moved or changed. The settings of a load, such as its profile, are passed over.
func (b Batch) checkTab() error {
	switch {
	case b.CDP == "":
		return errors.New("--tab needs --cdp, the DevTools address of the browser that has the tab, such as http://localhost:9222")
	case len(b.Targets)+len(b.Sitemaps) > 0 || b.Storybook != "" || b.Scope.Crawl:
		return errors.New("--tab records one open tab as it is, and takes no other target")
	case len(b.Options.Steps) > 0 || b.then != nil || b.Remote != nil || b.Resume:
		return errors.New("--tab leaves the tab as it was found, so it cannot go with --steps, --widths, --nats or --resume")
	}
	return nil
}
