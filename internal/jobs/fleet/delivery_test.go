package fleet

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
)

func TestEachPageIsRecordedOnceAndNothingIsLeft(t *testing.T) {
	t.Parallel()
	// Every capture is larger than this payload, and so travels in chunks.
	s := newScene(t, longAckWait, func(o *server.Options) { o.MaxPayload = 4096 })
	for range 3 {
		s.work(s.connect(), s.standIn)
	}
	batch := s.batch(12)
	s.captureMeasured(batch)
	for _, url := range batch.Targets {
		if s.times(url) != 1 {
			t.Errorf("%s was recorded %d times", url, s.times(url))
		}
	}
	s.await("the server is empty", s.holds(0, 0))

	batch.Options.CSS = strings.Repeat(" ", 4096)
	_, _, err := pipeline.Capture(t.Context(), batch)
	wantText(t, err, "max_payload of 4 kB")
}

// dying is a worker whose connection drops in the middle of its first page.
func (s *scene) dying() (died chan struct{}) {
	q, died := s.connect(), make(chan struct{})
	s.work(q, func(context.Context, string, string, capture.Options) (format.Manifest, error) {
		q.Close()
		close(died)
		return format.Manifest{}, errors.New("dead")
	})
	return died
}

func TestAnotherWorkerTakesOverFromADeadOne(t *testing.T) {
	t.Parallel()
	s := newScene(t, shortAckWait)
	died := s.dying()
	var submitting sync.WaitGroup
	submitting.Go(func() { s.captureMeasured(s.batch(1)) })
	<-died
	s.work(s.connect(), s.standIn)
	submitting.Wait()
}

func TestASlowPageKeepsItsWorkerEvenWhenThatIsStopped(t *testing.T) {
	t.Parallel()
	s := newScene(t, 3*shortAckWait)
	started := make(chan struct{}, maxDeliveries)
	stop := s.work(s.connect(), func(ctx context.Context, url, dir string, options capture.Options) (format.Manifest, error) {
		started <- struct{}{}
		if sleep(ctx, 2*s.ackWait); ctx.Err() != nil {
			return format.Manifest{}, ctx.Err()
		}
		return s.standIn(ctx, url, dir, options)
	})
	var submitting sync.WaitGroup
	submitting.Go(func() { s.captureMeasured(s.batch(1)) })
	<-started
	s.work(s.connect(), func(context.Context, string, string, capture.Options) (format.Manifest, error) {
		t.Error("the job was delivered again")
		return format.Manifest{}, errors.New("second worker")
	})
	stop()
	submitting.Wait()
}

func TestARunOutlastsItsServer(t *testing.T) {
	t.Parallel()
	for name, loseStore := range map[string]bool{"restarted": false, "restarted empty": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t, 3*shortAckWait)
			var calls atomic.Int32
			midway, down := make(chan struct{}), make(chan struct{})
			s.work(s.connect(), func(ctx context.Context, url, dir string, options capture.Options) (format.Manifest, error) {
				if calls.Add(1) == 3 {
					close(midway)
					<-down
				}
				return s.standIn(ctx, url, dir, options)
			})
			var submitting sync.WaitGroup
			submitting.Go(func() { s.captureMeasured(s.batch(6)) })
			<-midway
			s.Restart(func() {
				close(down)
				if loseStore {
					must(t, os.RemoveAll(s.Options.StoreDir))
				}
			})
			submitting.Wait()
		})
	}
}

func TestAPageThatAlwaysFailsIsNotMeasured(t *testing.T) {
	t.Parallel()
	s := newScene(t, 3*shortAckWait)
	var failures atomic.Int32
	s.work(s.connect(), func(ctx context.Context, url, dir string, options capture.Options) (format.Manifest, error) {
		if url == site+"/0" {
			failures.Add(1)
			return format.Manifest{}, errors.New("no tab for " + options.Headers["X-Key"])
		}
		return s.standIn(ctx, url, dir, options)
	})
	batch := s.batch(2)
	batch.Options.Headers = map[string]string{"X-Key": "open-sesame-42"}
	recorded := s.capture(batch)
	if failures.Load() != maxDeliveries || recorded[1].Manifest.NotMeasured != "" {
		t.Errorf("%d tries; the other page: %q", failures.Load(), recorded[1].Manifest.NotMeasured)
	}
	judge, err := pipeline.NewJudge(pipeline.Judging{})
	must(t, err)
	judged, err := judge.Captures(t.Context(), []string{recorded[0].Dir})
	must(t, err)
	wantText(t, judged[0].NotMeasured, "failed 4 times, the last with: no tab for redacted-")
}

