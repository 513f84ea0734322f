//go:build stress

package stress

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/pagereel/pagereel/internal/jobs/fleet"
	"github.com/pagereel/pagereel/internal/testing/natstest"
)

// fleetScene runs pagereel processes against one NATS server.
type fleetScene struct {
	*natstest.Server
	t   *testing.T
	ctx context.Context
}

func newFleetScene(t *testing.T) *fleetScene {
	s := &fleetScene{Server: natstest.Start(t), t: t}
	// Creating the queue first shortens the wait for a dead worker.
	queue, err := fleet.Connect(t.Context(), fleet.Options{URL: s.URL, AckWait: 10 * time.Second})
	if err != nil {
		t.Fatal(err)
	}
	queue.Close()
	var cancel context.CancelFunc
	s.ctx, cancel = context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	return s
}

func (s *fleetScene) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(s.ctx, binary, args...)
	command.Stderr, command.WaitDelay = s.t.Output(), 30*time.Second
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	return command
}

func (s *fleetScene) worker(origins string) *os.Process {
	command := s.command("worker", "--nats", s.URL, "--jobs", "1", "--allow-origin", origins)
	if err := command.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = command.Wait() })
	return command.Process
}

type fleetVerdict struct {
	Findings []map[string]any
	Coverage struct {
		Captured    int
		NotMeasured []struct{ URL, Reason string }
	}
}

// verdict runs a command to its end. The exit code only repeats what the document says.
func (s *fleetScene) verdict(args ...string) (v fleetVerdict) {
	var output bytes.Buffer
	command := s.command(append(args, "--json")...)
	command.Stdout = &output
	runErr := command.Run()
	if err := json.Unmarshal(output.Bytes(), &v); err != nil {
		s.t.Errorf("%v: %v: %v", args, runErr, err)
	}
	return v
}

func (s *fleetScene) await(what string, signal <-chan struct{}) {
	select {
	case <-signal:
	case <-s.ctx.Done():
		s.t.Fatal("gave up waiting until " + what)
	}
}

func fleetPage(w http.ResponseWriter, body string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = fmt.Fprintf(w, `<!doctype html><title>Tea</title><h1>Teas of the week</h1><p>Every tea is packed on the day that you order it.</p>%s`, body)
}

func TestFleetOutlastsAKilledWorkerAndARestartedServer(t *testing.T) {
	t.Parallel()
	s := newFleetScene(t)
	// The first and the third page that are asked for hang until their moment has passed.
	var asked atomic.Int32
	first, killed, third, restarted := make(chan struct{}), make(chan struct{}), make(chan struct{}), make(chan struct{})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/tea/") {
			http.NotFound(w, r)
			return
		}
		reached, passed := first, killed
		switch asked.Add(1) {
		case 3:
			reached, passed = third, restarted
			fallthrough
		case 1:
			close(reached)
			select {
			case <-passed:
			case <-s.ctx.Done():
			}
		}
		fleetPage(w, `<p style="color:#fefefe">Collect it from the shop before six.</p><img src="/gone.png" width="200" height="120" alt="A pot">`)
	}))
	t.Cleanup(site.Close)
	const pages = 5
	scan := []string{"scan", "--isolate", "--profile", "desktop-light", "--timeout", "4m"}
	for i := range pages {
		scan = append(scan, fmt.Sprintf("%s/tea/%d", site.URL, i))
	}

	store := t.TempDir()
	var remote fleetVerdict
	var submitting sync.WaitGroup
	t.Cleanup(submitting.Wait)
	submitting.Go(func() { remote = s.verdict(slices.Concat(scan, []string{"--nats", s.URL, "--store", store})...) })
	doomed := s.worker(site.URL)
	s.await("the first worker is in mid-page", first)
	s.worker(site.URL)
	s.worker(site.URL)
	if err := doomed.Kill(); err != nil {
		t.Fatal(err)
	}
	close(killed)
	s.await("a third page is being recorded", third)
	s.Restart(func() { close(restarted) })
	submitting.Wait()

	stored, _ := filepath.Glob(filepath.Join(store, "runs", "*", "captures", "*"))
	if len(stored) != pages || remote.Coverage.Captured != pages || len(remote.Coverage.NotMeasured) > 0 {
		t.Fatalf("%d pages gave the folders %v and the coverage %+v", pages, stored, remote.Coverage)
	}
	t.Logf("%d pages took %d loads", pages, asked.Load())
	if diff := cmp.Diff(remote, s.verdict("replay", "--nats", s.URL, "--store", store)); diff != "" {
		t.Errorf("(-judged here +judged by the workers):\n%s", diff)
	}
	local := s.verdict(slices.Concat(scan, []string{"--jobs", "1", "--store", t.TempDir()})...)
	for _, finding := range slices.Concat(local.Findings, remote.Findings) {
		// These point into one recording.
		delete(finding, "capture")
		delete(finding, "snapshot")
	}
	if diff := cmp.Diff(local, remote); diff != "" || len(local.Findings) < pages {
		t.Errorf("%d findings; (-local +fleet):\n%s", len(local.Findings), diff)
	}
}

func TestFleetWorkerReachesOnlyItsOrigins(t *testing.T) {
	s := newFleetScene(t)
	counting := func() (string, *atomic.Int32) {
		var connections atomic.Int32
		server := httptest.NewUnstartedServer(http.NotFoundHandler())
		server.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
		server.Start()
		t.Cleanup(server.Close)
		return server.URL, &connections
	}
	listed, toListed := counting()
	unlisted, toUnlisted := counting()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, unlisted, http.StatusFound)
			return
		}
		fleetPage(w, fmt.Sprintf(`<img src="%s/a.png"><img src="%s/a.png"><iframe src="%[2]s"></iframe><script>fetch("%[2]s").catch(() => {})</script>`, listed, unlisted))
	}))
	t.Cleanup(site.Close)
	steps := filepath.Join(t.TempDir(), "steps.json")
	if err := os.WriteFile(steps, fmt.Appendf(nil, `[{"navigate": %q}]`, unlisted), 0o644); err != nil {
		t.Fatal(err)
	}
	s.worker(site.URL + "," + listed)

	// The job does not ask for isolation: the worker imposes it.
	v := s.verdict("scan", site.URL, site.URL+"/moved", unlisted, "--steps", steps, "--profile", "desktop-light", "--nats", s.URL, "--store", t.TempDir())
	if len(v.Coverage.NotMeasured) != 3 || toUnlisted.Load() > 0 {
		t.Errorf("connections to the unlisted origin: %v; coverage: %+v", toUnlisted.Load() > 0, v.Coverage)
	}
	if toListed.Load() == 0 {
		t.Error("the page could not reach an origin on the list")
	}
}
