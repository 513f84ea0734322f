// Package fleet records and judges pages on other machines, through NATS JetStream.
//
// A submitter puts a job on a work queue. A worker leaves its answer in an object
// store, under the job's key, and only then acknowledges the job. JetStream
// delivers at least once; a capture is stored exactly once because only the
// submitter writes to its slot.
package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/pagereel/pagereel/internal/base/safetext"
)

// DefaultQueue is the queue of a fleet that names none.
const DefaultQueue = "pagereel"

const (
	// A page that takes its worker down takes at most this many.
	maxDeliveries  = 4
	defaultAckWait = 30 * time.Second
	// A job may hold secrets, so it expires early; a submitter that still waits sends it again.
	jobLifetime = time.Hour
	// An answer outlives its submitter long enough for --resume to find it.
	objectLifetime = 24 * time.Hour
	requestTimeout = 10 * time.Second
	// How often a server that is connected may fail one operation before that is an error.
	maxFailures  = 6
	consumerName = "workers"
)

// Options say how to reach a fleet's server.
type Options struct {
	// URL may list several servers of a cluster, and hold a user and password or a token.
	URL string
	// Credentials, CA, Cert and Key are files.
	Credentials, CA, Cert, Key string
	// Queue keeps apart the fleets that share a server.
	Queue string
	// AckWait is how long a silent worker keeps its job. It counts only when the queue is created.
	AckWait time.Duration
	// Log is told of outages and of failed jobs.
	Log io.Writer
}

// Queue is a connection to a fleet's jobs and answers. It is safe for concurrent use.
type Queue struct {
	name, build string
	ackWait     time.Duration
	conn        *nats.Conn
	js          jetstream.JetStream
	jobs        jetstream.Stream
	consumer    jetstream.Consumer
	objects     jetstream.ObjectStore

	logMu sync.Mutex
	log   io.Writer

	survey survey
}

