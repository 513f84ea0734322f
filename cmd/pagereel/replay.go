package main

import (
	"slices"

	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/urfave/cli/v2"
)

func replayCommand() *cli.Command {
	return &cli.Command{
		Name: "replay", Usage: "judge recordings again, with no browser", ArgsUsage: "[RUN or CAPTURE...]",
		Description: `Give run ids, tags such as commit=3f2a9c1, or the folders of runs or captures. The default is the latest run.

   pagereel replay
   pagereel replay --set text-invisible.ratio=4.5
   pagereel replay 20260301-0912 --checks image-broken,layout-shift --json`,
		Flags: slices.Concat([]cli.Flag{storeFlag(), jobsFlag(), jsonFlag(), answerFlag()}, judgingFlags(), outcomeFlags(), tuningFlags(), fleetFlags()),
		Action: func(c *cli.Context) error {
			judging, err := judgingOf(c)
			if err != nil {
				return err
			}
			o, err := outcomeOf(c)
			if err != nil {
				return err
			}
			selections, err := pipeline.Select(storeOf(c), c.Args().Slice())
			if err != nil {
				return err
			}
			if tuned, err := tune(c, judging, selections); tuned || err != nil {
				return err
			}
			release, err := useFleetForReplay(c, &judging)
			if err != nil {
				return err
			}
			defer release()
			update, stop := console.Progress(c.App.ErrWriter, "replaying")
			judging.Progress, judging.Brief = update, o.onlyPrints()
			judge, err := pipeline.NewJudge(judging)
			if err != nil {
				return err
			}
			run, err := replayed(c, judge, selections...)
			if stop(); err != nil {
				return err
			}
			return o.conclude(c, run)
		},
	}
}
