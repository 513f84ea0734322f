package contract

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/queries"
	"github.com/pagereel/pagereel/replay"
)

// The Go examples of released docs. Programs were written from them, so none is ever edited: a changed example is added.

//nolint:errcheck // As released.
func scan(ctx context.Context, url, dir string) error {
	browser, err := capture.Launch()
	if err != nil {
		return err
	}
	defer browser.Close()
	manifest, err := browser.Record(ctx, url, dir, capture.Options{Profile: "phone-light", Isolate: true})
	if err != nil {
		return err
	}
	if manifest.NotMeasured != "" {
		return errors.New(manifest.NotMeasured)
	}

	recording, err := replay.Open(dir)
	if err != nil {
		return err
	}
	standard, err := checks.Select()
	if err != nil {
		return err
	}
	analyzer, err := analyze.New(standard, analyze.Config{})
	if err != nil {
		return err
	}
	result, err := analyzer.Run(recording)
	if err != nil {
		return err
	}
	for _, f := range result.Findings {
		fmt.Printf("%s %q\n", f.Kind, f.Selector)
	}

	db, err := queries.Open(ctx, queries.Options{Captures: []string{dir}})
	if err != nil {
		return err
	}
	defer db.Close()
	return db.Print(ctx, os.Stdout, "table", "SELECT url, status FROM resources WHERE status >= 400", nil)
}

var maxScale = analyze.Setting{Name: "scale", Default: 2, Unit: "times", Doc: "An image drawn larger than this is reported."}

var Check = &analyze.Check{
	Name:     "image-blurry",
	Needs:    []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Assets},
	Settings: []analyze.Setting{maxScale},
	Run: func(p *analyze.Pass) {
		p.Watch(1000, func(s *replay.Snapshot) (faults []analyze.Fault) {
			// Judge one snapshot.
			return faults
		})
	},
}

func changes(beforeDir, afterDir string) error {
	before, err := replay.Open(beforeDir)
	if err != nil {
		return err
	}
	after, err := replay.Open(afterDir)
	if err != nil {
		return err
	}
	result, err := compare.Pages(compare.Side{Capture: before}, compare.Side{Capture: after}, compare.Options{})
	if err != nil {
		return err
	}
	if len(result.NotMeasured) > 0 {
		return errors.New(result.NotMeasured[0].Reason)
	}
	for _, change := range result.Changes {
		fmt.Println(change.Severity, change.Selector, change.Message)
		if cause := change.Cause; cause != nil {
			fmt.Println(cause.Property, cause.Before, cause.After, cause.Rule)
		}
	}
	return nil
}
