package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/cli/cliargs"
	"github.com/pagereel/pagereel/internal/extrachecks/expect"
	"github.com/pagereel/pagereel/internal/jobs/learn"
	"github.com/urfave/cli/v2"
)

func learnCommand() *cli.Command {
	return &cli.Command{
		Name: "learn", Usage: "write down how elements looked in earlier scans", ArgsUsage: "[RUN...]",
		Description: `Learns from every scan in the store, or from the runs named. scan and replay take the file as --expectations.

   pagereel learn --tag release=1.4.2 --min-views 5
   pagereel scan localhost:3000 --expectations pagereel-expectations.json`,
		Flags: []cli.Flag{
			storeFlag(), jsonFlag(),
			&cli.StringSliceFlag{Name: "tag", Usage: "learn only from runs tagged `NAME=VALUE`"},
			&cli.IntFlag{Name: "min-views", Value: learn.DefaultMinViews, Action: atLeast("min-views", 1), Usage: "ask for `N` views of a route in a profile"},
			&cli.Float64Flag{Name: "min-share", Value: learn.DefaultMinShare, Usage: "expect what held in this `SHARE` of them"},
			&cli.StringFlag{Name: "out", Aliases: []string{"o"}, Value: "pagereel-expectations.json", TakesFile: true, Usage: "write the expectations to `FILE`"},
		},
		Action: func(c *cli.Context) error {
			out := c.String("out")
			if _, err := os.Stat(out); !errors.Is(err, fs.ErrNotExist) {
				if _, err := expect.Load(out); err != nil {
					return fmt.Errorf("--out replaces only an expectations file: %w", err)
				}
			}
			tags, err := cliargs.Pairs("tag", c.StringSlice("tag"))
			if err != nil {
				return err
			}
			file, views, err := learn.Learn(c.Context, learn.Options{
				Store: storeOf(c), Runs: c.Args().Slice(), Tags: tags, MinViews: c.Int("min-views"), MinShare: c.Float64("min-share"), Log: c.App.ErrWriter,
			})
			if err != nil {
				return err
			}
			if err := file.Save(out); err != nil {
				return err
			}
			if c.Bool("json") {
				return printDone(c, map[string]any{"file": out, "views": views, "expectations": file.Expectations})
			}
			_, err = fmt.Fprintf(c.App.Writer, "Wrote %s from %s to %s.\n", words.Count(len(file.Expectations), "expectation"), words.Count(views, "page view"), out)
			return err
		},
	}
}
