package main

import (
	"github.com/pagereel/pagereel/internal/pipeline"
	"github.com/urfave/cli/v2"
)

func fleetCommands() []*cli.Command { return nil }

func fleetFlags() []cli.Flag { return nil }

func useFleet(*cli.Context, *pipeline.Batch) (release func(), err error) { return func() {}, nil }

func useFleetForReplay(*cli.Context, *pipeline.Judging) (release func(), err error) {
	return func() {}, nil
}
