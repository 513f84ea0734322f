package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/cli/cliargs"
	"github.com/pagereel/pagereel/internal/cli/config"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/recording/defaults"
	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/recording/session"
	"github.com/pagereel/pagereel/internal/recording/steps"
	"github.com/pagereel/pagereel/internal/recording/targets"
	"github.com/pagereel/pagereel/internal/report/answer"
)

func pageFlags() []cli.Flag {
	const category = "Pages:"
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "urls", Category: category, TakesFile: true, Usage: "also record the targets in `FILE`, one a line"},
		&cli.StringSliceFlag{Name: "sitemap", Category: category, Usage: "also record the pages of the sitemap at `URL`, or in a file"},
		&cli.BoolFlag{Name: "crawl", Category: category, DisableDefaultText: true, Usage: "follow links within the target's origin"},
		&cli.IntFlag{Name: "max-pages", Category: category, Value: targets.DefaultMaxPages, Action: atLeast("max-pages", 1), Usage: "stop a crawl or sitemap at `N` pages"},
		&cli.IntFlag{Name: "crawl-depth", Category: category, DefaultText: "no limit", Action: atLeast("crawl-depth", 1), Usage: "follow at most `N` links from a target"},
		&cli.BoolFlag{Name: "ignore-robots", Category: category, DisableDefaultText: true, Usage: "let a crawl follow links that robots.txt forbids"},
		&cli.IntFlag{Name: "per-route", Category: category, DefaultText: "no limit", Action: atLeast("per-route", 1), Usage: "take `N` pages of each route, such as /orders/:id"},
		&cli.StringSliceFlag{Name: "include", Category: category, Usage: "take only found pages whose path fits `PATTERN`, such as '/docs/*'"},
		&cli.StringSliceFlag{Name: "exclude", Category: category, Usage: "leave out found pages whose path fits `PATTERN`"},
		&cli.StringFlag{Name: "root", Category: category, TakesFile: true, DefaultText: "the file's own folder", Usage: "serve HTML files from `DIR`"},
		&cli.StringFlag{Name: "storybook", Category: category, TakesFile: true, Usage: "record the stories of the Storybook at `URL`, or built into that folder"},
		&cli.StringSliceFlag{Name: "story", Category: category, Usage: "take only the stories whose id or title fits `PATTERN`, such as 'forms-*'; a leading ! leaves them out"},
		&cli.StringFlag{Name: "tab", Category: category, Usage: "with --cdp, record as it is the open tab whose address fits `PATTERN`"},
		&cli.StringFlag{Name: "shard", Category: category, Usage: "record only part `I/N` of the pages"},
		&cli.BoolFlag{Name: "resume", Category: category, DisableDefaultText: true, Usage: "finish the interrupted run of this same command"},
	}
}

func recordingFlags() []cli.Flag {
	const category = "Recording:"
	return []cli.Flag{
		&cli.StringSliceFlag{
			Name: "profile", Category: category, DefaultText: "desktop-light and phone-light, and their dark twins where the page has a dark design",
			Usage: "load in `PROFILE`: desktop-light, desktop-dark, phone-light, phone-dark or WIDTHxHEIGHT",
		},
		&cli.StringFlag{Name: "steps", Category: category, TakesFile: true, Usage: "run the steps in `FILE` first: a JSON array, or a Chrome DevTools Recorder export"},
		&cli.StringFlag{Name: "wait-for", Category: category, Usage: "wait until `SELECTOR` is rendered"},
		&cli.BoolFlag{Name: "isolate", Category: category, DisableDefaultText: true, Usage: "let the browser reach only the target's own origin"},
		&cli.StringSliceFlag{Name: "allow-origin", Category: category, Usage: "let --isolate reach `ORIGIN` too, such as http://localhost:8080"},
		&cli.StringSliceFlag{Name: "safe-requests", Category: category, Usage: "never hold the requests that fit `RULE`, since they only read, as 'POST /api/search'"},
		&cli.StringFlag{Name: "storage-state", Category: category, TakesFile: true, Usage: "start signed in, from the `FILE` that login saved"},
		&cli.StringSliceFlag{Name: "header", Category: category, Usage: "send `'Name: value'` to the target's origin"},
		&cli.StringSliceFlag{Name: "redact", Category: category, Usage: "mask the text and pixels of `SELECTOR`"},
		&cli.StringSliceFlag{Name: "secret-param", Category: category, Usage: "also scrub the query parameter `NAME`"},
		&cli.IntFlag{Name: "screens", Category: category, Value: defaults.Screens, Action: atLeast("screens", 1), Usage: "read the first `N` screens, and the last"},
		&cli.IntFlag{
			Name: "loads", Category: category, DefaultText: "twice where it draws random numbers and no other profile shows what they change", Action: atLeast("loads", 1),
			Usage: "load each page `N` times in its first profile, so that compare can tell what is unstable",
		},
		&cli.StringSliceFlag{Name: "styles", Category: category, Usage: "also record these computed `PROPERTIES`, or \"all\""},
		&cli.BoolFlag{Name: "real-time", Category: category, DisableDefaultText: true, Usage: "wait for the page's timers instead of skipping to them"},
		&cli.Float64Flag{Name: "cpu-throttle", Category: category, Value: 1, Usage: "slow the page's processor by `FACTOR`; implies --real-time"},
		&cli.DurationFlag{Name: "timeout", Category: category, Value: defaults.Timeout, Usage: "give up on a page after `TIME`"},
		&cli.DurationFlag{Name: "request-wait", Category: category, Value: defaults.RequestWait, Usage: "watch an unanswered request for `TIME`"},
		&cli.StringFlag{Name: "cdp", Category: category, Usage: "use the running browser with the DevTools address `URL`"},
	}
}

