// Package learn derives expectations from a store's captures. It is apart from
// package expect so that judging by them needs no DuckDB.
package learn

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/extrachecks/expect"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/jobs/sqlkit"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/queries"
	"github.com/pagereel/pagereel/replay"
)

// The defaults of Options.
const (
	DefaultMinViews = 20
	DefaultMinShare = 0.99
)

//go:embed expectations.sql
var expectationsSQL string

// Options say what to learn from.
type Options struct {
	Store store.Store
	// Runs names the runs; none means every scan. Each must have all the Tags.
	Runs []string
	Tags map[string]string
	// A property must be decided in MinViews page views, and hold in MinShare of them.
	MinViews int
	MinShare float64
	// Log is told of each run or capture that cannot be read.
	Log io.Writer
}

// Learn returns the expectations, and how many page views they come from. Learning none is an error.
func Learn(ctx context.Context, o Options) (file *expect.File, views int, err error) {
	if inRange := o.MinShare > 0.5 && o.MinShare <= 1; !inRange {
		return nil, 0, fmt.Errorf("--min-share %v: want more than 0.5 and at most 1, such as 0.99", o.MinShare)
	}
	runs, err := o.runs()
	if err != nil {
		return nil, 0, err
	}
	var dirs []string
	for _, run := range runs {
		more, err := run.Captures()
		o.leaveOut(err)
		dirs = append(dirs, more...)
	}
	file, views, err = o.From(ctx, dirs)
	switch {
	case err != nil:
	case views == 0:
		err = fmt.Errorf("%s has no scan to learn from among the chosen runs; `pagereel runs` lists the runs and their tags", o.Store.Dir)
	case len(file.Expectations) == 0:
		err = fmt.Errorf("nothing was learned from %s: an expectation needs %d views of one route in one profile; record more, or lower --min-views",
			words.Count(views, "page view"), o.MinViews)
	}
	return file, views, err
}

// From learns from some captures of the store, whatever their runs, and may learn nothing.
func (o Options) From(ctx context.Context, dirs []string) (file *expect.File, views int, err error) {
	observations, err := os.CreateTemp("", "pagereel-observations-*.jsonl")
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = os.Remove(observations.Name()) }()
	buffered := bufio.NewWriter(observations)
	views, err = o.observe(ctx, dirs, json.NewEncoder(buffered))
	if err := errors.Join(err, buffered.Flush(), observations.Close()); err != nil {
		return nil, 0, err
	}
	file = &expect.File{Format: expect.Format, MinViews: o.MinViews, MinShare: o.MinShare}
	if views == 0 {
		return file, 0, nil
	}
	db, err := queries.Open(ctx, queries.Options{Stores: []string{o.Store.Dir}})
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = db.Close() }()
	file.Expectations, err = sqlkit.Select[expect.Expectation](ctx, db, expectationsSQL,
		queries.Params{"observations": observations.Name(), "min_views": o.MinViews, "min_share": o.MinShare})
	return file, views, err
}

func (o Options) runs() (map[string]*store.Run, error) {
	chosen := map[string]*store.Run{}
	for _, ref := range o.Runs {
		run, err := o.Store.Find(ref)
		if err != nil {
			return nil, err
		}
		chosen[run.ID] = run
	}
	if len(o.Runs) == 0 {
		all, err := o.Store.Runs()
		o.leaveOut(err)
		for _, run := range all {
			chosen[run.ID] = run
		}
	}
	for id, run := range chosen {
		// A bench run's pages have faults planted in them.
		if book, _ := ledger.Read(run.Dir); book != nil || run.Kind != format.KindScan {
			delete(chosen, id)
		}
		for name, value := range o.Tags {
			if run.Tags[name] != value {
				delete(chosen, id)
			}
		}
	}
	return chosen, nil
}

func (o Options) leaveOut(err error) {
	if err != nil {
		_, _ = fmt.Fprintln(o.Log, "pagereel: left out:", err)
	}
}

func (o Options) observe(ctx context.Context, dirs []string, out *json.Encoder) (views int, err error) {
	for _, dir := range dirs {
		if ctx.Err() != nil {
			return 0, context.Cause(ctx)
		}
		observations, err := observeOne(dir)
		if o.leaveOut(err); err != nil || len(observations) == 0 {
			continue
		}
		views++
		for _, observation := range observations {
			if err := out.Encode(observation); err != nil {
				return 0, err
			}
		}
	}
	return views, nil
}

func observeOne(dir string) ([]expect.Observation, error) {
	capture, err := replay.Open(dir)
	if err != nil || capture.Manifest.NotMeasured != "" || capture.Manifest.Options.Injected {
		return nil, err
	}
	return expect.Observe(capture)
}
