package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/cli/cliargs"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/jobs/suite"
	"github.com/pagereel/pagereel/internal/recording/targets"
	"github.com/pagereel/pagereel/internal/result"
)

// relayCommand is what the Playwright package runs: one in each worker, and one at the end of the suite.
func relayCommand() *cli.Command {
	return &cli.Command{
		Name: "relay", Hidden: true, Usage: "record the pages that a test runner relays on stdio",
		Flags: slices.Concat([]cli.Flag{
			storeFlag(), tagFlag(),
			&cli.Int64Flag{Name: "started-at", Required: true, Usage: "when the runner started, in `MS` since 1970"},
			&cli.IntFlag{Name: "runner", Required: true, Usage: "the runner's process `ID`"},
			&cli.StringFlag{Name: "part", Usage: "the runner's shard, as `I/N`"},
			&cli.BoolFlag{Name: "finish", Usage: "mark the run complete"},
			&cli.BoolFlag{Name: "failed", Usage: "with --finish, note that some tests failed"},
		}, only(outcomeFlags(), "fail-on", "waivers", "baseline"), only(recordingFlags(), "redact", "secret-param", "styles"), judgingFlags()),
		Action: runRelay,
	}
}

func runRelay(c *cli.Context) error {
	tags, tagErr := cliargs.Pairs("tag", c.StringSlice("tag"))
	_, shardErr := targets.ParseShard(c.String("part"))
	if err := errors.Join(tagErr, shardErr); err != nil {
		return err
	}
	s := &suite.Suite{
		Store: storeOf(c), StartedAt: time.UnixMilli(c.Int64("started-at")), Runner: c.Int("runner"), Shard: c.String("part"), Tags: tags,
		Options: capture.Options{Styles: cliargs.List(c.StringSlice("styles")), Redact: c.StringSlice("redact"), SecretParams: cliargs.List(c.StringSlice("secret-param"))},
		Judge:   func(dirs []string) (*result.Run, error) { return gated(c, dirs) },
	}
	if !c.Bool("finish") {
		return s.Serve(c.Context, c.App.Reader, c.App.Writer)
	}
	said, err := s.Finish(c.Context, c.Bool("failed"))
	if said != "" && err == nil {
		_, _ = fmt.Fprintln(c.App.ErrWriter, "pagereel:", said)
	}
	return err
}

// gated judges some captures as replay would, and stores nothing.
func gated(c *cli.Context, dirs []string) (*result.Run, error) {
	judge, judgeErr := judgeOf(c)
	o, outcomeErr := outcomeOf(c)
	if err := errors.Join(judgeErr, outcomeErr); err != nil {
		return nil, err
	}
	judged, err := judge.Replay(c.Context, []pipeline.Selection{{Dirs: dirs}}, false)
	if err != nil {
		return nil, err
	}
	run := judged.Run()
	return run, o.apply(c, run)
}

func joinCommand() *cli.Command {
	return &cli.Command{
		Name: "join", Usage: "make one run of the shards of a Playwright suite",
		Description: `Shards that ran in one folder, at once or in order, join by themselves. For those of other machines, copy their runs together first:

   cp -R shard-*/runs .pagereel/ && pagereel join`,
		Flags: []cli.Flag{storeFlag()},
		Action: func(c *cli.Context) error {
			joined, err := storeOf(c).JoinShards(c.Context, true)
			for _, run := range joined {
				_, _ = fmt.Fprintf(c.App.Writer, "The run %s now has all %s.\n", run.ID, words.Count(run.Recorded, "checkpoint"))
			}
			if len(joined) > 0 {
				return err
			}
			for _, parts := range storeOf(c).Shards() {
				var missing []string
				for i, part := range parts {
					if part == nil {
						missing = append(missing, fmt.Sprint(i+1, "/", len(parts)))
					}
				}
				if len(missing) > 0 {
					err = errors.Join(err, fmt.Errorf("%s lacks a complete run of shard %s with the same tags as the others", storeOf(c).Dir, strings.Join(missing, ", ")))
				}
			}
			if err == nil {
				_, err = fmt.Fprintln(c.App.Writer, "The store has no shards to join.")
			}
			return err
		},
	}
}
