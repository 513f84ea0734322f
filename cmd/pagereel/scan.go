package main

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/extrachecks/widths"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/store"
)

func scanCommand() *cli.Command {
	return &cli.Command{
		Name: "scan", Usage: "record pages and report their faults", ArgsUsage: "TARGET...",
		Description: `A target is a URL, an HTML file, or a folder of them. A scan is capture, then replay.

   pagereel scan localhost:3000
   pagereel scan dist/ --isolate --fail-on high
   pagereel scan localhost:3000/cart --profile phone-dark --steps open-cart.json
   pagereel scan localhost:3000 --crawl --per-route 2 --exclude '/admin/*'
   pagereel scan --storybook storybook-static --story 'forms-*'
   pagereel scan --cdp http://localhost:9222 --tab '*/checkout*'`,
		Flags: slices.Concat(batchFlags(), judgingFlags(), outcomeFlags(), []cli.Flag{
			&cli.StringFlag{Name: "widths", Category: "Recording:", Usage: "also search the viewport widths `MIN:MAX` for broken layout, such as 320:1400"},
		}),
		Action: func(c *cli.Context) error {
			judge, err := judgeOf(c)
			if err != nil {
				return err
			}
			o, err := outcomeOf(c)
			if err != nil {
				return err
			}
			batch, err := batchOf(c)
			if err != nil {
				return err
			}
			if c.IsSet("widths") {
				span, err := widths.Parse(c.String("widths"))
				if err != nil {
					return err
				}
				batch = judge.AcrossWidths(batch, span)
			}
			run, recorded, err := record(c, batch)
			if err != nil {
				return err
			}
			scanned, err := replayed(c, judge, pipeline.WholeRun(run, recorded))
			if err != nil {
				return err
			}
			return o.conclude(c, scanned)
		},
	}
}

func captureCommand() *cli.Command {
	return &cli.Command{
		Name: "capture", Usage: "record pages, to be judged later", ArgsUsage: "TARGET...",
		Description: `A target is a URL, an HTML file, or a folder of them.

   pagereel capture localhost:3000 --tag commit=3f2a9c1
   pagereel capture --urls pages.txt --jobs 4`,
		Flags: batchFlags(),
		Action: func(c *cli.Context) error {
			batch, err := batchOf(c)
			if err != nil {
				return err
			}
			run, recorded, err := record(c, batch)
			if err != nil {
				return err
			}
			// With no check to run, the analysis only says which pages were measured.
			judge, err := pipeline.NewJudge(pipeline.Judging{Custom: []*analyze.Check{}, Jobs: batch.Jobs, Brief: true})
			if err != nil {
				return err
			}
			measured, err := judge.Replay(c.Context, []pipeline.Selection{pipeline.WholeRun(run, recorded)}, false)
			if err != nil {
				return err
			}
			err = outcome{failOn: result.Never}.conclude(c, measured.Run())
			_, _ = fmt.Fprintf(c.App.ErrWriter, "The run is in %s; `pagereel replay` judges it.\n", run.Dir)
			return err
		},
	}
}

func record(c *cli.Context, batch pipeline.Batch) (*store.Run, []pipeline.Recorded, error) {
	release, err := useFleet(c, &batch)
	if err != nil {
		return nil, nil, err
	}
	defer release()
	update, stop := console.Progress(c.App.ErrWriter, "recording")
	defer stop()
	batch.Progress = update
	return pipeline.Capture(c.Context, batch.TagCrawl())
}
