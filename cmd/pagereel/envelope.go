package main

import (
	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/base/version"
)

// envelope is how the JSON of every command starts.
type envelope struct {
	Tool    string `json:"tool"`
	Version string `json:"version"`
	Command string `json:"command"`
	OK      bool   `json:"ok"`
}

func envelopeOf(c *cli.Context, ok bool) envelope {
	return envelope{"pagereel", version.Number, c.Command.Name, ok}
}

// printDone prints the JSON of a command that succeeded: the envelope's fields, and its own.
func printDone(c *cli.Context, fields map[string]any) error {
	e := envelopeOf(c, true)
	fields["tool"], fields["version"], fields["command"], fields["ok"] = e.Tool, e.Version, e.Command, e.OK
	return console.JSON(c.App.Writer, fields)
}
