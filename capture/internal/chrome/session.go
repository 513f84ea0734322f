package chrome

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// CallTimeout bounds every command: a page in an infinite loop answers none.
const CallTimeout = 30 * time.Second

// Why a session ended before its work did.
var (
	ErrUnresponsive = errors.New("the page stopped responding (a script that never ends, or a page too heavy to read)")
	ErrCrashed      = errors.New("the page's renderer crashed")
	ErrBrowserGone  = errors.New("the browser exited")
	ErrClosed       = errors.New("the page was closed")
)

// Params are the parameters of a DevTools command.
type Params = map[string]any

// Session is one tab in a browser context of its own: no cookie, cache or storage is shared.
type Session struct {
	// ContextID and TargetID name the browser context and the tab, whose id is also its top frame's.
	ContextID, TargetID string
	// Timeout bounds each command.
	Timeout time.Duration

	ctx      context.Context
	end      context.CancelCauseFunc
	closeTab func()
	target   *chromedp.Target
	process  *process
}

// Open makes a session that ends with ctx. A nil reach leaves the network
// open. listen receives the tab's and the browser's events in order; it must
// return quickly and send no command.
func (b *Browser) Open(ctx context.Context, reach Reach, listen func(event any)) (*Session, error) {
	p, err := b.running()
	if err != nil {
		return nil, err
	}
	proxy := ""
	if reach != nil {
		if proxy, err = b.gateAddress(); err != nil {
			return nil, err
		}
	}
	s := &Session{process: p, Timeout: CallTimeout}
	s.ctx, s.end = context.WithCancelCause(ctx)
	tab, closeTab := chromedp.NewContext(p.ctx,
		chromedp.WithNewBrowserContext(func(params *target.CreateBrowserContextParams) {
			if reach != nil {
				params.ProxyServer, params.ProxyBypassList = proxy, reach.bypassList()
			}
		}),
		chromedp.WithListener(func(event any) {
			switch event.(type) {
			case *inspector.EventTargetCrashed:
				s.end(ErrCrashed)
			case *inspector.EventDetached:
				s.end(ErrClosed)
			}
			listen(event)
		}))
	s.closeTab = closeTab
	context.AfterFunc(tab, func() { s.end(ErrBrowserGone) })

	// A browser that cannot open a tab is wedged; stopping it lets the next session start another.
	watchdog := time.AfterFunc(launchTimeout, p.stop)
	defer watchdog.Stop()
	if err := errors.Join(chromedp.Do(tab), chromedp.ListenBrowser(tab, listen)); err != nil {
		s.Close()
		return nil, fmt.Errorf("opening a tab: %w", err)
	}
	opened := chromedp.FromContext(tab)
	s.target, s.ContextID, s.TargetID = opened.Target, string(opened.BrowserContextID), string(opened.Target.TargetID)
	return s, nil
}

// Call sends a command to the tab and decodes its answer into result, unless that is nil.
func (s *Session) Call(method string, params Params, result any) error {
	return s.call(s.target, method, params, result)
}

// CallBrowser sends a command to the browser.
func (s *Session) CallBrowser(method string, params Params, result any) error {
	return s.call(s.process.cdp, method, params, result)
}

func (s *Session) call(to cdp.Session, method string, params Params, result any) error {
	ctx, cancel := context.WithTimeout(s.ctx, s.Timeout)
	defer cancel()
	err := to.Call(ctx, method, params, result)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		s.end(ErrUnresponsive)
	case errors.Is(err, context.Canceled):
		s.end(ErrBrowserGone)
	}
	if s.Err() != nil {
		return s.Err()
	}
	return fmt.Errorf("%s: %w", method, err)
}

// Done closes when the session can take no more commands.
func (s *Session) Done() <-chan struct{} { return s.ctx.Done() }

// Err says why the session ended; nil while it lives.
func (s *Session) Err() error { return context.Cause(s.ctx) }

// Close disposes of the browser context, with its popups and workers.
func (s *Session) Close() {
	s.end(ErrClosed)
	if s.ContextID != "" {
		// Disposing first ends even a renderer that would not answer a request to close.
		ctx, cancel := context.WithTimeout(s.process.ctx, closeTimeout)
		defer cancel()
		_ = s.process.cdp.Call(ctx, "Target.disposeBrowserContext", Params{"browserContextId": s.ContextID}, nil)
	}
	s.closeTab()
}
