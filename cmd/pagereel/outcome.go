package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/report/outputs"
	"github.com/pagereel/pagereel/internal/report/render"
	"github.com/pagereel/pagereel/internal/result/gate"
	"github.com/pagereel/pagereel/internal/result/review"
	"github.com/pagereel/pagereel/internal/result/verdict"
	"github.com/urfave/cli/v2"
)

const gateCategory = "Gate and output:"

func waiversFlag() cli.Flag {
	return &cli.StringFlag{Name: "waivers", Category: gateCategory, TakesFile: true, Usage: "let the findings pass that the waivers in `FILE` cover"}
}

// outcomeFlags say what becomes of the result of a scan or a replay.
func outcomeFlags() []cli.Flag {
	file := func(name, usage string) cli.Flag {
		return &cli.StringFlag{Name: name, Category: gateCategory, TakesFile: true, Usage: usage}
	}
	return []cli.Flag{
		failOnFlag(), waiversFlag(),
		file("baseline", "fail only on findings that are not in `FILE`, which accept writes"),
		file("html", "write the report to `FILE`"),
		file("sarif", "write SARIF 2.1.0 to `FILE`"),
		file("junit", "write JUnit XML to `FILE`"),
		file("markdown", "write a summary to `FILE`"),
	}
}

// onlyPrints reports whether the result goes to no gate and no file, which need every check's status on every page view.
func onlyPrints(c *cli.Context) bool {
	o, err := outcomeOf(c)
	return err == nil && o.policy.Empty() && o.files == (outputs.Files{})
}

// outcome is what those flags say.
type outcome struct {
	failOn verdict.FailOn
	policy gate.Policy
	files  outputs.Files
}

func outcomeOf(c *cli.Context) (o outcome, err error) {
	o.files = outputs.Files{HTML: c.String("html"), SARIF: c.String("sarif"), JUnit: c.String("junit"), Markdown: c.String("markdown")}
	if o.failOn, err = verdict.ParseFailOn(c.String("fail-on")); err != nil {
		return o, err
	}
	o.policy, err = gate.Load(c.String("baseline"), c.String("waivers"))
	return o, err
}

// concluder reads the flags before any work is done, and returns the function
// that prints the result and gives the exit code.
func concluder(c *cli.Context) (func(*pipeline.Replayed) error, error) {
	o, outcomeErr := outcomeOf(c)
	judging, judgingErr := judgingOf(c)
	return func(replayed *pipeline.Replayed) error {
		if replayed.SaveErr != nil {
			_, _ = fmt.Fprintln(c.App.ErrWriter, "pagereel: the analysis was not stored:", replayed.SaveErr)
		}
		run := review.Collect(&replayed.Result, judging.Config, o.failOn)
		o.policy.Apply(run, time.Now())
		document, summary := run.Conclude(c.Command.Name), gate.Summarize(run)
		if !o.policy.Empty() {
			document.Gate = summary
		}
		if err := o.files.Write(run, nil); err != nil {
			return fmt.Errorf("%w; `pagereel report` writes the files from the stored run", err)
		}
		var err error
		if len(run.Walks) == 1 && len(run.Views) == 1 && document.Coverage.Captured <= 1 && len(document.Runs) <= 1 {
			err = showWalk(c, run, document)
		} else {
			err = show(c, &replayed.Result, document, run.Excused())
		}
		if err != nil {
			return err
		}
		if !o.policy.Empty() && !c.Bool("json") {
			summary.Print(c.App.Writer)
		}
		return exit(document.ExitCode)
	}, errors.Join(outcomeErr, judgingErr)
}

// showWalk prints the replay of one walk as the walk itself did, but for what a baseline or a waiver excuses.
func showWalk(c *cli.Context, run *review.Run, document *verdict.Document) error {
	v := run.Walks[0].Verdict
	v.AddFailedChecks(document.Coverage.Failed)
	v.Command, v.Run, v.OK, v.Gate = c.Command.Name, strings.Join(document.Runs, ", "), document.OK, document.Gate
	if c.Bool("json") {
		return console.JSON(c.App.Writer, &v)
	}
	_, err := io.WriteString(c.App.Writer, render.Walk(&v))
	return err
}

// show prints a result as JSON, or as text without the findings for which hidden is true.
func show(c *cli.Context, result *verdict.Result, document *verdict.Document, hidden func(analyze.Finding) bool) error {
	if c.Bool("json") {
		return console.JSON(c.App.Writer, document)
	}
	verdict.Text{Out: c.App.Writer, Colour: console.Colour(c.App.Writer), Hidden: hidden}.Print(result, document)
	return nil
}
