package fleet

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/recording/profile"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/testing/natstest"
)

// site is never contacted: the workers of these tests have no browser.
const site = "http://127.0.0.1:1"

// scene is a server, a submitter and any number of workers.
type scene struct {
	*natstest.Server
	t         testing.TB
	ackWait   time.Duration
	submitter *Queue
	store     store.Store

	mu       sync.Mutex
	recorded map[string]int
}

// Tests that wait for a redelivery use the short wait. The long one keeps a busy machine from causing any.
const shortAckWait, longAckWait = time.Second, 12 * time.Second

func newScene(t testing.TB, ackWait time.Duration, changes ...func(*server.Options)) *scene {
	s := &scene{Server: natstest.Start(t, changes...), t: t, ackWait: ackWait, store: store.Store{Dir: t.TempDir()}, recorded: map[string]int{}}
	s.submitter = s.connect()
	return s
}

func (s *scene) connect() *Queue {
	q, err := Connect(s.t.Context(), Options{URL: s.URL, AckWait: s.ackWait, Log: s.t.Output()})
	must(s.t, err)
	s.t.Cleanup(q.Close)
	return q
}

// work runs a worker on q until the test ends, or until stop is called, which waits for it.
func (s *scene) work(q *Queue, record pipeline.RecordFunc, allowed ...string) (stop func()) {
	origins, err := ParseOrigins(append(allowed, site))
	must(s.t, err)
	ctx, cancel := context.WithCancel(s.t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		if err := q.Work(ctx, Worker{Record: record, Origins: origins, Jobs: 1}); err != nil && !q.conn.IsClosed() {
			s.t.Error(err)
		}
	})
	stop = func() { cancel(); running.Wait() }
	s.t.Cleanup(stop)
	return stop
}

// standIn writes a capture with empty tables, and counts it.
func (s *scene) standIn(_ context.Context, url, dir string, options capture.Options) (format.Manifest, error) {
	s.mu.Lock()
	s.recorded[url]++
	s.mu.Unlock()
	device, err := profile.Parse(options.Profile)
	if err != nil {
		return format.Manifest{}, err
	}
	writer := format.NewWriter(nil)
	new(format.Page).AddTo(writer)
	return writer.Commit(dir, format.Manifest{ID: options.ID, Kind: format.KindScan, URL: url, Target: options.Target, Profile: device})
}

func (s *scene) times(url string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.recorded[url]
}

func (s *scene) batch(pages int) pipeline.Batch {
	batch := pipeline.Batch{Store: s.store, Profiles: []string{"desktop-light"}, Remote: s.submitter.Record, Jobs: DefaultInFlight}
	for i := range pages {
		batch.Targets = append(batch.Targets, fmt.Sprintf("%s/%d", site, i))
	}
	return batch
}

// capture records a batch and checks that its run holds each page once.
func (s *scene) capture(batch pipeline.Batch) []pipeline.Recorded {
	s.t.Helper()
	run, recorded, err := pipeline.Capture(s.t.Context(), batch)
	must(s.t, err)
	stored, err := os.ReadDir(filepath.Join(run.Dir, "captures"))
	must(s.t, err)
	if len(stored) != len(batch.Targets) || len(recorded) != len(stored) || !run.Complete {
		s.t.Fatalf("%d pages gave %d captures in %d folders; complete: %v", len(batch.Targets), len(recorded), len(stored), run.Complete)
	}
	return recorded
}

func (s *scene) captureMeasured(batch pipeline.Batch) {
	s.t.Helper()
	for i, one := range s.capture(batch) {
		if m := one.Manifest; m.NotMeasured != "" || m.URL != batch.Targets[i] {
			s.t.Errorf("%s gave a capture of %s, not measured: %q", batch.Targets[i], m.URL, m.NotMeasured)
		}
	}
}

// await polls, since the server signals none of these conditions.
func (s *scene) await(what string, condition func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); sleep(s.t.Context(), 10*time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatal("gave up waiting until " + what)
		}
	}
}

// holds reports whether the server has just so many jobs and objects.
func (s *scene) holds(jobs, objects int) func() bool {
	q := s.connect()
	return func() bool {
		info, err := q.jobs.Info(s.t.Context())
		listed, listErr := q.objects.List(s.t.Context())
		return err == nil && (listErr == nil || errors.Is(listErr, jetstream.ErrNoObjectsFound)) && info.State.Msgs == uint64(jobs) && len(listed) == objects
	}
}

func anyFileHolds(t testing.TB, dir, text string) (found bool) {
	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path)
		found = found || strings.Contains(string(data), text)
		return nil
	}))
	return found
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t testing.TB, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("got %q, want it to hold %q", fmt.Sprint(got), want)
	}
}
