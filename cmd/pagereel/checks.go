package main

import (
	"github.com/urfave/cli/v2"
)

func checksCommand() *cli.Command { return &cli.Command{Name: "checks"} }
