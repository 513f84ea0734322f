package chrome

import (
	"context"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// conn is one DevTools connection, which all sessions share. chromedp's own drops
// the messages of a target that attached by itself, such as a worker held at its start.
type conn struct {
	transport chromedp.Transport
	// ctx ends when the connection does.
	ctx context.Context
	end context.CancelCauseFunc
	// lost is the error of a command that the connection's end cuts short.
	lost error
	// hear gets every event, in order, on the goroutine that reads.
	hear func(session target.SessionID, event any)

	mu      sync.Mutex
	lastID  int64
	replies map[int64]chan *cdproto.Message
	outbox  []*cdproto.Message
	posted  chan struct{}
}

func newConn(transport chromedp.Transport, hear func(target.SessionID, any)) *conn {
	c := &conn{transport: transport, hear: hear, lost: ErrBrowserGone, replies: map[int64]chan *cdproto.Message{}, posted: make(chan struct{}, 1)}
	c.ctx, c.end = context.WithCancelCause(context.Background())
	context.AfterFunc(c.ctx, func() { _ = transport.Close() })
	return c
}

func (c *conn) start() {
	go c.read()
	go c.write()
}

func (c *conn) read() {
	defer c.end(ErrBrowserGone)
	for {
		message := new(cdproto.Message)
		if c.transport.Read(c.ctx, message) != nil {
			return
		}
		if message.ID != 0 {
			if reply := c.forget(message.ID); reply != nil {
				reply <- message
			}
		} else if event, err := cdproto.UnmarshalMessage(message, chromedp.DefaultUnmarshalOptions); err == nil {
			c.hear(message.SessionID, event)
		}
	}
}

func (c *conn) write() {
	defer c.end(ErrBrowserGone)
	for {
		select {
		case <-c.posted:
		case <-c.ctx.Done():
			return
		}
		c.mu.Lock()
		batch := c.outbox
		c.outbox = nil
		c.mu.Unlock()
		for _, message := range batch {
			if c.transport.Write(c.ctx, message) != nil {
				return
			}
		}
	}
}

// post queues a command and never blocks, so a listener may use it. Commands leave in order.
// Its answer goes to reply, unless that is nil.
func (c *conn) post(session target.SessionID, method string, params any, reply chan *cdproto.Message) (id int64, err error) {
	message := &cdproto.Message{SessionID: session, Method: cdproto.MethodType(method)}
	if message.Params, err = jsonv2.Marshal(params, chromedp.DefaultMarshalOptions); err != nil {
		return 0, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	message.ID, c.outbox = c.lastID, append(c.outbox, message)
	if reply != nil {
		c.replies[message.ID] = reply
	}
	select {
	case c.posted <- struct{}{}:
	default:
	}
	return message.ID, nil
}

// endpoint is one target on a connection, or with no session the browser. Its calls end with ctx.
type endpoint struct {
	ctx     context.Context
	conn    *conn
	session target.SessionID
}

func (c *conn) endpoint(ctx context.Context, session target.SessionID) endpoint {
	return endpoint{ctx, c, session}
}

func (e endpoint) send(method string, params any) { _, _ = e.conn.post(e.session, method, params, nil) }

// call sends a command, and decodes its answer into result unless that is nil.
func (e endpoint) call(method string, params, result any) error {
	ctx, c := e.ctx, e.conn
	if ctx.Err() != nil {
		return ctx.Err()
	}
	reply := make(chan *cdproto.Message, 1)
	id, err := c.post(e.session, method, params, reply)
	if err != nil {
		return err
	}
	defer c.forget(id)
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-c.ctx.Done():
		return c.lost
	case message := <-reply:
		if message.Error != nil {
			return message.Error
		}
		if result == nil {
			return nil
		}
		return jsonv2.Unmarshal(message.Result, result, chromedp.DefaultUnmarshalOptions)
	}
}

func (c *conn) forget(id int64) chan *cdproto.Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	reply := c.replies[id]
	delete(c.replies, id)
	return reply
}
