package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/jobs/evidence"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
)

func inspectCommand() *cli.Command {
	return &cli.Command{
		Name: "inspect", Usage: "show the evidence for a finding or an element, and what each check made of it", ArgsUsage: "[ID]",
		Description: `It needs no browser. With --selector it answers "why was this not reported?".

   pagereel inspect 3f2a9c81d0e4
   pagereel inspect --selector '#total' --page /cart --profile phone-light`,
		Flags: slices.Concat([]cli.Flag{
			storeFlag(), jsonFlag(),
			&cli.StringFlag{Name: "selector", Usage: "show the elements that match `SELECTOR`, in place of a finding's"},
			&cli.StringFlag{Name: "run", Value: "latest", Usage: "look for them in `RUN`: an id, a tag, or the folder of a run or capture"},
			&cli.StringFlag{Name: "page", Usage: "look only in pages whose address or key holds `TEXT`"},
			&cli.StringFlag{Name: "profile", Usage: "look only in `PROFILE`"},
			&cli.IntFlag{Name: "limit", Value: 3, Action: atLeast("limit", 1), Usage: "show at most `N` elements"},
		}, judgingFlags()),
		Action: runInspect,
	}
}

func runInspect(c *cli.Context) error {
	if c.NArg() > 1 || (c.NArg() == 1) == (c.String("selector") != "") {
		return errors.New("inspect takes one finding's id, or else --selector")
	}
	judge, err := judgeOf(c)
	if err != nil {
		return err
	}
	inspector := evidence.Inspector{Store: storeOf(c), Analyzer: judge.Analyzer(), Ignore: c.StringSlice("ignore")}
	if c.NArg() == 0 {
		return inspectMatches(c, inspector)
	}
	finding, element, err := inspector.Finding(c.Args().First())
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return printDone(c, map[string]any{"finding": finding, "elements": []evidence.Element{element}})
	}
	_, _ = fmt.Fprintf(c.App.Writer, "%s %s: %s\n\n", finding.Severity, finding.Kind, safetext.Terminal(finding.Message))
	return element.Print(c.App.Writer)
}

func inspectMatches(c *cli.Context, inspector evidence.Inspector) error {
	selections, err := pipeline.Select(storeOf(c), []string{c.String("run")})
	if err != nil {
		return err
	}
	dirs := slices.DeleteFunc(selections[0].Dirs, func(dir string) bool {
		reader, err := format.Open(dir)
		return err == nil && (!strings.Contains(reader.Manifest.URL+" "+reader.Manifest.Target, c.String("page")) ||
			(c.IsSet("profile") && !strings.EqualFold(reader.Manifest.Profile.Name, c.String("profile"))))
	})
	if len(dirs) == 0 {
		return errors.New("no capture of the run fits --page and --profile; `pagereel query 'select page, profile from captures'` lists them")
	}
	elements, total, err := inspector.Matches(dirs, c.String("selector"), c.Int("limit"))
	if err != nil {
		return err
	}
	if total == 0 {
		return fmt.Errorf("no element matches %q in %s", c.String("selector"), words.Count(len(dirs), "page view"))
	}
	if c.Bool("json") {
		return printDone(c, map[string]any{"elements": elements, "matches": total})
	}
	for _, element := range elements {
		err = errors.Join(err, element.Print(c.App.Writer))
	}
	if total > len(elements) {
		_, _ = fmt.Fprintf(c.App.Writer, "%d of %d matches; narrow them with --page or --profile, or raise --limit.\n", len(elements), total)
	}
	return err
}
