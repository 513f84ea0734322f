package chrome

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
)

// CallTimeout bounds every command: a page in an infinite loop answers none.
const CallTimeout = 30 * time.Second

// BorrowedTimeout is CallTimeout for a borrowed page, whose driver is waiting.
const BorrowedTimeout = 15 * time.Second

// Why a session ended before its work did.
var (
	ErrUnresponsive = errors.New("the page stopped responding (a script that never ends, or a page too heavy to read)")
	ErrCrashed      = errors.New("the page's renderer crashed")
	ErrBrowserGone  = errors.New("the browser exited")
	ErrClosed       = errors.New("the page was closed")
)

// Session is one tab in a browser context of its own: no cookie, cache or storage is shared. Or it is a Loan's.
// It is a Caller and a Sender.
type Session struct {
	// ContextID names the browser context.
	ContextID cdp.BrowserContextID
	// Timeout bounds each command.
	Timeout time.Duration

	ctx     context.Context
	browser *Browser
	reach   Reach
	listen  func(event any)
	tab     atomic.Pointer[tab]
}

// tab is the target that a session drives, until it dies and is replaced.
type tab struct {
	process *process
	// ctx ends, with the cause, when the tab can take no more commands.
	ctx    context.Context
	end    context.CancelCauseFunc
	listen func(event any)
	// attached closes once session and id are set.
	attached chan struct{}
	session  target.SessionID
	id       target.ID
}

func (t *tab) hear(event any) {
	switch event.(type) {
	case *inspector.EventTargetCrashed:
		t.end(ErrCrashed)
	case *inspector.EventDetached, Detached:
		t.end(ErrClosed)
	}
	t.listen(event)
}

// Open makes a session that ends with ctx. A nil reach leaves the network open. listen receives the
// events of the tab, its children and the browser in order; it must return quickly, and may Send but not Call.
func (b *Browser) Open(ctx context.Context, reach Reach, listen func(event any)) (*Session, error) {
	s := &Session{Timeout: CallTimeout, ctx: ctx, browser: b, reach: reach, listen: listen}
	if _, err := s.Replace(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Replace gives the session a blank tab in place of the one it has. It
// reports whether the browser context, with its cookies and storage, is still the same.
func (s *Session) Replace() (sameContext bool, err error) {
	if s.ctx.Err() != nil {
		return false, context.Cause(s.ctx)
	}
	p, err := s.browser.running()
	if err != nil {
		return false, err
	}
	// A browser that cannot open a tab is wedged; stopping it lets the next session start another.
	watchdog := time.AfterFunc(launchTimeout, func() { p.stop() })
	defer watchdog.Stop()
	old := s.tab.Load()
	if sameContext = old != nil && old.process == p; sameContext {
		old.end(ErrClosed)
		_ = Do(p.endpoint(p.ctx, ""), target.CloseTarget, target.CloseTargetParams{TargetID: old.id})
	} else {
		err = s.newContext(p)
	}
	if err == nil {
		err = s.newTab(p)
	}
	if err != nil {
		return false, fmt.Errorf("opening a tab: %w", err)
	}
	return sameContext, nil
}

func (s *Session) newContext(p *process) error {
	params := target.CreateBrowserContextParams{DisposeOnDetach: new(true)}
	if s.reach != nil {
		proxy, err := s.browser.gateAddress()
		if err != nil {
			return err
		}
		params.ProxyServer, params.ProxyBypassList = proxy, s.reach.bypassList()
	}
	created, err := Call(p.endpoint(p.ctx, ""), target.CreateBrowserContext, params)
	s.ContextID = created.BrowserContextID
	return err
}

func (s *Session) newTab(p *process) error {
	t := &tab{process: p, listen: s.listen, attached: make(chan struct{})}
	t.ctx, t.end = context.WithCancelCause(s.ctx)
	release := context.AfterFunc(p.ctx, func() { t.end(ErrBrowserGone) })
	context.AfterFunc(t.ctx, func() { release() })
	p.claim(s.ContextID, t)
	s.tab.Store(t)
	blank := target.CreateTargetParams{URL: "about:blank", BrowserContextID: s.ContextID, NewWindow: new(true)}
	if err := Do(p.endpoint(p.ctx, ""), target.CreateTarget, blank); err != nil {
		return err
	}
	select {
	case <-t.attached:
	case <-p.ctx.Done():
		return ErrBrowserGone
	}
	Send(s, inspector.Enable, cdp.Empty{})
	Send(s, runtime.Enable, cdp.Empty{})
	Send(s, network.Enable, network.EnableParams{})
	return Do(s, page.Enable, page.EnableParams{})
}

// TopFrame names the tab's top frame, which has the id of its target.
func (s *Session) TopFrame() cdp.FrameID { return cdp.FrameID(s.tab.Load().id) }

func (s *Session) send(method string, params any) {
	t := s.tab.Load()
	t.process.endpoint(t.ctx, t.session).send(method, params)
}

func (s *Session) call(method string, params, result any) error {
	t := s.tab.Load()
	return t.call(t.session, s.Timeout, method, params, result)
}

// Browser answers the commands that are for the browser and not for the tab.
func (s *Session) Browser() Caller { return browserOf{s} }

type browserOf struct{ session *Session }

func (b browserOf) call(method string, params, result any) error {
	return b.session.tab.Load().call("", b.session.Timeout, method, params, result)
}

func (t *tab) call(session target.SessionID, timeout time.Duration, method string, params, result any) error {
	ctx, cancel := context.WithTimeout(t.ctx, timeout)
	defer cancel()
	err := t.process.endpoint(ctx, session).call(method, params, result)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		t.end(ErrUnresponsive)
	case errors.Is(err, t.process.lost):
		t.end(err)
	}
	if t.ctx.Err() != nil {
		return context.Cause(t.ctx)
	}
	return fmt.Errorf("%s: %w", method, err)
}

// Done closes when the tab can take no more commands.
func (s *Session) Done() <-chan struct{} { return s.tab.Load().ctx.Done() }

// Err says why the tab ended; nil while it lives.
func (s *Session) Err() error { return context.Cause(s.tab.Load().ctx) }

// Close disposes of the browser context, with its popups and workers. That ends even a renderer that would not answer a request to close.
// A borrowed page is only let go.
func (s *Session) Close() {
	t := s.tab.Load()
	if t == nil {
		return
	}
	if t.end(ErrClosed); s.Borrowed() {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	_ = Do(t.process.endpoint(ctx, ""), target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: s.ContextID})
	t.process.claim(s.ContextID, nil)
}