func batchFlags() []cli.Flag {
	return slices.Concat([]cli.Flag{storeFlag(), jobsFlag(), tagFlag(), jsonFlag(), answerFlag()}, pageFlags(), recordingFlags(), fleetFlags())
}

func captureOptionsOf(c *cli.Context) (capture.Options, error) {
	options := capture.Options{
		WaitFor: c.String("wait-for"), Screens: c.Int("screens"), Isolate: c.Bool("isolate"), AlsoReach: cliargs.List(c.StringSlice("allow-origin")),
		Styles: cliargs.List(c.StringSlice("styles")), Redact: c.StringSlice("redact"), SecretParams: cliargs.List(c.StringSlice("secret-param")),
		SafeRequests: c.StringSlice("safe-requests"), RealTime: c.Bool("real-time"), CPUThrottle: c.Float64("cpu-throttle"),
		Timeout: c.Duration("timeout"), RequestWait: cmp.Or(c.Duration("request-wait"), -1),
	}
	var errs [6]error
	_, errs[5] = safety.ParseSafeRequests(options.SafeRequests)
	options.Headers, errs[0] = cliargs.Headers(c.StringSlice("header"))
	options.Steps, errs[1] = stepsOf(c, c.String("steps"))
	if path := c.String("storage-state"); path != "" {
		options.StorageState, errs[2] = session.Load(path)
	}
	if options.CPUThrottle < 1 {
		errs[3] = errors.New("--cpu-throttle must be at least 1")
	}
	if options.Timeout < time.Second {
		errs[4] = errors.New("--timeout must be at least 1s")
	}
	return options, errors.Join(errs[:]...)
}

// stepsOf reads a steps file, if there is one. Only a file that the user has just named may read the environment:
// a checkout or an agent could have a secret typed into a page of its choosing.
func stepsOf(c *cli.Context, path string) ([]steps.Step, error) {
	if path == "" {
		return nil, nil
	}
	script, err := steps.Load(path)
	if err != nil || c.Bool(answer.Flag) {
		return script, err
	}
	script, err = steps.Expand(script, secretsFor(c, "steps", path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return script, nil
}

func batchOf(c *cli.Context) (pipeline.Batch, error) {
	batch := pipeline.Batch{
		Store: storeOf(c), Targets: c.Args().Slice(), Root: c.String("root"), Sitemaps: c.StringSlice("sitemap"),
		Storybook: c.String("storybook"), Stories: cliargs.List(c.StringSlice("story")), Tab: c.String("tab"),
		Scope: targets.Scope{
			Crawl: c.Bool("crawl"), MaxPages: c.Int("max-pages"), MaxDepth: c.Int("crawl-depth"), PerRoute: c.Int("per-route"),
			Include: c.StringSlice("include"), Exclude: c.StringSlice("exclude"), IgnoreRobots: c.Bool("ignore-robots"),
		},
		Profiles: cliargs.List(c.StringSlice("profile")), Loads: c.Int("loads"), Resume: c.Bool("resume"), CDP: c.String("cdp"), Jobs: c.Int("jobs"),
	}
	var errs [4]error
	var listed []string
	batch.Options, errs[0] = captureOptionsOf(c)
	batch.Tags, errs[1] = cliargs.Pairs("tag", c.StringSlice("tag"))
	batch.Shard, errs[2] = targets.ParseShard(c.String("shard"))
	listed, errs[3] = targets.ReadLists(c.StringSlice("urls"))
	batch.Targets = append(batch.Targets, listed...)
	return batch, errors.Join(errs[:]...)
}

// secretsFor reads the environment only for a file that the command line names, since a checkout's own files could send it anywhere.
func secretsFor(c *cli.Context, flag, path string) func(name string) (string, error) {
	return func(name string) (string, error) {
		if !c.IsSet(flag) || config.Gave(c, flag) {
			return "", fmt.Errorf("${%s} is read only when the command line itself has --%s %s", name, flag, path)
		}
		return steps.FromEnvironment(name)
	}
}
