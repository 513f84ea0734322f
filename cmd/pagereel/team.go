package main

import (
	"github.com/urfave/cli/v2"
)

func teamCommands() []*cli.Command { return nil }

func extendApp(*cli.App) {}
