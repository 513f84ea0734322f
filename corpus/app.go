package corpus

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	prelude = "prelude"
	// appStartLimit includes the download.
	appStartLimit = 10 * time.Minute
	// appStopLimit is how long an app has to end before it is killed.
	appStopLimit = 20 * time.Second
)

func appNames() (names []string) {
	entries, _ := fs.ReadDir(embedded, "apps")
	for _, entry := range entries {
		if name := strings.TrimSuffix(entry.Name(), ".sh"); name != prelude {
			names = append(names, name)
		}
	}
	return names
}

func appScript(name string) string {
	text, _ := embedded.ReadFile("apps/" + name + ".sh")
	return string(text)
}

// startApp runs a live app's script on fresh data, and returns once the app is seeded.
func startApp(ctx context.Context, source Source, options Options) (*Site, error) {
	cache, cacheErr := options.cache()
	port, err := freePort()
	if err = errors.Join(cacheErr, err); err != nil {
		return nil, err
	}
	prefix := filepath.Join(cache, "apps", source.App)
	if _, err := exec.LookPath("micromamba"); err != nil && !exists(prefix) {
		return nil, errors.New("installing it needs micromamba, which is not on PATH; name the other sources with --source")
	}
	data, err := os.MkdirTemp("", "pagereel-"+source.App+"-")
	if err != nil {
		return nil, err
	}
	_, _ = fmt.Fprintln(cmp.Or(options.Log, io.Discard), "starting", source.App)
	stop, err := runUntilStopped(ctx, data, "bash", "-c", appScript(prelude)+appScript(source.App), source.App, port, prefix)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(data))
	}
	return &Site{Source: source, URL: "http://127.0.0.1:" + port, Data: data, stop: func() error {
		stop()
		return os.RemoveAll(data)
	}}, nil
}

// runUntilStopped starts a command in dir, and waits for it to print the line READY.
func runUntilStopped(ctx context.Context, dir string, args ...string) (stop func(), _ error) {
	ctx, cancel := context.WithCancel(ctx)
	output, printed := io.Pipe()
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Dir, command.Stdout, command.Stderr, command.WaitDelay = dir, printed, printed, appStopLimit
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		printed.CloseWithError(cmp.Or(command.Run(), io.EOF))
	}()
	stop = func() {
		cancel()
		<-ended
	}
	defer time.AfterFunc(appStartLimit, cancel).Stop()
	const linesShown = 10
	var last []string
	lines := bufio.NewScanner(output)
	for lines.Scan() {
		if lines.Text() == "READY" {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return stop, nil
		}
		last = append(last[max(0, len(last)-linesShown+1):], lines.Text())
	}
	_ = output.Close()
	stop()
	return nil, errors.Join(errors.New("the app did not start"), lines.Err(), errors.New(strings.Join(last, "\n")))
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, errors.Join(err, listener.Close())
}
