package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// Self returns a Backend.Command that runs this program again, with extra flags.
// A tool call then behaves exactly as the command line does, configuration file
// included, and nothing that it prints can reach the protocol's stream.
func Self(extra ...string) func(context.Context, []string) ([]byte, error) {
	return func(ctx context.Context, args []string) ([]byte, error) {
		program, err := os.Executable()
		if err != nil {
			return nil, err
		}
		command := exec.CommandContext(ctx, program, slices.Concat(args[:1], extra, args[1:])...)
		// An interrupt lets it close its browser and keep the captures made so far.
		command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
		command.WaitDelay = 10 * time.Second
		var stderr bytes.Buffer
		command.Stderr = &stderr
		printed, err := command.Output()
		if json.Valid(printed) {
			return printed, nil
		}
		if lines := strings.Split(strings.TrimSpace(stderr.String()), "\n"); lines[0] != "" {
			return nil, fmt.Errorf("%s", strings.Join(lines[max(0, len(lines)-5):], "\n"))
		}
		return nil, fmt.Errorf("pagereel %s printed no result: %w", args[0], err)
	}
}
