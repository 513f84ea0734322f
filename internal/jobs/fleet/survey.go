package fleet

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// survey is a recent reading of the queue, which all waiting jobs share.
type survey struct {
	sync.Mutex
	at time.Time
	// spent has the time at which a job met the delivery limit, by its sequence.
	spent    map[uint64]time.Time
	saidIdle bool
}

// A job that meets the delivery limit stays in its stream, and only an advisory
// says so. A second stream keeps those, for a submitter that is away.
func (q *Queue) spentStream() string { return "SPENT_" + q.name }
func (q *Queue) spentSubject() string {
	return "$JS.EVENT.ADVISORY.CONSUMER.MAX_DELIVERIES." + q.name + "." + consumerName
}

// isSpent reports whether JetStream has given up on a queued job.
func (q *Queue) isSpent(ctx context.Context, queued *jetstream.RawStreamMsg) (bool, error) {
	s := &q.survey
	s.Lock()
	defer s.Unlock()
	if time.Since(s.at) >= q.lookInterval() {
		consumer, err := q.jobs.Consumer(ctx, consumerName)
		if err == nil {
			s.spent, err = q.readSpent(ctx)
		}
		if err != nil {
			return false, err
		}
		s.at = time.Now()
		if state := consumer.CachedInfo(); !s.saidIdle && state.NumPending > 0 && state.NumWaiting+state.NumAckPending == 0 {
			s.saidIdle = true
			q.logf("waiting for a worker on the queue %s; `pagereel worker` starts one", q.name)
		}
	}
	// A stream that was made anew uses the same sequences again.
	return s.spent[queued.Sequence].After(queued.Time), nil
}

func (q *Queue) readSpent(ctx context.Context) (map[uint64]time.Time, error) {
	stream, err := q.js.Stream(ctx, q.spentStream())
	if err != nil {
		return nil, err
	}
	spent := map[uint64]time.Time{}
	for next := uint64(1); ; {
		message, err := stream.GetMsg(ctx, next, jetstream.WithGetMsgSubject(q.spentSubject()))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return spent, nil
		}
		var advisory struct {
			Job uint64 `json:"stream_seq"`
		}
		if err == nil {
			err = json.Unmarshal(message.Data, &advisory)
		}
		if err != nil {
			return nil, err
		}
		spent[advisory.Job], next = message.Time, message.Sequence+1
	}
}