func TestAPageThatKillsEveryWorkerIsNotMeasured(t *testing.T) {
	t.Parallel()
	s := newScene(t, shortAckWait)
	var submitting sync.WaitGroup
	submitting.Go(func() { wantText(t, s.capture(s.batch(1))[0].Manifest.NotMeasured, "delivery limit") })
	for range maxDeliveries {
		// A worker that takes the job and is never heard of again.
		_, err := s.submitter.consumer.Next()
		must(t, err)
	}
	// The server applies the limit when it is next asked for a job.
	s.work(s.connect(), s.standIn)
	submitting.Wait()
	s.await("the job is gone", s.holds(0, 0))
}

func TestAKilledSubmitterResumesWithNoPageRecordedTwice(t *testing.T) {
	t.Parallel()
	s := newScene(t, longAckWait)
	batch := s.batch(4)
	ended := make(chan error)
	go func(batch pipeline.Batch) {
		_, _, err := pipeline.Capture(t.Context(), batch)
		ended <- err
	}(batch)
	s.await("all are queued", s.holds(4, 0))
	s.submitter.Close()
	if err := <-ended; !errors.Is(err, pipeline.ErrInterrupted) {
		t.Fatal(err)
	}
	// Some are answered while nobody waits, and the rest are still queued on resuming.
	var calls atomic.Int32
	resumed := make(chan struct{})
	s.work(s.connect(), func(ctx context.Context, url, dir string, options capture.Options) (format.Manifest, error) {
		if calls.Add(1) == 3 {
			<-resumed
		}
		return s.standIn(ctx, url, dir, options)
	})
	s.await("two are answered", s.holds(2, 2))
	batch.Resume, batch.Remote = true, s.connect().Record
	batch.Progress = func(done, _ int) {
		if done == 2 {
			close(resumed)
		}
	}
	s.captureMeasured(batch)
	if calls.Load() != 4 {
		t.Errorf("4 pages took %d recordings", calls.Load())
	}
}

func TestSecretsLeaveTheServersDisk(t *testing.T) {
	t.Parallel()
	const secret = "open-sesame-42"
	s := newScene(t, longAckWait)
	batch := s.batch(3)
	batch.Options.Steps = []capture.Step{{Type: "#password", Text: secret}}
	onDisk := func() bool { return anyFileHolds(t, s.Options.StoreDir, secret) }

	ctx, interrupt := context.WithCancel(t.Context())
	var submitting sync.WaitGroup
	submitting.Go(func() { _, _, _ = pipeline.Capture(ctx, batch) })
	s.await("all are queued", s.holds(3, 0))
	s.await("the jobs are written", onDisk)
	interrupt()
	submitting.Wait()
	if !s.holds(0, 0)() || onDisk() {
		t.Fatal("an interrupted submitter left its jobs")
	}

	// The jobs come again within JetStream's window for duplicates, and must not be dropped as such.
	batch.Resume = true
	submitting.Go(func() { s.captureMeasured(batch) })
	s.await("all are queued again", s.holds(3, 0))
	previous := ""
	s.work(s.connect(), func(ctx context.Context, url, dir string, options capture.Options) (format.Manifest, error) {
		// While other jobs share its file on the server, a mere acknowledgement would leave a job's text.
		if previous != "" && anyFileHolds(t, s.Options.StoreDir, `"ID":"`+previous) {
			t.Error("a finished job is still on the server's disk")
		}
		previous = options.ID
		return s.standIn(ctx, url, dir, options)
	})
	submitting.Wait()
	s.await("the secret is gone", func() bool { return !onDisk() })
}

func TestAVersionMismatchIsAnError(t *testing.T) {
	t.Parallel()
	s := newScene(t, longAckWait)
	old := s.connect()
	old.build = "0.0.9"
	stop := s.work(old, s.standIn)
	batch := s.batch(1)
	_, _, err := pipeline.Capture(t.Context(), batch)
	wantText(t, err, `version mismatch: this is pagereel `+thisBuild()+` and a worker of the queue pagereel runs "0.0.9"`)
	if stop(); s.times(batch.Targets[0]) != 0 {
		t.Error("the worker did the job")
	}
	s.work(s.connect(), s.standIn)
	batch.Resume = true
	s.captureMeasured(batch)
}
