package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/cli/cliargs"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/recording/profile"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

func graphFlag(name, alias, usage string) cli.Flag {
	return &cli.StringFlag{Name: name, Aliases: []string{alias}, Value: ".uigraph/graph.json", TakesFile: true, Usage: usage}
}

func walkFlags() []cli.Flag {
	const category = "Walking:"
	defaults := walk.Defaults()
	toggle := func(name, usage string) cli.Flag {
		return &cli.BoolFlag{Name: name, Category: category, DisableDefaultText: true, Usage: usage}
	}
	flags := []cli.Flag{
		storeFlag(), tagFlag(), jsonFlag(), answerFlag(), failOnFlag(),
		&cli.BoolFlag{Name: "quiet", DisableDefaultText: true, Usage: "show no progress"},
		&cli.IntFlag{Name: "max-states", Category: category, Value: defaults.MaxStates, Usage: "enter at most `N` states"},
		&cli.IntFlag{Name: "max-actions", Category: category, Value: defaults.MaxActions, Usage: "try at most `N` controls"},
		&cli.IntFlag{Name: "max-depth", Category: category, Value: defaults.MaxDepth, Usage: "go at most `N` states from the entry page"},
		&cli.IntFlag{Name: "settle", Category: category, Value: defaults.SettleMS, Usage: "watch for at least `MS` after each action"},
		&cli.StringFlag{Name: "min-coverage", Category: category, Usage: "fail unless this `SHARE` of the usable controls is walked, as 0.8 or 80%"},
		toggle("allow-writes", "send the writes that the walk causes, unless they destroy something"),
		toggle("no-allow-writes", "hold them all back (the default)"),
		toggle("allow-dangerous", "send every write, and also click delete, pay, sign out and the like; for disposable apps only"),
		toggle("no-allow-dangerous", "do not (the default)"),
		&cli.StringSliceFlag{Name: "dangerous", Category: category, Usage: "also leave alone controls whose name matches `REGEXP`"},
		toggle("fill-forms", "fill forms with test values and submit them; implies --allow-writes"),
		toggle("no-fill-forms", "do not (the default)"),
		toggle("fast-reentry", "return to a state without the whole path where arrival can be checked (the default)"),
		toggle("no-fast-reentry", "always reload and repeat the path"),
		&cli.StringSliceFlag{Name: "field", Category: category, Usage: "type this into matching fields, as `SELECTOR=VALUE`"},
		toggle("no-fields", "drop the baseline's fields"),
		&cli.StringSliceFlag{Name: "fail-requests", Category: category, Usage: "break the requests that fit `RULE`, as 'POST /api/*@503' or '/api/*@offline'"},
		toggle("no-fail-requests", "drop the baseline's broken requests"),
		&cli.StringFlag{Name: "expect-routes", Category: category, TakesFile: true, Usage: "fail unless every route in `FILE` is reached"},
		toggle("no-expect-routes", "drop the baseline's expected routes"),
		&cli.StringFlag{Name: "steps", Category: category, TakesFile: true, Usage: "start from where the steps in `FILE` lead"},
		toggle("no-steps", "drop the baseline's steps"),
		&cli.StringFlag{Name: "only", Category: category, Usage: "try only the controls that match `SELECTOR`, or lie in a match"},
		toggle("no-only", "drop the baseline's selector"),
		&cli.StringFlag{Name: "pre", Category: category, Usage: "run the shell `COMMAND` first, to reset the app"},
		&cli.StringFlag{Name: "profile", Category: "Recording:", Value: defaults.Profile, Usage: "walk in `PROFILE`: desktop-light, desktop-dark, phone-light, phone-dark or WIDTHxHEIGHT"},
	}
	shared := only(slices.Concat(pageFlags(), recordingFlags()),
		"isolate", "allow-origin", "safe-requests", "storage-state", "header", "redact", "secret-param", "real-time", "cdp", "root")
	return slices.Concat(flags, shared, judgingFlags())
}

// override replaces a setting with its flag's value, if the flag was given.
func override[T any](c *cli.Context, name string, setting *T, read func(string) T) {
	if c.IsSet(name) {
		*setting = read(name)
	}
	if c.Bool("no-" + name) {
		*setting = *new(T)
	}
}

