package main

import (
	"github.com/pagereel/pagereel/internal/pipeline"
	"github.com/urfave/cli/v2"
)

func comparisonFlags() []cli.Flag { return nil }

func compare(*cli.Context, pipeline.Judging, []pipeline.Selection) (bool, error) { return false, nil }
