package main

import (
	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/result"
)

// printDone prints the JSON of a command that succeeded: the envelope's fields, and its own.
func printDone(c *cli.Context, fields map[string]any) error {
	e := document.EnvelopeOf(c.Command.Name, result.Clean)
	fields["tool"], fields["version"], fields["command"], fields["ok"] = e.Tool, e.Version, e.Command, e.OK
	return console.JSON(c.App.Writer, fields)
}
