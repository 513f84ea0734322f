package main

import (
	"cmp"
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/jobs/labelling"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/jobs/tuning"
	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/result"
)

func tuningFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "against", Usage: "show the findings gained and lost since `ANALYSIS`, an id or \"latest\", and the gates that flip"},
		&cli.StringFlag{Name: "sweep", Usage: "show recall and false reports at each value of `KIND.SETTING=FROM:TO:STEP`"},
		labelsFlag(), gatesFlag(),
	}
}

// tune does the work of --against or --sweep, and reports whether either was given.
func tune(c *cli.Context, judging pipeline.Judging, selections []pipeline.Selection) (bool, error) {
	against, sweep := c.IsSet("against"), c.IsSet("sweep")
	if !against && !sweep {
		return false, nil
	}
	trial := tuning.Trial{Selections: selections, Judging: judging}
	stores, err := tuning.Stores(selections)
	errs := [4]error{err}
	trial.Labels, errs[1] = labelling.Load(stores, labelPathsOf(c)...)
	trial.Gates, errs[2] = gatesOf(c)
	if against && sweep {
		errs[3] = errors.New("give either --against or --sweep")
	}
	if err := errors.Join(errs[:]...); err != nil {
		return true, err
	}
	if sweep {
		return true, runSweep(c, trial)
	}
	return true, runAgainst(c, trial)
}

func runAgainst(c *cli.Context, trial tuning.Trial) error {
	comparison, err := trial.Against(c.Context, c.String("against"))
	if err != nil {
		return err
	}
	code := result.Decide(comparison.Losses(), 0)
	if c.Bool("json") {
		err = console.JSON(c.App.Writer, struct {
			document.Envelope
			Verdict string `json:"verdict"`
			*tuning.Comparison
		}{document.EnvelopeOf(c.Command.Name, code), comparison.Verdict(), comparison})
	} else {
		err = comparison.Print(c.App.Writer)
	}
	return cmp.Or(err, exit(code))
}

func runSweep(c *cli.Context, trial tuning.Trial) error {
	values, err := tuning.ParseRange(c.String("sweep"))
	if err != nil {
		return err
	}
	update, stop := console.Progress(c.App.ErrWriter, "sweeping")
	sweep, err := trial.Sweep(c.Context, values, update)
	if stop(); err != nil {
		return err
	}
	if c.Bool("json") {
		return console.JSON(c.App.Writer, struct {
			document.Envelope
			*tuning.Sweep
		}{document.EnvelopeOf(c.Command.Name, result.Clean), sweep})
	}
	return sweep.Print(c.App.Writer)
}
