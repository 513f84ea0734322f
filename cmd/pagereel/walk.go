package main

import (
	"errors"

	"github.com/pagereel/pagereel/internal/pipeline"
	"github.com/urfave/cli/v2"
)

func walkCommands() []*cli.Command { return nil }

func replayWalk(*cli.Context, pipeline.Judging, pipeline.Selection) error {
	return errors.New("this build cannot replay a walk")
}
