package main

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/bench"
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/cli/cliargs"
	"github.com/pagereel/pagereel/internal/cli/config"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/recording/targets"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/labels"
	"github.com/pagereel/pagereel/queries"
)

// recording is the category of the flags that --replay has no use for.
const recording = "Recording:"

func benchCommand() *cli.Command {
	return &cli.Command{
		Name: "bench", Usage: "measure recall, false reports and cost on a corpus, and apply the gates", ArgsUsage: "[RUN...]",
		Description: `It exits 0 only when every gate passes. The whole built-in bench installs some twenty sites and apps, and takes about 45 minutes on two processors.

   pagereel bench
   pagereel bench --part reported
   pagereel bench --corpus sites.json --labels labels.csv --gates gates.toml
   pagereel bench --replay --set text-invisible.ratio=2`,
		Flags: slices.Concat([]cli.Flag{
			storesFlag(), labelsFlag(), gatesFlag(), jobsFlag(), jsonFlag(),
			&cli.BoolFlag{Name: "replay", DisableDefaultText: true, Usage: "compute everything again from the latest bench run, or the runs named, with no browser"},
			&cli.StringFlag{Name: "out", Aliases: []string{"o"}, Value: "RESULTS.md", TakesFile: true, Usage: "write the results to `FILE`, with their JSON and charts beside it"},
			&cli.BoolFlag{Name: "print-gates", DisableDefaultText: true, Usage: "print the default gates file"},
			&cli.StringSliceFlag{Name: "source", Usage: "take only the sources with these `NAMES`"},
			&cli.StringFlag{Name: "corpus", Category: recording, TakesFile: true, DefaultText: "the built-in corpus", Usage: "measure the sources in `FILE`"},
			&cli.StringFlag{Name: "pairs", Category: recording, TakesFile: true, DefaultText: "the built-in pairs", Usage: "measure the reported bugs in `FOLDER`"},
			&cli.StringSliceFlag{Name: "part", Category: recording, Usage: "record only these `PARTS`: reported, cases, pages, throttled, faults, fixes, expectations, widths, changes, walks"},
			&cli.StringSliceFlag{Name: "kind", Category: recording, Usage: "take only the faults and cases of these `KINDS`, or walk"},
			&cli.IntFlag{Name: "faults", Category: recording, Value: 20, Action: atLeast("faults", 1), Usage: "plant until `N` faults of each kind have taken"},
			&cli.IntFlag{Name: "changes", Category: recording, Value: 300, Action: atLeast("changes", 1), Usage: "change `N` declarations, one at a time"},
			&cli.IntFlag{Name: "walk-actions", Category: recording, Value: 60, Action: atLeast("walk-actions", 1), Usage: "stop each app's walk after `N` actions"},
			&cli.Uint64Flag{Name: "seed", Category: recording, Value: 1, Usage: "choose pages and elements by this `NUMBER`"},
			&cli.Float64Flag{Name: "cpu-throttle", Category: recording, Value: 4, Usage: "slow the processor by `FACTOR` in the throttled part"},
			&cli.BoolFlag{Name: "isolate", Category: recording, DisableDefaultText: true, Usage: "confine url sources to their origin, as served ones always are"},
			&cli.StringFlag{Name: "shard", Category: recording, Usage: "record only part `I/N` of the bench"},
			tagFlag(),
		}, judgingFlags(), fleetFlags()),
		Action: runBench,
	}
}

func runBench(c *cli.Context) error {
	if c.Bool("print-gates") {
		_, err := io.WriteString(c.App.Writer, queries.DefaultGates())
		return err
	}
	review, err := reviewOf(c)
	if err != nil {
		return err
	}
	if !c.Bool("replay") {
		dir, err := recordBench(c)
		if err != nil {
			return err
		}
		review.Runs = []string{dir}
	} else if err := refuseRecordingFlags(c); err != nil {
		return err
	} else {
		review.Sources = cliargs.List(c.StringSlice("source"))
	}
	results, err := bench.Report(c.Context, review)
	if err != nil {
		return err
	}
	if err := results.Write(c.String("out")); err != nil {
		return err
	}
	_, _ = fmt.Fprintln(c.App.ErrWriter, "wrote", c.String("out"))
	warnEach(c, "warning", results.Warnings)
	if c.Bool("json") {
		err = console.JSON(c.App.Writer, results)
	} else {
		err = results.Print(c.App.Writer)
	}
	if err == nil && !results.OK {
		err = exit(result.Findings)
	}
	return err
}

