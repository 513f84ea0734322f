package chrome

import (
	"context"
	"fmt"
	"io"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// Loan is a page that someone else drives. Nothing of it is held, followed or closed.
type Loan struct {
	transport chromedp.Transport
	// choose picks one of a browser's tabs; nil when the transport is a page's own.
	choose func([]OpenTab) (OpenTab, error)
}

// OpenTab is one of a running browser's tabs.
type OpenTab struct {
	URL, Title string

	id target.ID
}

// LoanOver is the page at the far end of a wire, which carries its session's messages, each ended by a zero byte.
func LoanOver(wire io.ReadWriteCloser) Loan { return Loan{transport: chromedp.NewPipeConn(wire, wire)} }

// LoanFrom is the tab that choose picks in the browser with a DevTools address.
func LoanFrom(address string, choose func([]OpenTab) (OpenTab, error)) (Loan, error) {
	l, err := dial(address)
	if err != nil {
		return Loan{}, fmt.Errorf("could not reach the browser at %s: %w", address, err)
	}
	return Loan{l.transport, choose}, nil
}

// Open makes the session of the page, with no domain enabled, and returns the browser's version.
// listen is as for Browser.Open. The loan ends with the session, or with an error.
func (l Loan) Open(ctx context.Context, listen func(event any)) (s *Session, version string, err error) {
	t := &tab{process: &process{}, listen: listen}
	t.ctx, t.end = context.WithCancelCause(ctx)
	t.process.conn = newConn(l.transport, func(_ target.SessionID, event any) {
		if _, detached := event.(*target.EventDetachedFromTarget); detached {
			event = Detached{}
		}
		t.hear(event)
	})
	if l.choose == nil {
		// A page's own wire ends with that page.
		t.process.lost = ErrClosed
	}
	context.AfterFunc(t.process.ctx, func() { t.end(t.process.lost) })
	context.AfterFunc(t.ctx, func() { t.process.end(ErrClosed) })
	t.process.start()
	s = &Session{Timeout: BorrowedTimeout, ctx: ctx, listen: listen}
	s.tab.Store(t)
	if version, err = l.attach(s, t); err != nil {
		s.Close()
		return nil, "", err
	}
	return s, version, nil
}

func (l Loan) attach(s *Session, t *tab) (version string, err error) {
	about, err := Call(s.Browser(), browser.GetVersion, cdp.Empty{})
	if err == nil && l.choose != nil {
		t.session, err = l.attachToChosen(s.Browser())
	}
	if err != nil {
		return "", err
	}
	frames, err := Call(s, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return "", err
	}
	t.id = target.ID(frames.FrameTree.Frame.ID)
	return about.Product, nil
}

func (l Loan) attachToChosen(to Caller) (target.SessionID, error) {
	all, err := Call(to, target.GetTargets, target.GetTargetsParams{})
	if err != nil {
		return "", err
	}
	var tabs []OpenTab
	for _, info := range all.TargetInfos {
		if info.Type == "page" && info.Subtype == "" {
			tabs = append(tabs, OpenTab{info.URL, info.Title, info.TargetID})
		}
	}
	chosen, err := l.choose(tabs)
	if err != nil {
		return "", err
	}
	attached, err := Call(to, target.AttachToTarget, target.AttachToTargetParams{TargetID: chosen.id, Flatten: new(true)})
	return attached.SessionID, err
}

// Borrowed reports whether the page is someone else's.
func (s *Session) Borrowed() bool { return s.browser == nil }
