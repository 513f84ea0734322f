package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/jobs/fix"
	"github.com/pagereel/pagereel/internal/result"
)

func fixCommands() []*cli.Command { return []*cli.Command{fixCommand(), learnCommand()} }

func fixCommand() *cli.Command {
	return &cli.Command{
		Name: "fix", Usage: "try the suggested CSS, and keep what works", ArgsUsage: "TARGET...",
		Description: `Scans the targets, loads them again with each suggested rule, and keeps a rule only if its
finding is gone and nothing new appears. Your own files are never edited.

   pagereel fix localhost:3000
   pagereel fix dist/ --isolate --css overrides.css`,
		Flags: slices.Concat(except(batchFlags(), "tab"), judgingFlags(), []cli.Flag{
			failOnFlag(),
			&cli.StringFlag{Name: "css", Value: "pagereel-fix.css", TakesFile: true, Usage: "write the rules that work to `FILE`"},
			&cli.StringFlag{Name: "report", Value: "pagereel-fix.md", TakesFile: true, Usage: "write the before and after report to `FILE`"},
		}),
		Action: func(c *cli.Context) error {
			files := fix.Files{CSS: c.String("css"), Report: c.String("report")}
			judge, judgeErr := judgeOf(c)
			batch, batchErr := batchOf(c)
			failOn, failOnErr := result.ParseFailOn(c.String("fail-on"))
			if err := errors.Join(judgeErr, batchErr, failOnErr, files.Check()); err != nil {
				return err
			}
			release, err := useFleet(c, &batch)
			if err != nil {
				return err
			}
			defer release()
			update, stop := console.Progress(c.App.ErrWriter, "recording")
			batch.Progress = update
			report, err := judge.Fix(c.Context, batch)
			if stop(); err != nil {
				return err
			}
			code := report.Conclude(failOn)
			if written, err := files.Write(report); err != nil {
				return err
			} else if written {
				_, _ = fmt.Fprintf(c.App.ErrWriter, "Wrote %s and %s.\n", files.CSS, files.Report)
			}
			if c.Bool("json") {
				err = console.JSON(c.App.Writer, report)
			} else {
				_, err = fmt.Fprint(c.App.Writer, report.Text())
			}
			if err != nil {
				return err
			}
			return exit(code)
		},
	}
}
