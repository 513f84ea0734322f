package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/cli/cliargs"
	"github.com/pagereel/pagereel/internal/cli/config"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/jobs/sqlchecks"
	"github.com/pagereel/pagereel/internal/store"
)

// The flags that several commands share.

// only returns the flags that have one of the names.
func only(flags []cli.Flag, names ...string) []cli.Flag {
	return slices.DeleteFunc(flags, func(flag cli.Flag) bool { return !slices.Contains(names, flag.Names()[0]) })
}

// except returns the flags that have none of the names.
func except(flags []cli.Flag, names ...string) []cli.Flag {
	return slices.DeleteFunc(flags, func(flag cli.Flag) bool { return slices.Contains(names, flag.Names()[0]) })
}

func storeFlag() cli.Flag {
	return &cli.StringFlag{Name: "store", Value: store.DefaultDir, Usage: "keep runs in `DIR`", TakesFile: true}
}

func storeOf(c *cli.Context) store.Store { return store.Store{Dir: c.String("store")} }

func jsonFlag() cli.Flag {
	return &cli.BoolFlag{Name: "json", Usage: "print one JSON document", DisableDefaultText: true}
}

func jobsFlag() cli.Flag {
	return &cli.IntFlag{Name: "jobs", Usage: "work on `N` pages at once", DefaultText: "one for each processor; a scan records half as many again", Action: atLeast("jobs", 1)}
}

func failOnFlag() cli.Flag {
	return &cli.StringFlag{Name: "fail-on", Value: "low", Usage: "fail on findings of at least this `SEVERITY`: high, medium, low or never"}
}

func tagFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "tag", Usage: "label the run with `NAME=VALUE`, such as commit=3f2a9c1"}
}

func atLeast(name string, least int) func(*cli.Context, int) error {
	return func(_ *cli.Context, value int) error {
		if value < least {
			return fmt.Errorf("--%s must be at least %d", name, least)
		}
		return nil
	}
}

func judgingFlags() []cli.Flag {
	const category = "Checks:"
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "checks", Category: category, Usage: "run only these `KINDS`, separated by commas; \"all\" adds the opt-in ones"},
		&cli.StringSliceFlag{Name: "set", Category: category, Usage: "change a threshold, as `KIND.SETTING=VALUE`"},
		&cli.StringSliceFlag{Name: "ignore", Category: category, Usage: "report nothing under this selector, host or path `PREFIX`"},
		&cli.StringFlag{Name: "sql-checks", Category: category, TakesFile: true, Usage: "also run each .sql file in `DIR` as a check"},
		&cli.StringFlag{Name: "expectations", Category: category, TakesFile: true, Usage: "report what breaks the expectations in `FILE`, which learn writes"},
	}
}

func judgingOf(c *cli.Context) (pipeline.Judging, error) {
	settings, err := cliargs.Settings(c.StringSlice("set"))
	judging := pipeline.Judging{
		Checks: cliargs.List(c.StringSlice("checks")),
		Config: analyze.Config{Settings: settings, Ignore: c.StringSlice("ignore")},
		Jobs:   c.Int("jobs"),
	}
	if err != nil {
		return judging, err
	}
	if config.Gave(c, "checks") {
		judging.Usual.Checks = judging.Checks
	}
	if config.Gave(c, "set") {
		judging.Usual.Settings = maps.Clone(settings)
	}
	if config.Gave(c, "ignore") {
		judging.Usual.Ignore = judging.Config.Ignore
	}
	if dir := c.String("sql-checks"); dir != "" {
		set, err := sqlchecks.Load(c.Context, dir)
		if err != nil {
			return judging, err
		}
		if len(judging.Checks) > 0 && !slices.Contains(judging.Checks, "all") {
			set.Keep(judging.Checks)
		}
		judging = judging.With(set.Checks()...)
		judging.Prepare = set.Prepare
	}
	return judging.Expecting(c.String("expectations"))
}

func judgeOf(c *cli.Context) (*pipeline.Judge, error) {
	judging, err := judgingOf(c)
	if err != nil {
		return nil, err
	}
	return pipeline.NewJudge(judging)
}
