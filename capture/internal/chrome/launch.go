package chrome

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"
)

// link is the way to a browser. Its release ends a launched browser, and returns what that printed.
type link struct {
	transport chromedp.Transport
	release   func() (output string)
}

// launch starts a browser that speaks through pipes, so no port is opened and it exits when pagereel does.
func launch(path string, window bool) (link, error) {
	profile, err := newProfileDir()
	if err != nil {
		return link{}, err
	}
	ctx, kill := context.WithCancel(context.Background())
	output := &firstBytes{}
	cmd := exec.CommandContext(ctx, path, flags(profile.path, window)...)
	// The browser's other temporary files then go when its profile does.
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = append(os.Environ(), "TMPDIR="+profile.shortPath), output, output, time.Second
	transport, err := startPiped(cmd)
	release := func() string {
		kill()
		_ = cmd.Wait()
		profile.remove()
		return strings.TrimSpace(output.kept.String())
	}
	if err != nil {
		release()
	}
	return link{transport, release}, err
}

func startPiped(cmd *exec.Cmd) (chromedp.Transport, error) {
	commandsOut, commandsIn, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = commandsOut.Close() }()
	answersOut, answersIn, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, commandsIn.Close())
	}
	defer func() { _ = answersIn.Close() }()
	transport := chromedp.NewPipeConn(answersOut, commandsIn)
	prepareProcess(cmd, commandsOut, answersIn)
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, transport.Close())
	}
	return transport, nil
}

// firstBytes keeps the start of a browser's output, which is where it says why it cannot run.
type firstBytes struct{ kept bytes.Buffer }

func (f *firstBytes) Write(p []byte) (int, error) {
	const most = 2048
	f.kept.Write(p[:min(len(p), most-f.kept.Len())])
	return len(p), nil
}

// dial connects to a running browser, at its socket or at the address that lists it.
func dial(address string) (link, error) {
	ctx, cancel := context.WithTimeout(context.Background(), launchTimeout)
	defer cancel()
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return link{}, errors.New("write its address as http://HOST:PORT or ws://HOST:PORT/devtools/browser/ID")
	}
	// Chromium answers only to an IP address or localhost in the Host header.
	if u.Port() != "" && u.Hostname() != "localhost" && !strings.HasSuffix(u.Scheme, "s") {
		ips, err := net.DefaultResolver.LookupHost(ctx, u.Hostname())
		if err != nil {
			return link{}, err
		}
		u.Host = net.JoinHostPort(ips[0], u.Port())
	}
	socket := u.String()
	if !strings.Contains(u.Path, "/devtools/browser/") {
		if socket, err = listedSocket(ctx, *u); err != nil {
			return link{}, err
		}
	}
	transport, err := remote.DialContext(ctx, socket)
	return link{transport, func() string { return "" }}, err
}

func listedSocket(ctx context.Context, u url.URL) (string, error) {
	u.Scheme, u.Path = strings.Replace(u.Scheme, "ws", "http", 1), "/json/version"
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	var about struct {
		Socket string `json:"webSocketDebuggerUrl"`
	}
	if err := json.NewDecoder(response.Body).Decode(&about); err != nil || about.Socket == "" {
		return "", fmt.Errorf("%s names no DevTools socket (HTTP %d)", u.Redacted(), response.StatusCode)
	}
	return about.Socket, nil
}
