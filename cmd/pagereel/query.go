package main

import (
	"github.com/urfave/cli/v2"
)

func sqlCommands() []*cli.Command { return nil }
