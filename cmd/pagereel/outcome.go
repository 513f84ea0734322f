package main

import (
	"fmt"
	"time"

	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/report"
	"github.com/pagereel/pagereel/internal/report/answer"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/result/gate"
	"github.com/urfave/cli/v2"
)

const gateCategory = "Gate and output:"

func waiversFlag() cli.Flag {
	return &cli.StringFlag{Name: "waivers", Category: gateCategory, TakesFile: true, Usage: "let the findings pass that the waivers in `FILE` cover"}
}

func answerFlag() cli.Flag { return &cli.BoolFlag{Name: answer.Flag, Hidden: true} }

// outcomeFlags say what becomes of the result of a scan or a replay.
func outcomeFlags() []cli.Flag {
	file := func(name, usage string) cli.Flag {
		return &cli.StringFlag{Name: name, Category: gateCategory, TakesFile: true, Usage: usage}
	}
	flags := []cli.Flag{failOnFlag(), waiversFlag(), file("baseline", "fail only on findings that are not in `FILE`, which accept writes")}
	for _, format := range report.Formats {
		if format.FileUsage != "" {
			flags = append(flags, file(format.Name, format.FileUsage))
		}
	}
	return flags
}

// outcome is what those flags say. Commands read it before they do any work.
type outcome struct {
	failOn result.FailOn
	policy gate.Policy
	files  report.Files
}

func outcomeOf(c *cli.Context) (o outcome, err error) {
	o.files = report.Files{}
	for _, format := range report.Formats {
		if path := c.String(format.Name); format.FileUsage != "" && path != "" {
			o.files[format.Name] = path
		}
	}
	if o.failOn, err = result.ParseFailOn(c.String("fail-on")); err != nil {
		return o, err
	}
	o.policy, err = gate.Load(c.String("baseline"), c.String("waivers"))
	return o, err
}

// onlyPrints reports whether the result goes to no gate and no file, which need every check's status on every page view.
func (o outcome) onlyPrints() bool { return o.policy.Empty() && len(o.files) == 0 }

// apply holds a run to the gate, and writes its files.
func (o outcome) apply(c *cli.Context, run *result.Run) error {
	run.Command, run.FailOn = c.Command.Name, o.failOn
	o.policy.Apply(run, time.Now())
	return o.files.Write(run)
}

// conclude ends every command that has a result: it gates the run, writes and prints it, and gives its exit code.
func (o outcome) conclude(c *cli.Context, run *result.Run) error {
	if err := o.apply(c, run); err != nil && run.Comparison != nil {
		return fmt.Errorf("%w; both sides are stored, and `pagereel runs` lists them", err)
	} else if err != nil {
		return fmt.Errorf("%w; `pagereel report` writes the files from the stored run", err)
	}
	format, _ := report.Printed(c.Bool)
	if err := format.Write(c.App.Writer, run); err != nil {
		return err
	}
	return exit(run.Code())
}

// replayed judges captures, stores the analysis, and returns the run.
func replayed(c *cli.Context, judge *pipeline.Judge, selections ...pipeline.Selection) (*result.Run, error) {
	done, err := judge.Replay(c.Context, selections, true)
	if err != nil {
		return nil, err
	}
	if done.SaveErr != nil {
		_, _ = fmt.Fprintln(c.App.ErrWriter, "pagereel: the analysis was not stored:", done.SaveErr)
	}
	return done.Run(), nil
}
