package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// cost is what one command took.
type cost struct {
	// cpuMS is the whole machine's, since a browser's processes are not all waited for.
	wallMS, cpuMS, peakMB float64
	stdout                []byte
}

// timed runs a command. Exit code 1 is findings, and no failure.
func timed(command *exec.Cmd) (cost, error) {
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	cpu, start := busyMS(), time.Now()
	err := command.Run()
	c := cost{wallMS: float64(time.Since(start).Microseconds()) / 1000, cpuMS: busyMS() - cpu, stdout: stdout.Bytes()}
	if exit, exited := errors.AsType[*exec.ExitError](err); err != nil && (!exited || exit.ExitCode() != 1 || len(c.stdout) == 0) {
		return c, fmt.Errorf("%s: %w\n%s%.2000s", filepath.Base(command.Path), err, &stderr, &stdout)
	}
	c.peakMB = peakMB(command.ProcessState)
	return c, nil
}

func busyMS() (ms float64) {
	const idle, waiting, stolen, tickMS = 3, 4, 7, 10
	text, _ := os.ReadFile("/proc/stat")
	line, _, _ := strings.Cut(strings.TrimPrefix(string(text), "cpu"), "\n")
	for i, field := range strings.Fields(line) {
		if ticks, _ := strconv.ParseFloat(field, 64); i != idle && i != waiting && i < stolen {
			ms += ticks * tickMS
		}
	}
	return ms
}

// pagereel runs the binary on one of the lab's stores.
func (l *lab) pagereel(store string, args ...string) (cost, error) {
	command := exec.Command(l.binary, append(args, "--store", filepath.Join(l.dir, store))...)
	command.Dir, command.Env = l.dir, append(os.Environ(), "PAGEREEL_BROWSER="+l.browser)
	if i := len(args) - 1; args[0] == "replay" && args[i] == "--jobs=1" {
		command.Env = append(command.Env, "GOMAXPROCS=1")
	}
	return timed(command)
}

// fastest runs something a few times and keeps the quickest, which had the least noise.
func fastest(run func() (cost, error)) (best cost, err error) {
	for i := range 3 {
		c, err := run()
		if err != nil {
			return c, err
		}
		if i == 0 || c.wallMS < best.wallMS {
			best = c
		}
	}
	return best, nil
}
