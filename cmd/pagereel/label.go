package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/jobs/labelling"
	"github.com/pagereel/pagereel/labels"
	"github.com/pagereel/pagereel/queries"
)

func labelCommand() *cli.Command {
	return &cli.Command{
		Name: "label", Usage: "list unlabelled findings with their crops, and record verdicts", ArgsUsage: "[RUN...]",
		Description: `A verdict is real or false. It goes into the first label file, by default ` + defaultLabels + `.

   pagereel label
   pagereel label --real 3f2a9c --false 81d0e4,c07b11 --by "$USER"
   pagereel label --ask
   pagereel label --csv > to-label.csv`,
		Flags: []cli.Flag{
			storesFlag(), labelsFlag(), jsonFlag(),
			&cli.StringSliceFlag{Name: "real", Usage: "record that the findings with these `IDS` are true faults"},
			&cli.StringSliceFlag{Name: "false", Usage: "record that the findings with these `IDS` are false reports"},
			&cli.BoolFlag{Name: "ask", DisableDefaultText: true, Usage: "show each unlabelled finding and read a verdict"},
			&cli.StringFlag{Name: "by", Usage: "`WHO` judged; say so when it is a model"},
			&cli.StringFlag{Name: "note", Usage: "keep `TEXT` with the verdicts"},
			&cli.BoolFlag{Name: "csv", DisableDefaultText: true, Usage: "print a label file whose verdicts are to be filled in"},
		},
		Action: runLabel,
	}
}

func runLabel(c *cli.Context) error {
	paths := slices.Clone(c.StringSlice("labels"))
	if len(paths) == 0 {
		paths = []string{defaultLabels}
	}
	file := paths[0]
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		paths = paths[1:]
	}
	options := queries.Options{Stores: c.StringSlice("store"), Runs: c.Args().Slice()}
	if len(options.Runs) == 0 {
		options.Runs = []string{"latest"}
	}
	var err error
	if options.Labels, err = labelling.Load(options.Stores, paths...); err != nil {
		return err
	}
	sheet, err := labelling.Read(c.Context, options)
	if err != nil {
		return err
	}
	defer warnEach(c, "left out", sheet.Skipped)
	defer warnEach(c, "warning", sheet.Misspelt)

	template, recorded := labels.Label{By: c.String("by"), Note: c.String("note")}, 0
	switch {
	case c.IsSet("real") || c.IsSet("false"):
		recorded, err = sheet.Record(file, map[labels.Verdict][]string{labels.Real: c.StringSlice("real"), labels.False: c.StringSlice("false")}, template)
	case c.Bool("ask"):
		recorded, err = sheet.Ask(c.App.Reader, c.App.ErrWriter, file, template)
	case c.Bool("json"):
		items := sheet.Pictured()
		return printDone(c, map[string]any{"unlabelled": items, "labelled": len(sheet.Items) - len(items), "stale": sheet.Stale, "missed": sheet.Missed})
	case c.Bool("csv"):
		return sheet.Print(c.App.Writer, "csv")
	default:
		return sheet.Print(c.App.Writer, "text")
	}
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return printDone(c, map[string]any{"recorded": recorded, "file": file})
	}
	_, err = fmt.Fprintf(c.App.Writer, "Recorded %s in %s.\n", words.Count(recorded, "label"), file)
	return err
}
