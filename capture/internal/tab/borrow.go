package tab

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/profile"
)

// Borrow starts to log what a page that someone else drives does. Until Resume only a listener for typed secrets runs in it.
// Of the options only Styles, Redact and SecretParams apply. Close ends the loan, and leaves the page open.
func Borrow(ctx context.Context, loan chrome.Loan, options Options) (*Tab, error) {
	// Nothing turns virtual time off again.
	t := newTab(Options{
		RealTime: true, CallTimeout: chrome.BorrowedTimeout, loadEventWait: time.Second,
		Styles: options.Styles, Redact: options.Redact, SecretParams: options.SecretParams,
	})
	var err error
	if t.Session, t.manifest.Browser, err = loan.Open(ctx, t.handle); err != nil {
		return nil, err
	}
	close(t.opened)
	if err := t.listenToBorrowed(); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *Tab) listenToBorrowed() error {
	chrome.Send(t.Session, inspector.Enable, cdp.Empty{})
	chrome.Send(t.Session, network.Enable, network.EnableParams{})
	chrome.Send(t.Session, page.Enable, page.EnableParams{})
	// This repeats the errors and warnings that the document has logged so far.
	chrome.Send(t.Session, runtime.Enable, cdp.Empty{})
	chrome.Send(t.Session, runtime.AddBinding, runtime.AddBindingParams{Name: probe.TypingBinding, ExecutionContextName: probe.WorldName})
	chrome.Send(t.Session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: probe.TypingScript(), WorldName: probe.WorldName, RunImmediately: new(true),
	})
	frames, err := chrome.Call(t.Session, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return err
	}
	t.change(func(s *liveState) {
		if top := frames.FrameTree.Frame; s.commits == 0 {
			s.commits, s.parsed = 1, true
			s.request, s.url, s.unreachable = string(top.LoaderID), top.URL+top.URLFragment, top.UnreachableURL != ""
		}
	})
	return nil
}

// Resume starts a new recording of a borrowed page's present document. Call Suspend after it, whatever it returns.
func (t *Tab) Resume() error {
	if t.state().dialog {
		return errors.New("a JavaScript dialog is open, and the page stands still until it is answered")
	}
	if err := t.Clock.AwaitLoad(); err != nil {
		return err
	}
	if t.state().unreachable {
		return errors.New("the page could not be loaded: it is the browser's own error page")
	}
	t.Log.KeepPresentDocument()
	t.Pages, t.world, t.base, t.darkDesign = record.NewPages(), world{}, nil, false
	if err := t.installProbe(); err != nil {
		return err
	}
	device, err := t.Reel.ReadDevice()
	if err != nil {
		return err
	}
	t.options.Target, t.options.Profile = t.URL(), profile.Named(device)
	t.learnOptionSecrets()
	t.startManifest(t.manifest.Browser)
	t.manifest.Options.Borrowed, t.resumedMS = true, t.Log.Now().WallMS
	t.Mark(format.EvidenceActions, format.Complete, "a borrowed page gets no hover, focus, click or scroll, so only the screen that showed was sampled and pictured")
	return t.logEarlierRequests()
}

func (t *Tab) installProbe() error {
	if err := t.enterWorld(); err != nil {
		return t.orNavigated(err)
	}
	ran, err := chrome.Call(t.Session, runtime.Evaluate, runtime.EvaluateParams{Expression: probe.BorrowerScript(), ContextID: t.world.context})
	if err != nil {
		return t.orNavigated(err)
	}
	if thrown := ran.ExceptionDetails; thrown != nil {
		return fmt.Errorf("the probe did not start: %s", describe(thrown.Exception))
	}
	return nil
}

// Suspend takes the probe out of a borrowed page. A page that has gone needs nothing undone.
func (t *Tab) Suspend() {
	if !t.state().dialog {
		_ = t.Reel.Leave()
	}
}
