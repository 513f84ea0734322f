package config

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
)

// run returns the flags as a command saw them, or its error.
func run(t *testing.T, file, args string) (saw string) {
	t.Helper()
	t.Chdir(t.TempDir())
	if file != "" {
		if err := os.WriteFile(DefaultFile, []byte(file), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var commands []*cli.Command
	for _, name := range []string{"scan", "walk", "bench", "checks"} {
		commands = append(commands, &cli.Command{
			Name: name,
			Flags: []cli.Flag{
				&cli.IntFlag{Name: "jobs", Value: 1}, &cli.BoolFlag{Name: "isolate"}, &cli.StringFlag{Name: "pre"}, &cli.StringSliceFlag{Name: "checks"},
				&cli.StringSliceFlag{Name: "set"}, &cli.StringSliceFlag{Name: "profile", Value: cli.NewStringSlice("default")},
			},
			Action: func(c *cli.Context) error {
				saw = fmt.Sprint(c.Int("jobs"), c.Bool("isolate"), c.StringSlice("profile"), c.StringSlice("set"), c.StringSlice("checks"))
				return nil
			},
		})
	}
	Attach(commands, map[string][]string{"bench": {AllKeys}, "walk": {"checks"}})
	if err := (&cli.App{Commands: commands}).Run(strings.Fields("pagereel " + args)); err != nil {
		return err.Error()
	}
	return saw
}

func TestPrecedence(t *testing.T) {
	const file = "\ufeff# ours\r\njobs = 2\r\nisolate = true\r\nprofile = ['a', 'b']\r\nchecks = 'k'\r\n" +
		"[set]\r\ntext-invisible.ratio = 2.5\r\n[walk]\r\njobs = 3\r\n[bench]\r\njobs = 4\r\n"
	for args, want := range map[string]string{
		"scan": "2 true [a b] [text-invisible.ratio=2.5] [k]",
		"walk": "3 true [a b] [text-invisible.ratio=2.5] []",
		"walk --jobs 9 --isolate=false --profile c --set x=1": "9 false [c] [x=1] []",
		"bench":                   "4 false [default] [] []",
		"scan --config none":      "1 false [default] [] []",
		"scan --config gone.toml": "open gone.toml: no such file or directory",
	} {
		if got := run(t, file, args); got != want {
			t.Errorf("%s:\n got %s\nwant %s", args, got, want)
		}
	}
	if got := run(t, "", "scan"); got != "1 false [default] [] []" {
		t.Errorf("with no file: %s", got)
	}
}

func TestErrorsNameTheKey(t *testing.T) {
	for file, want := range map[string]string{
		"profiles = []":       `pagereel.toml: unknown key "profiles"; did you mean "profile"?`,
		"[walk]\njob = 1":     `pagereel.toml: unknown key "job" in [walk]; did you mean "jobs"?`,
		"[scna]\njobs = 1":    `pagereel.toml: unknown table [scna]; did you mean "scan"?`,
		"jobs = 'many'":       `pagereel.toml: jobs cannot be "many": expected a whole number`,
		"jobs = [1, 2]":       "pagereel.toml: jobs takes one value, not a list or table",
		"\nprofile = phone\n": "pagereel.toml:2:11: not valid TOML",
	} {
		if got := run(t, file, "scan"); !strings.HasPrefix(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", file, got, want)
		}
	}
}

func TestACommandIsTakenOnlyFromANamedFile(t *testing.T) {
	if got := run(t, "pre = 'make seed'", "walk"); !strings.Contains(got, "pass --config pagereel.toml") {
		t.Errorf("unasked: %s", got)
	}
	if got := run(t, "pre = 'make seed'", "walk --config pagereel.toml"); got != "1 false [default] [] []" {
		t.Errorf("named: %s", got)
	}
}