var queueName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,32}$`)

// Connect opens the queue, creating it on first use. Once connected, it outlasts any outage.
func Connect(ctx context.Context, options Options) (*Queue, error) {
	q := &Queue{
		name: cmp.Or(options.Queue, DefaultQueue), build: thisBuild(),
		ackWait: cmp.Or(options.AckWait, defaultAckWait), log: cmp.Or(options.Log, io.Discard),
	}
	if !queueName.MatchString(q.name) {
		return nil, fmt.Errorf("--nats-queue %q: use up to 32 letters, digits, - and _", q.name)
	}
	if (options.Cert == "") != (options.Key == "") {
		return nil, errors.New("--nats-cert and --nats-key go together")
	}
	var err error
	if q.conn, err = nats.Connect(options.URL, q.connection(options)...); err != nil {
		if unparsed, ok := errors.AsType[*url.Error](err); ok {
			// Its own message would repeat the address, password and all.
			err = unparsed.Err
		}
		return nil, fmt.Errorf("connecting to the --nats server: %w", err)
	}
	if q.js, err = jetstream.New(q.conn, jetstream.WithDefaultTimeout(requestTimeout)); err == nil {
		q.jobs, q.consumer, q.objects, err = q.provide(ctx)
	}
	if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) {
		err = errors.New("it has no JetStream; start it with --jetstream")
	}
	if err != nil {
		q.Close()
		return nil, fmt.Errorf("opening the queue %s on the --nats server: %w", q.name, err)
	}
	// Whoever created the queue decided this.
	q.ackWait = q.consumer.CachedInfo().Config.AckWait
	return q, nil
}

// Close drops the connection.
func (q *Queue) Close() { q.conn.Close() }

func (q *Queue) connection(options Options) []nats.Option {
	all := []nats.Option{
		nats.Name("pagereel " + q.build), nats.Timeout(requestTimeout), nats.MaxReconnects(-1), nats.ReconnectWait(q.pause()),
		// Nothing is buffered in an outage: a request sent late could take a job that nobody waits for.
		nats.ReconnectBufSize(-1), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { q.logf("lost the NATS server; waiting for it") }),
		nats.ReconnectHandler(func(*nats.Conn) { q.logf("the NATS server is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { q.logf("%v", err) }),
	}
	if options.Credentials != "" {
		all = append(all, nats.UserCredentials(options.Credentials))
	}
	if options.CA != "" {
		all = append(all, nats.RootCAs(options.CA))
	}
	if options.Cert != "" {
		all = append(all, nats.ClientCert(options.Cert, options.Key))
	}
	return all
}

// provide creates what is missing, and leaves alone what an operator may have tuned.
func (q *Queue) provide(ctx context.Context) (jobs jetstream.Stream, consumer jetstream.Consumer, objects jetstream.ObjectStore, err error) {
	if _, err = q.js.Stream(ctx, q.spentStream()); errors.Is(err, jetstream.ErrStreamNotFound) {
		_, err = q.js.CreateStream(ctx, jetstream.StreamConfig{Name: q.spentStream(), Subjects: []string{q.spentSubject()}, MaxAge: jobLifetime})
	}
	if err != nil {
		return nil, nil, nil, err
	}
	if jobs, err = q.js.Stream(ctx, q.name); errors.Is(err, jetstream.ErrStreamNotFound) {
		jobs, err = q.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: q.name, Subjects: []string{q.jobSubject("*")}, Retention: jetstream.WorkQueuePolicy, MaxAge: jobLifetime,
			// A job cannot be queued twice, however long ago it was first sent.
			MaxMsgsPerSubject: 1, Discard: jetstream.DiscardNew, DiscardNewPerSubject: true,
		})
	}
	if err != nil {
		return nil, nil, nil, err
	}
	if consumer, err = jobs.Consumer(ctx, consumerName); errors.Is(err, jetstream.ErrConsumerNotFound) {
		consumer, err = jobs.CreateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: q.ackWait, MaxDeliver: maxDeliveries,
			// The defaults, 1000 and 512, would cap the pages that a fleet works on and waits for.
			MaxAckPending: -1, MaxWaiting: 1 << 16,
		})
	}
	if err != nil {
		return nil, nil, nil, err
	}
	if objects, err = q.js.ObjectStore(ctx, q.name); errors.Is(err, jetstream.ErrBucketNotFound) {
		objects, err = q.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: q.name, TTL: objectLifetime})
	}
	return jobs, consumer, objects, err
}

func (q *Queue) jobSubject(key string) string  { return q.name + ".job." + key }
func (q *Queue) doneSubject(key string) string { return q.name + ".done." + key }

// pause is the wait before anything is tried again.
func (q *Queue) pause() time.Duration { return q.ackWait / 30 }

// permanent marks an error that trying again cannot cure.
type permanent struct{ error }

func (p permanent) Unwrap() error { return p.error }

// persist repeats an operation until it works. Failures count only while the server is connected.
func (q *Queue) persist(ctx context.Context, operation func() error) error {
	for failures := 0; ; {
		err := operation()
		_, hopeless := errors.AsType[permanent](err)
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case hopeless:
			return err
		case q.conn.IsClosed():
			return fmt.Errorf("the NATS connection is closed: %w", cmp.Or(q.conn.LastError(), err))
		case q.conn.IsConnected():
			if failures++; failures == maxFailures {
				return fmt.Errorf("the NATS server: %w", err)
			}
			// The server may have come back without its store. If this fails too, so will the next try.
			_, _, _, _ = q.provide(ctx)
		}
		sleep(ctx, q.pause()<<failures)
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

func (q *Queue) logf(format string, args ...any) {
	q.logMu.Lock()
	defer q.logMu.Unlock()
	_, _ = fmt.Fprintln(q.log, "pagereel:", safetext.Terminal(fmt.Sprintf(format, args...)))
}