func refuseRecordingFlags(c *cli.Context) error {
	if c.String("nats") != "" {
		return errors.New("--nats is for recording; bench --replay times the checks on this machine")
	}
	for _, flag := range c.Command.Flags {
		name := flag.Names()[0]
		if categorized, ok := flag.(cli.CategorizableFlag); ok && categorized.GetCategory() == recording && c.IsSet(name) && !config.Gave(c, name) {
			return fmt.Errorf("--%s is for recording; narrow a replay with --source or --checks, or name its runs", name)
		}
	}
	return nil
}

func recordBench(c *cli.Context) (dir string, err error) {
	plan, err := planOf(c)
	if err != nil {
		return "", err
	}
	batch := pipeline.Batch{Jobs: c.Int("jobs")}
	release, err := useFleet(c, &batch)
	if err != nil {
		return "", err
	}
	defer release()
	ctx := c.Context
	if batch.Remote != nil {
		ctx = pipeline.WithRemote(ctx, pipeline.Remote{Record: batch.Remote, InFlight: batch.Jobs})
	}
	return bench.Record(ctx, plan)
}

// localJobs is the width of the work on this machine. With --nats, --jobs counts the jobs in flight, and may be far more.
func localJobs(c *cli.Context) int {
	if c.String("nats") != "" {
		return min(c.Int("jobs"), runtime.NumCPU())
	}
	return c.Int("jobs")
}

// reviewOf also tries the settings and labels, so that a mistake in them costs no recording.
func reviewOf(c *cli.Context) (bench.Review, error) {
	judging, err := judgingOf(c)
	if err != nil {
		return bench.Review{}, err
	}
	review := bench.Review{Stores: c.StringSlice("store"), Runs: c.Args().Slice(), Config: judging.Config, Labels: labelPathsOf(c), Jobs: localJobs(c), Earlier: c.String("out")}
	var errs [3]error
	if _, errs[0] = pipeline.NewJudge(judging); errs[0] == nil && len(judging.Checks)+len(judging.Extra) > 0 {
		if judging.Custom == nil {
			review.Checks, errs[0] = checks.Select(judging.Checks...)
		}
		review.Checks = append(review.Checks, judging.Extra...)
	}
	review.Gates, errs[1] = gatesOf(c)
	_, errs[2] = labels.Load(review.Labels...)
	return review, errors.Join(errs[:]...)
}

func planOf(c *cli.Context) (bench.Plan, error) {
	plan := bench.Plan{
		Store: c.StringSlice("store")[0], Sources: cliargs.List(c.StringSlice("source")), Parts: cliargs.List(c.StringSlice("part")),
		Kinds: cliargs.List(c.StringSlice("kind")), Seed: c.Uint64("seed"), Faults: c.Int("faults"), CPUThrottle: c.Float64("cpu-throttle"),
		Changes: c.Int("changes"), WalkActions: c.Int("walk-actions"), Isolate: c.Bool("isolate"), Jobs: localJobs(c), Log: c.App.ErrWriter,
		Pairs: c.String("pairs"), Secret: secretsFor(c, "corpus", c.String("corpus")),
	}
	var errs [5]error
	var shard targets.Shard
	shard, errs[0] = targets.ParseShard(c.String("shard"))
	plan.Shard, plan.Shards = shard.Index, shard.Of
	plan.Tags, errs[1] = cliargs.Pairs("tag", c.StringSlice("tag"))
	if path := c.String("corpus"); path != "" {
		plan.Corpus, errs[2] = corpus.Load(path)
	}
	if c.NArg() > 0 || len(c.StringSlice("store")) > 1 {
		errs[3] = errors.New("runs and several stores are for --replay; to measure your own pages, list them in a file for --corpus")
	}
	if plan.CPUThrottle < 1 {
		errs[4] = errors.New("--cpu-throttle must be at least 1")
	}
	return plan, errors.Join(errs[:]...)
}
