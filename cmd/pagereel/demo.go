package main

import (
	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/cli/demo"
	"github.com/urfave/cli/v2"
)

func demoCommand() *cli.Command {
	return &cli.Command{
		Name: "demo", Usage: "scan, replay, query and walk a built-in app with planted faults",
		Description: "pagereel demo\npagereel demo --store /tmp/tour",
		Flags:       []cli.Flag{storeFlag()},
		Action: func(c *cli.Context) error {
			return demo.Tour{
				Store: storeOf(c).Dir, Out: c.App.Writer, Colour: console.Colour(c.App.Writer),
				Run: func(args ...string) int {
					return run(c.Context, append([]string{"pagereel"}, args...), c.App.Writer, c.App.ErrWriter)
				},
			}.Give()
		},
	}
}
