package main

import (
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/internal/cli/checkdoc"
	"github.com/urfave/cli/v2"
)

func checksCommand() *cli.Command {
	return &cli.Command{
		Name: "checks", Usage: "list the checks, or explain one with its settings", ArgsUsage: "[KIND...]",
		Description: "pagereel checks\npagereel checks text-invisible",
		Flags:       []cli.Flag{jsonFlag()},
		Action: func(c *cli.Context) (err error) {
			selected, write := checks.All(), checkdoc.List
			if c.NArg() > 0 {
				if selected, err = checks.Select(c.Args().Slice()...); err != nil {
					return err
				}
				write = checkdoc.Explain
			}
			if c.Bool("json") {
				return printDone(c, map[string]any{"checks": checkdoc.Entries(selected)})
			}
			return write(c.App.Writer, selected)
		},
	}
}
