// Command pagereel finds the web bugs that throw no error. This package is
// flags and wiring; the work is done in internal/jobs/pipeline.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/cli/cliargs"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/report"
	"github.com/pagereel/pagereel/internal/result"
)

func main() {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		// A second signal ends the process at once.
		signal.Stop(signals)
		cancel(errors.New("interrupted"))
	}()
	os.Exit(run(ctx, os.Args, os.Stdout, os.Stderr))
}

// exitCode is the error of a command that has already said all there is to say.
type exitCode result.Code

func (c exitCode) Error() string { return fmt.Sprintf("exit %d", int(c)) }

// exit turns a verdict's exit code into what an action returns.
func exit(code result.Code) error {
	if code.OK() {
		return nil
	}
	return exitCode(code)
}

func newApp(stdout, stderr io.Writer) *cli.App {
	app := &cli.App{
		Name:    "pagereel",
		Usage:   "find the web bugs that throw no error",
		Version: version.Number,
		Description: "Record a web app once, then judge the recording as often as you like.\n" +
			"Exit codes: 0 clean, 1 findings or regressions, 2 an error or something not measured.",
		Writer: stdout, ErrWriter: stderr,
		Commands: slices.Concat(
			[]*cli.Command{scanCommand(), compareCommand(), captureCommand(), replayCommand(), inspectCommand(), checksCommand()},
			walkCommands(), sqlCommands(), fixCommands(), storeCommands(), teamCommands(), fleetCommands(), []*cli.Command{joinCommand(), relayCommand(), demoCommand()},
		),
		// Selectors and headers hold commas.
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {},
	}
	// The default would print the whole help on stdout.
	quietly := func(_ *cli.Context, err error, _ bool) error { return err }
	app.OnUsageError = quietly
	for _, command := range app.Commands {
		command.OnUsageError, command.HideHelpCommand = quietly, true
	}
	extendApp(app)
	return app
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	app := newApp(stdout, stderr)
	ordered, err := cliargs.Reorder(app.Commands, args)
	if err == nil {
		err = app.RunContext(ctx, ordered)
	}
	if err == nil {
		return int(result.Clean)
	}
	if code, said := errors.AsType[exitCode](err); said {
		return int(code)
	}
	message := scrub.New(secretParams(args)...).Text(err.Error())
	for line := range strings.Lines(message) {
		_, _ = fmt.Fprintln(stderr, "pagereel:", safetext.Terminal(strings.TrimSuffix(line, "\n")))
	}
	if format, asked := report.Printed(func(flag string) bool { return slices.Contains(args, "--"+flag) }); asked {
		command := ""
		if len(ordered) > 1 {
			command = ordered[1]
		}
		_ = format.Write(stdout, result.Failure(command, message))
	}
	return int(result.NotMeasured)
}

// secretParams returns the values of --secret-param, from a command line that may not parse.
func secretParams(args []string) (names []string) {
	for i, arg := range args {
		if value, joined := strings.CutPrefix(arg, "--secret-param="); joined {
			names = append(names, value)
		} else if arg == "--secret-param" && i+1 < len(args) {
			names = append(names, args[i+1])
		}
	}
	return cliargs.List(names)
}
