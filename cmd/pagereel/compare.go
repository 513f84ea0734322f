package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/jobs/comparison"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/result/gate"
	"github.com/pagereel/pagereel/internal/store"
)

func compareCommand() *cli.Command {
	return &cli.Command{
		Name: "compare", Usage: "say what changed between two versions, and which declaration did it", ArgsUsage: "BEFORE AFTER",
		Description: `A side is a run (an id, latest, or a tag), the folder of a run or capture, or a URL, HTML file or folder of them.
The last three are recorded as scan records them, with --loads 2. Stored sides need no browser.
--fail-on, --baseline and --waivers apply to changes as they do to findings.

   pagereel compare localhost:3000 localhost:3001 --html changes.html
   pagereel compare latest dist/ --isolate
   pagereel compare commit=3f2a9c1 commit=8be04d7 --baseline pagereel-baseline.json`,
		Flags:  slices.Concat(except(batchFlags(), "storybook", "tab"), judgingFlags(), outcomeFlags()),
		Action: compareVersions,
	}
}

func compareVersions(c *cli.Context) error {
	if c.NArg() != 2 {
		return fmt.Errorf("compare takes two sides, BEFORE and AFTER, and was given %d; for example: pagereel compare latest localhost:3000", c.NArg())
	}
	judging, judgingErr := judgingOf(c)
	o, outcomeErr := outcomeOf(c)
	batch, batchErr := batchOf(c)
	if err := errors.Join(judgingErr, outcomeErr, batchErr); err != nil {
		return err
	}
	batch.Targets = batch.Targets[c.NArg():]
	update, stop := console.Progress(c.App.ErrWriter, "comparing")
	job := comparison.Job{
		Batch: batch, Judging: judging, Progress: update,
		Record: func(batch pipeline.Batch) (*store.Run, []pipeline.Recorded, error) { return record(c, batch) },
	}
	run, err := job.Compare(c.Context, c.Args().Get(0), c.Args().Get(1))
	if stop(); err != nil {
		return err
	}
	if stored := run.Comparison.Stored; stored != nil {
		if dir := c.String("store"); dir != store.DefaultDir && !stored.Outside {
			stored.Flags = append(stored.Flags, "--store", dir)
		}
		if path := c.String("baseline"); path != "" && path != gate.DefaultBaseline {
			stored.Flags = append(stored.Flags, "--baseline", path)
		}
	}
	return o.conclude(c, run)
}
