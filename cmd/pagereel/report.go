package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/internal/jobs/labelling"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/urfave/cli/v2"
)

const defaultReport = "pagereel-report.html"

func reportCommand() *cli.Command {
	return &cli.Command{
		Name: "report", Usage: "write a run as one HTML file, with pictures", ArgsUsage: "[RUN or CAPTURE...]",
		Description: `It needs no browser. The default is the latest run, judged as when it was scanned, written to ` + defaultReport + `.

   pagereel report
   pagereel report --baseline pagereel-baseline.json -o report.html --sarif pagereel.sarif
   pagereel report --against 20260301-0912`,
		Flags: slices.Concat([]cli.Flag{
			storeFlag(), jobsFlag(), jsonFlag(),
			&cli.StringFlag{Name: "out", Aliases: []string{"o"}, TakesFile: true, Usage: "the same as --html `FILE`"},
			&cli.StringFlag{Name: "against", Usage: "show what is new and what is fixed since `RUN`, in place of a baseline"},
			labelsFlag(),
		}, judgingFlags(), outcomeFlags()),
		Action: writeReport,
	}
}

func writeReport(c *cli.Context) error {
	o, outcomeErr := outcomeOf(c)
	known, labelsErr := labelling.Load([]string{c.String("store")}, labelPathsOf(c)...)
	if err := errors.Join(outcomeErr, labelsErr); err != nil {
		return err
	}
	if out := c.String("out"); out != "" || len(o.files) == 0 {
		o.files["html"] = cmp.Or(out, defaultReport)
	}
	run, judging, err := storedRun(c)
	if err != nil {
		return err
	}
	if ref := c.String("against"); ref != "" {
		selections, err := pipeline.Select(storeOf(c), []string{ref})
		if err != nil {
			return err
		}
		if o.policy.Earlier, err = pipeline.Review(c.Context, judging, selections); err != nil {
			return err
		}
	}
	run.Labels = known
	if err := o.apply(c, run); err != nil {
		return err
	}
	if c.Bool("json") {
		return printDone(c, map[string]any{"verdict": run.Verdict(), "files": o.files})
	}
	for _, path := range o.files.Paths() {
		_, _ = fmt.Fprintln(c.App.Writer, path)
	}
	return nil
}

// storedRun judges the runs that the arguments name, as when they were scanned unless flags say otherwise.
func storedRun(c *cli.Context) (*result.Run, pipeline.Judging, error) {
	judging, err := judgingOf(c)
	if err != nil {
		return nil, judging, err
	}
	selections, err := pipeline.Select(storeOf(c), c.Args().Slice())
	if err != nil {
		return nil, judging, err
	}
	judging = pipeline.AsScanned(judging, selections)
	run, err := pipeline.Review(c.Context, judging, selections)
	return run, judging, err
}
