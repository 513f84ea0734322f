package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/cli/cliargs"
	"github.com/pagereel/pagereel/internal/jobs/comparison"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/result/gate"
	"github.com/urfave/cli/v2"
)

func acceptCommand() *cli.Command {
	return &cli.Command{
		Name: "accept", Usage: "put a run's findings, or a comparison's changes, in the baseline, so that only new ones fail", ArgsUsage: "[RUN or CAPTURE...]",
		Description: `The default is the latest run, judged as when it was scanned. Commit the file.

   pagereel scan dist/
   pagereel accept
   pagereel scan dist/ --baseline pagereel-baseline.json

With --change or --changes it takes changes that compare stored in the run of AFTER, and leaves the findings as they are.

   pagereel compare commit=3f2a9c1 dist/
   pagereel accept --change 5d41402abc4b
   pagereel compare commit=3f2a9c1 dist/ --baseline pagereel-baseline.json`,
		Flags: slices.Concat([]cli.Flag{
			storeFlag(), jobsFlag(), jsonFlag(), waiversFlag(),
			&cli.StringFlag{Name: "baseline", Category: gateCategory, Value: gate.DefaultBaseline, TakesFile: true, Usage: "write the baseline to `FILE`"},
			&cli.BoolFlag{Name: "replace", Category: gateCategory, DisableDefaultText: true, Usage: "also drop the entries of pages and checks that the run did not judge; with --changes, the changes accepted earlier"},
			&cli.StringSliceFlag{Name: "change", Category: gateCategory, Usage: "accept the change with this `ID`"},
			&cli.BoolFlag{Name: "changes", Category: gateCategory, DisableDefaultText: true, Usage: "accept all the changes of the latest comparison"},
		}, judgingFlags()),
		Action: func(c *cli.Context) error {
			if c.IsSet("change") || c.Bool("changes") {
				return acceptChanges(c)
			}
			return acceptFindings(c)
		},
	}
}

func acceptFindings(c *cli.Context) error {
	policy, err := gate.Load("", c.String("waivers"))
	if err != nil {
		return err
	}
	run, _, err := storedRun(c)
	if err != nil {
		return err
	}
	policy.Apply(run, time.Now())
	done, err := gate.Accept(c.String("baseline"), run, c.Bool("replace"))
	if err != nil {
		return err
	}
	for _, text := range slices.Concat(run.Troubles(), run.Notices) {
		_, _ = fmt.Fprintln(c.App.ErrWriter, "pagereel:", safetext.Terminal(text))
	}
	return printAccepted(c, done, "finding", "pages and checks that this run did not judge")
}

func acceptChanges(c *cli.Context) error {
	ids := cliargs.List([]string{strings.ToLower(strings.Join(c.StringSlice("change"), ","))})
	switch {
	case c.IsSet("change") && c.Bool("changes"):
		return errors.New("give either --change ID or --changes")
	case c.IsSet("change") && len(ids) == 0:
		return errors.New("--change needs the id of a change")
	case c.IsSet("change") && c.Bool("replace"):
		return errors.New("--replace would drop every other accepted change; it goes with --changes, not with --change")
	}
	policy, err := gate.Load("", c.String("waivers"))
	if err != nil {
		return err
	}
	changes, err := comparison.Stored(storeOf(c), c.Args().Slice(), ids)
	if err != nil {
		return err
	}
	run := &result.Run{Comparison: &result.Comparison{Changes: changes}}
	if c.Bool("changes") {
		// Waived changes stay out, so that their waivers can expire.
		policy.Apply(run, time.Now())
	}
	done, err := gate.AcceptChanges(c.String("baseline"), run.OpenChanges(), c.Bool("replace"))
	if err != nil {
		return err
	}
	return printAccepted(c, done, "change", "before")
}

func printAccepted(c *cli.Context, done gate.Accepted, noun, keptFrom string) error {
	sentence := fmt.Sprintf("%s holds %s: %d added, %d removed, %d kept from %s",
		c.String("baseline"), words.Count(done.Total, noun), done.Added, done.Removed, done.Kept, keptFrom)
	if c.Bool("json") {
		return printDone(c, map[string]any{"verdict": sentence, "accepted": done})
	}
	_, err := fmt.Fprintln(c.App.Writer, sentence+".")
	return err
}
