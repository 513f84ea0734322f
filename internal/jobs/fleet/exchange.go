package fleet

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// Room for the headers, which count toward the server's max_payload.
	headerBytes = 256
	// A job that leaves the queue unanswered, and not by age, is sent this often.
	maxSendings = 4
)

// exchange is one job on its way to a worker and back.
type exchange struct {
	*Queue
	// key follows from the job, so a resumed submitter finds the job or answer that it left.
	key     string
	message *nats.Msg
	// sendingID lets JetStream drop a repeat of a sending whose acknowledgement was lost.
	sendingID string
	sendings  int
	sentAt    time.Time
}

// submit has a worker do the job, and hands its answer to keep. The server
// holds the answer until keep has succeeded.
func (q *Queue) submit(ctx context.Context, j job, keep func(*parcel) error) error {
	e, err := q.newExchange(j)
	if err != nil {
		return err
	}
	answer, err := e.await(ctx)
	if err != nil {
		e.withdraw(ctx)
		return err
	}
	if answer.build != q.build {
		q.discard(ctx, e.key)
		return fmt.Errorf("version mismatch: this is pagereel %s and a worker of the queue %s runs %.40q; run one version on both, or give each version its own --nats-queue", q.build, q.name, answer.build)
	}
	if err := keep(answer); err != nil {
		return err
	}
	q.discard(ctx, e.key)
	return nil
}

func (q *Queue) newExchange(j job) (*exchange, error) {
	data, err := json.Marshal(j)
	if err != nil {
		return nil, err
	}
	if limit := q.conn.MaxPayload(); int64(len(data)+headerBytes) > limit {
		return nil, fmt.Errorf("a job of %d kB is over the NATS server's max_payload of %d kB; raise that, or trim the storage state and steps", len(data)>>10, limit>>10)
	}
	sum := sha256.Sum256(append([]byte(q.build), data...))
	e := &exchange{Queue: q, key: hex.EncodeToString(sum[:16]), sendingID: rand.Text()}
	e.message = &nats.Msg{Subject: q.jobSubject(e.key), Data: data, Header: nats.Header{buildHeader: {q.build}}}
	if j.Record != nil && j.Record.holdsSecrets() {
		e.message.Header.Set(secretHeader, "true")
	}
	return e, nil
}

// await relies on the server's state alone. A worker's word that it is done only saves waiting for the next look.
func (e *exchange) await(ctx context.Context) (answer *parcel, err error) {
	done := make(chan *nats.Msg, maxDeliveries*maxSendings)
	subscription, err := e.conn.ChanSubscribe(e.doneSubject(e.key), done)
	if err != nil {
		return nil, err
	}
	defer func() { _ = subscription.Unsubscribe() }()
	for look := e.advance; ; {
		err := e.persist(ctx, func() (err error) {
			answer, err = look(ctx)
			return err
		})
		if answer != nil || err != nil {
			return answer, err
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-done:
			look = e.answer
		case <-time.After(e.lookInterval()):
			look = e.advance
		}
	}
}

func (q *Queue) lookInterval() time.Duration { return q.ackWait / 6 }

func (e *exchange) answer(ctx context.Context) (*parcel, error) { return e.get(ctx, e.key) }

// advance returns the job's answer if there is one, and otherwise sees that the job is queued.
func (e *exchange) advance(ctx context.Context) (*parcel, error) {
	queued, err := e.jobs.GetLastMsgForSubject(ctx, e.message.Subject)
	gone, spent := errors.Is(err, jetstream.ErrMsgNotFound), false
	if err == nil {
		spent, err = e.isSpent(ctx, queued)
	}
	if err != nil && !gone {
		return nil, err
	}
	// A worker answers before it acknowledges, so the answer is looked for last.
	if answer, err := e.answer(ctx); answer != nil || err != nil {
		return answer, err
	}
	switch {
	case spent:
		e.withdraw(ctx)
		return &parcel{build: e.build, failure: "every worker that took the job stopped answering, until the queue's delivery limit was reached"}, nil
	case gone:
		return e.send(ctx)
	}
	return nil, nil
}

func (e *exchange) send(ctx context.Context) (*parcel, error) {
	if time.Since(e.sentAt) >= jobLifetime {
		e.sendings = 0
	}
	if e.sendings == maxSendings {
		return &parcel{build: e.build, failure: fmt.Sprintf("the job left the queue %d times with no answer", maxSendings)}, nil
	}
	sentAt := time.Now()
	if _, err := e.js.PublishMsg(ctx, e.message, jetstream.WithMsgID(e.sendingID)); err != nil {
		return nil, err
	}
	e.sendingID, e.sendings, e.sentAt = rand.Text(), e.sendings+1, sentAt
	return nil, nil
}

// withdraw takes a job that nobody waits for, and its secrets, off the server. One that it misses expires.
func (e *exchange) withdraw(ctx context.Context) {
	_ = e.erase(context.WithoutCancel(ctx), e.message.Subject)
}
