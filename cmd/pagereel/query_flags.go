package main

import (
	"errors"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/internal/jobs/labelling"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/queries"
)

// defaultLabels is where `label` records, and is read when it exists.
const defaultLabels = "pagereel-labels.csv"

func storesFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "store", Value: cli.NewStringSlice(store.DefaultDir), TakesFile: true, Usage: "read the runs in `DIR`; repeat it for several stores"}
}

func labelsFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "labels", TakesFile: true, DefaultText: defaultLabels + ", if present", Usage: "read verdicts from the label file or folder `PATH`"}
}

func gatesFlag() cli.Flag {
	return &cli.StringFlag{Name: "gates", TakesFile: true, DefaultText: "those that `bench --print-gates` shows", Usage: "read the gates from `FILE`"}
}

func labelPathsOf(c *cli.Context) []string {
	if _, err := os.Stat(defaultLabels); err == nil && !c.IsSet("labels") {
		return []string{defaultLabels}
	}
	return c.StringSlice("labels")
}

func gatesOf(c *cli.Context) ([]queries.Gate, error) {
	if c.String("gates") == "" {
		return nil, nil
	}
	return queries.LoadGates(c.String("gates"))
}

func queryOptionsOf(c *cli.Context) (queries.Options, error) {
	options := queries.Options{Stores: c.StringSlice("store")}
	var errs [2]error
	options.Labels, errs[0] = labelling.Load(options.Stores, labelPathsOf(c)...)
	options.Gates, errs[1] = gatesOf(c)
	return options, errors.Join(errs[:]...)
}
