package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/cli/cliargs"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/recording/targets"
)

func loginCommand() *cli.Command {
	return &cli.Command{
		Name: "login", Usage: "sign in, by hand or by steps, and save the session for --storage-state", ArgsUsage: "URL",
		Description: `pagereel login localhost:3000
pagereel login localhost:3000/login --steps sign-in.json
pagereel walk localhost:3000 --storage-state .uigraph/session.json`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "storage-state", Aliases: []string{"out"}, Value: ".uigraph/session.json", TakesFile: true, Usage: "save the session to `FILE`"},
			&cli.StringFlag{Name: "steps", TakesFile: true, Usage: "sign in with no window, by the steps in `FILE`, whose text may be ${ENV_NAME}"},
			&cli.BoolFlag{Name: "isolate", DisableDefaultText: true, Usage: "let the browser reach only the app's own origin"},
			&cli.StringSliceFlag{Name: "allow-origin", Usage: "let --isolate reach `ORIGIN` too, such as that of a sign-in service"},
		},
		Action: runLogin,
	}
}

func runLogin(c *cli.Context) error {
	if c.NArg() != 1 {
		return errors.New("login takes one URL, as in `pagereel login localhost:3000`")
	}
	job := pipeline.LoginJob{
		Path: c.String("storage-state"), Confirm: c.App.Reader, Prompt: c.App.ErrWriter,
		Options: capture.LoginOptions{Isolate: c.Bool("isolate"), AlsoReach: cliargs.List(c.StringSlice("allow-origin"))},
	}
	var errs [2]error
	job.URL, errs[0] = targets.URL(c.Args().First())
	job.Steps, errs[1] = stepsOf(c, c.String("steps"))
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	if c.IsSet("steps") && len(job.Steps) == 0 {
		return errors.New("--steps gives no step, so nothing would sign in")
	}
	state, err := pipeline.Login(c.Context, job)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.App.Writer, "Saved %d cookie(s), localStorage of %d origin(s) and sessionStorage of %d to %s.\nIt holds a live session: keep it out of git. Use it with --storage-state.\n",
		len(state.Cookies), len(state.Origins), len(state.SessionStorage), job.Path)
	return err
}
