package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/recording/targets"
	"github.com/pagereel/pagereel/internal/report/render"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

func walkCommands() []*cli.Command {
	return []*cli.Command{
		{
			Name: "walk", Usage: "try every control of a running app, and write the baseline", ArgsUsage: "TARGET",
			Description: `A target is a URL, an HTML file, or a folder with an index.html.

pagereel walk localhost:3000
pagereel walk localhost:3000 --fill-forms --field '#order-code=ORD-1042'
pagereel walk localhost:3000 --steps open-cart.json --only '#cart'
pagereel walk localhost:3000 --fail-requests 'POST /api/*' --out .uigraph/faults.json`,
			Flags: append(walkFlags(), graphFlag("out", "baseline", "write the graph to `FILE`"),
				&cli.BoolFlag{Name: "replace", DisableDefaultText: true, Usage: "write the graph even if the walk saw less than the one that it replaces"}),
			Action: runWalk,
		},
		{
			Name: "diff", Usage: "walk again and report what broke, or compare two walks", ArgsUsage: "TARGET | A B",
			Description: `Settings that are not given come from the baseline, except --pre and --allow-dangerous.
A and B are graph files, run ids or capture folders; comparing them needs no browser.

pagereel diff localhost:3000
pagereel diff .uigraph/graph.json latest`,
			Flags: append(walkFlags(), graphFlag("baseline", "out", "compare with the graph in `FILE`")), Action: runDiff,
		},
		{
			Name: "show", Usage: "print the graph of a walk", ArgsUsage: "[GRAPH or RUN]",
			Description: "pagereel show\npagereel show --format dot | dot -Tsvg > app.svg",
			Flags: []cli.Flag{
				storeFlag(), jsonFlag(), graphFlag("baseline", "out", "read the graph from `FILE`"),
				&cli.StringFlag{Name: "format", Value: "text", Usage: "print as `FORMAT`: text, dot, mermaid or json"},
			},
			Action: runShow,
		},
		loginCommand(),
	}
}

// walkJudgeOf reads the flags that judge a walk, before any work is done.
func walkJudgeOf(c *cli.Context) (*pipeline.Judge, outcome, error) {
	judge, err := judgeOf(c)
	failOn, failOnErr := result.ParseFailOn(c.String("fail-on"))
	return judge, outcome{failOn: failOn}, errors.Join(err, failOnErr)
}

func walkLive(c *cli.Context, judge *pipeline.Judge, job pipeline.WalkJob) (*result.Run, error) {
	if !c.Bool("quiet") {
		update, stop := console.Progress(c.App.ErrWriter, "walking")
		defer stop()
		job.Options.Progress = func(_, tried, waiting int) { update(tried, min(tried+waiting, job.Settings.MaxActions)) }
	}
	return judge.Walk(c.Context, job)
}

func runWalk(c *cli.Context) error {
	judge, o, err := walkJudgeOf(c)
	job, jobErr := walkJobOf(c, walk.Defaults())
	if err = errors.Join(err, jobErr); err != nil {
		return err
	}
	walked, err := walkLive(c, judge, job)
	if err != nil {
		return err
	}
	w := walked.Walks[0]
	if err := pipeline.SaveBaseline(w, c.String("out"), c.Bool("replace")); err != nil {
		return err
	}
	if w.NotSaved != "" {
		_, _ = fmt.Fprintln(c.App.ErrWriter, "pagereel:", w.NotSaved)
	}
	return o.conclude(c, walked)
}

func runDiff(c *cli.Context) error {
	judge, o, err := walkJudgeOf(c)
	if err != nil {
		return err
	}
	ref := c.String("baseline")
	if c.NArg() == 2 {
		ref = c.Args().First()
	}
	earlier, err := judge.OpenWalk(c.Context, storeOf(c), ref)
	if err != nil {
		return err
	}
	baseline := earlier.Walks[0].Graph
	var current *result.Run
	if c.NArg() == 2 {
		current, err = judge.OpenWalk(c.Context, storeOf(c), c.Args().Get(1))
	} else {
		current, err = walkAgain(c, judge, baseline)
	}
	if err != nil {
		return err
	}
	current.KeepRegressions(baseline)
	return o.conclude(c, current)
}

func walkAgain(c *cli.Context, judge *pipeline.Judge, baseline *graph.Graph) (*result.Run, error) {
	// What is no address is a file, a folder, or an error that the walk will name.
	address, _ := targets.URL(c.Args().First())
	job, err := walkJobOf(c, baseline.Inherit(address))
	if err != nil {
		return nil, err
	}
	for _, warning := range graph.ConfigWarnings(&baseline.Config, &job.Settings) {
		_, _ = fmt.Fprintln(c.App.ErrWriter, "pagereel: warning:", safetext.Terminal(warning))
	}
	return walkLive(c, judge, job)
}

func runShow(c *cli.Context) error {
	ref := c.String("baseline")
	if c.NArg() > 1 {
		return errors.New("show takes one graph file or run")
	} else if c.NArg() == 1 {
		ref = c.Args().First()
	}
	judge, err := pipeline.NewJudge(pipeline.Judging{})
	if err != nil {
		return err
	}
	walked, err := judge.OpenWalk(c.Context, storeOf(c), ref)
	if err != nil {
		return err
	}
	if c.Bool("json") || c.String("format") == "json" {
		return console.JSON(c.App.Writer, walked.Walks[0].Graph)
	}
	draw := map[string]func(*graph.Graph) string{"text": render.Graph, "dot": render.DOT, "mermaid": render.Mermaid}[c.String("format")]
	if draw == nil {
		return fmt.Errorf("--format is text, dot, mermaid or json, not %q", c.String("format"))
	}
	_, err = io.WriteString(c.App.Writer, draw(walked.Walks[0].Graph))
	return err
}