// walkSettingsOf applies the flags to the defaults, or to what a diff inherits.
func walkSettingsOf(c *cli.Context, s walk.Settings) (walk.Settings, error) {
	for name, setting := range map[string]*int{"max-states": &s.MaxStates, "max-actions": &s.MaxActions, "max-depth": &s.MaxDepth, "settle": &s.SettleMS} {
		override(c, name, setting, c.Int)
	}
	s.AllowWrites = s.AllowWrites || c.Bool("fill-forms") || c.Bool("allow-dangerous")
	for name, setting := range map[string]*bool{
		"allow-writes": &s.AllowWrites, "allow-dangerous": &s.AllowDangerous, "fill-forms": &s.FillForms, "fast-reentry": &s.FastReentry, "isolate": &s.Isolate, "real-time": &s.RealTime,
	} {
		override(c, name, setting, c.Bool)
	}
	for name, setting := range map[string]*string{
		"pre": &s.Pre, "storage-state": &s.StorageState, "profile": &s.Profile, "expect-routes": &s.RoutesFile, "steps": &s.StepsFile, "only": &s.Only,
	} {
		override(c, name, setting, c.String)
	}
	override(c, "allow-origin", &s.AllowOrigins, func(name string) []string { return cliargs.List(c.StringSlice(name)) })
	override(c, "safe-requests", &s.SafeRequests, c.StringSlice)
	override(c, "fail-requests", &s.FailRequests, c.StringSlice)
	for _, pattern := range c.StringSlice("dangerous") {
		if !slices.Contains(s.Dangerous, pattern) {
			s.Dangerous = append(slices.Clip(s.Dangerous), pattern)
		}
	}
	var errs [5]error
	if s.AllowDangerous && !s.AllowWrites {
		errs[4] = errors.New("--allow-dangerous sends every write, so it cannot go with --no-allow-writes")
	}
	s.Fields, errs[0] = fieldsOf(c, s.Fields)
	_, errs[1] = profile.Parse(s.Profile)
	if c.IsSet("min-coverage") {
		s.MinCoverage, errs[2] = walk.ParseShare(c.String("min-coverage"))
	}
	if s.RoutesFile != "" {
		s.ExpectedRoutes, errs[3] = walk.ReadRoutes(s.RoutesFile)
	} else if c.Bool("no-expect-routes") {
		s.ExpectedRoutes = nil
	}
	return s, errors.Join(errors.Join(errs[:]...), s.Validate())
}

func fieldsOf(c *cli.Context, inherited []walk.Field) ([]walk.Field, error) {
	if c.Bool("no-fields") {
		return nil, nil
	}
	if c.Bool("no-fill-forms") {
		inherited = nil
	}
	var given []walk.Field
	for _, text := range c.StringSlice("field") {
		field, err := walk.ParseField(text)
		if err != nil {
			return nil, err
		}
		given = append(given, field)
	}
	return graph.InheritFields(inherited, given)
}

func walkJobOf(c *cli.Context, inherited walk.Settings) (pipeline.WalkJob, error) {
	if c.NArg() != 1 {
		return pipeline.WalkJob{}, fmt.Errorf("%s takes one URL, HTML file or folder, as in `pagereel %[1]s localhost:3000`", c.Command.Name)
	}
	job := pipeline.WalkJob{
		Target: c.Args().First(), Root: c.String("root"), Store: storeOf(c), CDP: c.String("cdp"), Log: c.App.ErrWriter,
		Options: capture.WalkOptions{Redact: c.StringSlice("redact"), SecretParams: cliargs.List(c.StringSlice("secret-param"))},
	}
	var errs [4]error
	job.Settings, errs[0] = walkSettingsOf(c, inherited)
	job.Options.Steps, errs[3] = stepsOf(c, job.Settings.StepsFile)
	job.Tags, errs[1] = cliargs.Pairs("tag", c.StringSlice("tag"))
	job.Options.Headers, errs[2] = cliargs.Headers(c.StringSlice("header"))
	return job, errors.Join(errs[:]...)
}
