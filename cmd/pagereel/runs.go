package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/urfave/cli/v2"
)

func storeCommands() []*cli.Command { return []*cli.Command{runsCommand(), pruneCommand()} }

func runsCommand() *cli.Command {
	return &cli.Command{
		Name: "runs", Usage: "list the runs in the store",
		Description: "pagereel runs\npagereel runs --store ci-artifacts --json",
		Flags:       []cli.Flag{storeFlag(), jsonFlag()},
		Action: func(c *cli.Context) error {
			summaries, unreadable := storeOf(c).Summaries()
			if unreadable != nil {
				_, _ = fmt.Fprintln(c.App.ErrWriter, "pagereel:", unreadable)
			}
			if c.Bool("json") {
				return printDone(c, map[string]any{"runs": summaries})
			}
			return store.PrintSummaries(c.App.Writer, summaries)
		},
	}
}

func pruneCommand() *cli.Command {
	return &cli.Command{
		Name: "prune", Usage: "remove old runs from the store",
		Description: "With both flags, a run goes only if both let it. A run that is being recorded or read is kept.\n\n   pagereel prune --keep 20\n   pagereel prune --older-than 30d --dry-run",
		Flags: []cli.Flag{
			storeFlag(), jsonFlag(),
			&cli.IntFlag{Name: "keep", Usage: "keep the newest `N` runs", Action: atLeast("keep", 0), DefaultText: "none"},
			&cli.StringFlag{Name: "older-than", Usage: "remove runs older than `AGE`, such as 12h, 30d or 8w"},
			&cli.BoolFlag{Name: "dry-run", Usage: "only say what would go", DisableDefaultText: true},
		},
		Action: func(c *cli.Context) error {
			if !c.IsSet("keep") && !c.IsSet("older-than") || c.NArg() > 0 {
				return errors.New("say which runs to remove with --keep N, --older-than AGE, or both")
			}
			age, err := store.ParseAge(c.String("older-than"))
			if err != nil {
				return err
			}
			pruned, err := storeOf(c).Prune(c.Context, c.Int("keep"), time.Now().Add(-age), c.Bool("dry-run"))
			if err != nil {
				return err
			}
			if c.Bool("json") {
				return printDone(c, map[string]any{"removed": pruned.Removed, "inUse": pruned.InUse, "dryRun": c.Bool("dry-run")})
			}
			verb := map[bool]string{false: "Removed", true: "Would remove"}[c.Bool("dry-run")]
			for _, id := range pruned.Removed {
				_, _ = fmt.Fprintln(c.App.Writer, id)
			}
			for _, id := range pruned.InUse {
				_, _ = fmt.Fprintf(c.App.ErrWriter, "pagereel: kept %s, which is being recorded or read\n", id)
			}
			_, err = fmt.Fprintf(c.App.Writer, "%s %s.\n", verb, words.Count(len(pruned.Removed), "run"))
			return err
		},
	}
}
