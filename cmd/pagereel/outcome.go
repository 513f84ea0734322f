package main

import (
	"fmt"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/console"
	"github.com/pagereel/pagereel/internal/pipeline"
	"github.com/pagereel/pagereel/internal/verdict"
	"github.com/urfave/cli/v2"
)

// outcomeFlags say what becomes of the result of a scan or a replay.
func outcomeFlags() []cli.Flag { return []cli.Flag{failOnFlag()} }

// concluder reads those flags before any work is done, and returns the function
// that prints the result and gives the exit code.
func concluder(c *cli.Context) (func(*pipeline.Replayed) error, error) {
	failOn, err := verdict.ParseFailOn(c.String("fail-on"))
	return func(replayed *pipeline.Replayed) error {
		if replayed.SaveErr != nil {
			_, _ = fmt.Fprintln(c.App.ErrWriter, "pagereel: the analysis was not stored:", replayed.SaveErr)
		}
		document := replayed.Document(c.Command.Name, failOn, nil)
		if err := show(c, &replayed.Result, document, nil); err != nil {
			return err
		}
		return exit(document.ExitCode)
	}, err
}

// show prints a result as JSON, or as text without the findings for which hidden is true.
func show(c *cli.Context, result *verdict.Result, document *verdict.Document, hidden func(analyze.Finding) bool) error {
	if c.Bool("json") {
		return console.JSON(c.App.Writer, document)
	}
	verdict.Text{Out: c.App.Writer, Colour: console.Colour(c.App.Writer), Hidden: hidden}.Print(result, document)
	return nil
}
