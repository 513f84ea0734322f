package main

import (
	"github.com/urfave/cli/v2"
)

func fixCommands() []*cli.Command { return nil }
