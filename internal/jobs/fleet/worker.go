package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"golang.org/x/sync/errgroup"
)

// Worker says what this machine does for a fleet.
type Worker struct {
	// Record is usually the Record method of a capture.Browser. It may be nil when there are no Origins.
	Record  pipeline.RecordFunc
	Origins Origins
	// Jobs is how many jobs are done at once; by default one for each processor.
	Jobs int
}

// Work takes jobs until ctx ends, and then finishes those that it holds.
func (q *Queue) Work(ctx context.Context, w Worker) error {
	jobs := cmp.Or(w.Jobs, runtime.NumCPU())
	q.logf("worker %s takes %d job(s) at once from the queue %s", q.build, jobs, q.name)
	group, working := errgroup.WithContext(ctx)
	for range jobs {
		group.Go(func() error {
			for working.Err() == nil {
				message, err := q.next(working)
				if message != nil {
					q.handle(working, w, message)
				} else if err != nil && working.Err() == nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// next asks for one job only, so that none waits behind a slow page. It returns nil when none came in time.
func (q *Queue) next(ctx context.Context) (message jetstream.Msg, err error) {
	err = q.persist(ctx, func() error {
		// A server that restarts forgets the request, so it is kept short.
		// It is not cancelled: a job that was already on its way would lose a delivery.
		message, err = q.consumer.Next(jetstream.FetchMaxWait(q.lookInterval()))
		if errors.Is(err, nats.ErrTimeout) {
			return nil
		}
		return err
	})
	return message, err
}

func (q *Queue) handle(working context.Context, w Worker, message jetstream.Msg) {
	// JetStream's client gives a request its own timeout only when the context has no deadline.
	ctx := context.WithoutCancel(working)
	delivery, err := message.Metadata()
	if err != nil {
		return
	}
	key := strings.TrimPrefix(message.Subject(), q.jobSubject(""))
	holding, release := context.WithCancel(ctx)
	go q.hold(holding, message)
	err = q.answer(ctx, w, message, key, delivery.NumDelivered)
	release()
	if err != nil {
		q.logf("job %s, delivery %d: %v", key, delivery.NumDelivered, err)
		_ = message.Nak()
		// A worker that is itself at fault must leave the job to the others.
		sleep(working, 2*q.pause())
		return
	}
	// If any of these is lost, the job is delivered again and its answer is found.
	if message.Headers().Get(secretHeader) != "" {
		_ = q.persist(ctx, func() error { return q.erase(ctx, message.Subject()) })
	}
	_ = q.conn.Publish(q.doneSubject(key), nil)
	_ = message.Ack()
}

// hold keeps a job from being delivered again while its page takes longer than the ack wait.
func (q *Queue) hold(ctx context.Context, message jetstream.Msg) {
	for sleep(ctx, q.lookInterval()); ctx.Err() == nil; sleep(ctx, q.lookInterval()) {
		_ = message.InProgress()
	}
}

// answer leaves the job's answer in the object store. An error means that the job should be tried again.
func (q *Queue) answer(ctx context.Context, w Worker, message jetstream.Msg, key string, delivery uint64) error {
	if delivery > 1 {
		if _, err := q.objects.GetInfo(ctx, key); err == nil {
			return nil
		}
	}
	body, err := q.perform(ctx, w, message)
	if err == nil {
		if err = q.put(ctx, key, parcel{body: body}); err == nil {
			return nil
		}
	}
	if _, refused := errors.AsType[permanent](err); !refused {
		if limit := q.consumer.CachedInfo().Config.MaxDeliver; limit < 1 || delivery < uint64(limit) {
			return err
		}
		err = fmt.Errorf("failed %d times, the last with: %w", delivery, err)
	}
	q.logf("job %s: %v", key, err)
	return q.put(ctx, key, parcel{failure: err.Error()})
}

// erase overwrites a job on the server's disk, which an acknowledgement does not.
func (q *Queue) erase(ctx context.Context, subject string) error {
	queued, err := q.jobs.GetLastMsgForSubject(ctx, subject)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	return q.jobs.SecureDeleteMsg(ctx, queued.Sequence)
}
