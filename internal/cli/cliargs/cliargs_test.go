package cliargs

import (
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
)

func TestFlagsStandAnywhere(t *testing.T) {
	commands := []*cli.Command{{Name: "scan", Flags: []cli.Flag{&cli.StringFlag{Name: "store"}, &cli.BoolFlag{Name: "json"}}}}
	for line, want := range map[string]string{
		"p scan a --store s b --json": "p scan --store s --json -- a b",
		"p --store s scan a":          "p scan --store s -- a",
		"p scan --store=s -- --json":  "p scan --store=s -- --json",
		"p scan a --store -x":         "p scan --store -x -- a",
		"p --version":                 "p --version",
		"p scan a --stor s":           `unknown flag --stor`,
		"p scan a --store":            "--store needs a value",
		"p scna":                      `unknown command "scna"`,
	} {
		args, err := Reorder(commands, strings.Fields(line))
		if got := strings.Join(args, " "); err == nil && got != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %q, %v; want %s", line, got, err, want)
		}
	}
}

func TestBadValuesAreRefused(t *testing.T) {
	for _, value := range []string{"a.b", "a.b=", "a.b=4,5", "a.b=NaN", "=1"} {
		if _, err := Settings([]string{value}); err == nil {
			t.Errorf("--set %s was accepted", value)
		}
	}
	if _, err := Headers([]string{"Bearer s3cret"}); err == nil || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("got %v, want an error without the value", err)
	}
}
