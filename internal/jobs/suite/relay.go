package suite

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/pagereel/pagereel/capture"
)

// The stream between a worker and its relay is made of frames: a channel's name, a space, JSON and a zero byte.
// The channel "-" carries requests and their replies. Any other is one page's DevTools session.
const control = "-"

// request asks to attach, read, store, judge or detach.
type request struct {
	ID         int
	Do, Page   string
	Checkpoint Checkpoint
	// Read is the id of the request whose checkpoint to store.
	Read int
	// Dirs are the captures to judge.
	Dirs []string
}

type reply struct {
	ID    int    `json:"id"`
	Error string `json:"error,omitempty"`
	Read  int    `json:"read,omitempty"`
	Dir   string `json:"dir,omitempty"`
	*verdict
}

type relay struct {
	suite *Suite

	writing sync.Mutex
	out     io.Writer

	mu    sync.Mutex
	pages map[string]*lent
	// unstored holds the checkpoints that were read, by the id of their request.
	unstored map[int]unstored
}

// lent is a page of the worker's, and the wire to it.
type lent struct {
	*io.PipeReader
	heard   *io.PipeWriter
	relay   *relay
	channel string
	// attached closes once page or err is set.
	attached chan struct{}
	page     *capture.Page
	err      error
}

func (l *lent) Write(message []byte) (int, error) {
	return len(message), l.relay.send(l.channel, bytes.TrimSuffix(message, []byte{0}))
}

// Serve answers one worker until in ends.
func (s *Suite) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	r := &relay{suite: s, out: out, pages: map[string]*lent{}, unstored: map[int]unstored{}}
	var answering sync.WaitGroup
	defer answering.Wait()
	ctx, end := context.WithCancel(ctx)
	defer end()
	for frames := bufio.NewReaderSize(in, 1<<16); ; {
		frame, err := frames.ReadBytes(0)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		channel, message, _ := bytes.Cut(frame, []byte(" "))
		if string(channel) != control {
			if l := r.find(string(channel)); l != nil {
				// It fails only once the page has been let go.
				_, _ = l.heard.Write(message)
			}
			continue
		}
		var asked request
		if err := json.Unmarshal(bytes.TrimSuffix(message, []byte{0}), &asked); err != nil {
			return fmt.Errorf("the test runner sent what is no request: %w", err)
		}
		do := r.accept(ctx, asked)
		answering.Go(func() {
			answer, err := do()
			if answer.ID = asked.ID; err != nil {
				answer.Error = err.Error()
			}
			text, _ := json.Marshal(answer)
			// A worker that has gone ends the stream too.
			_ = r.send(control, text)
		})
	}
}

// accept does at once what must be in order with the frames around it, and returns the rest of the work.
func (r *relay) accept(ctx context.Context, asked request) func() (reply, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l := r.pages[asked.Page]
	switch {
	case asked.Do == "attach":
		l = &lent{relay: r, channel: asked.Page, attached: make(chan struct{})}
		l.PipeReader, l.heard = io.Pipe()
		r.pages[asked.Page] = l
		return func() (reply, error) {
			defer close(l.attached)
			l.page, l.err = capture.Borrow(ctx, l, r.suite.Options)
			return reply{}, l.err
		}
	case asked.Do == "judge":
		return func() (reply, error) {
			judged, err := r.suite.judge(asked.Dirs)
			return reply{verdict: judged}, err
		}
	case asked.Do == "detach" && l != nil:
		delete(r.pages, asked.Page)
		return func() (reply, error) { return reply{}, l.heard.Close() }
	case asked.Do == "read" && l != nil:
		return func() (reply, error) { return r.read(l, asked) }
	case asked.Do == "store" && r.unstored[asked.Read] != nil:
		write := r.unstored[asked.Read]
		delete(r.unstored, asked.Read)
		return func() (answer reply, err error) {
			answer.Dir, err = write()
			return answer, err
		}
	}
	return func() (reply, error) { return reply{}, capture.ErrClosed }
}

func (r *relay) read(l *lent, asked request) (reply, error) {
	if <-l.attached; l.err != nil {
		return reply{}, l.err
	}
	write, err := r.suite.read(l.page, asked.Checkpoint)
	if err != nil {
		return reply{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unstored[asked.ID] = write
	return reply{Read: asked.ID}, nil
}

func (r *relay) find(channel string) *lent {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.pages[channel]
}

func (r *relay) send(channel string, message []byte) error {
	r.writing.Lock()
	defer r.writing.Unlock()
	_, err := fmt.Fprintf(r.out, "%s %s\x00", channel, message)
	return err
}
