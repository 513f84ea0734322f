package tab

import (
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domstorage"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/security"
	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/web/address"
)

// task is one command of a tab's preparation. The tasks run side by side.
type task func(chrome.Caller) error

func command[P, R any](c cdp.Command[P, R], params P) task {
	return func(to chrome.Caller) error { return chrome.Do(to, c, params) }
}

// setUp prepares a blank tab. The cookies are set only in a new browser context, since the server may have replaced them.
func (t *Tab) setUp(newContext bool) error {
	t.Session.Timeout = t.options.CallTimeout
	shims := probe.SocketScript() + probe.ShimScript() + t.handshakeScript()
	probes := probe.IsolatedScript(t.options.State, t.options.CSS, t.options.Scripts)
	tasks := append(t.emulation(),
		command(domstorage.Enable, cdp.Empty{}),
		command(page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true}),
		command(fetch.Enable, t.interception()),
		command(runtime.AddBinding, runtime.AddBindingParams{Name: probe.SocketBinding}),
		command(runtime.AddBinding, runtime.AddBindingParams{Name: probe.ReportBinding}),
		command(page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: shims}),
		command(page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: probes, WorldName: probe.WorldName}),
	)
	if address.OnThisMachine(t.options.Target) {
		// A development server signs its own certificate.
		tasks = append(tasks, command(security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true}))
	}
	var calls errgroup.Group
	for _, run := range tasks {
		calls.Go(func() error {
			err := run(t.Session)
			// The locale and the time zone belong to a process, which a replaced page may share with the old one.
			if err != nil && strings.Contains(err.Error(), "already in effect") {
				return nil
			}
			return err
		})
	}
	if state := t.options.State; newContext && state != nil && len(state.Cookies) > 0 {
		calls.Go(func() error { return t.Session.SetCookies(state.Cookies) })
	}
	calls.Go(func() error {
		return chrome.Do(t.Session.Browser(), browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
			Behavior: browser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: t.Session.ContextID, EventsEnabled: new(true),
		})
	})
	if err := calls.Wait(); err != nil {
		return fmt.Errorf("preparing the tab: %w", err)
	}
	return nil
}
