package tab

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/recording/session"
	"github.com/pagereel/pagereel/internal/web/address"
)

type params = chrome.Params

type command struct {
	method string
	params params
}

// setUp prepares a blank tab. The cookies are set only in a new browser context, since the server may have replaced them.
func (t *Tab) setUp(newContext bool) error {
	t.Session.Timeout = cmp.Or(t.options.CallTimeout, chrome.CallTimeout)
	commands := slices.Concat(t.emulation(), []command{
		{"DOMStorage.enable", nil},
		{"Page.setInterceptFileChooserDialog", params{"enabled": true}},
		{"Fetch.enable", t.interception()},
		{"Runtime.addBinding", params{"name": socketBinding}},
		{"Runtime.addBinding", params{"name": bindingName}},
		{"Page.addScriptToEvaluateOnNewDocument", params{"source": probe.Sockets + probe.Shims + t.handshakeScript()}},
		{"Page.addScriptToEvaluateOnNewDocument", params{"source": t.isolatedScript(), "worldName": worldName}},
	})
	if address.OnThisMachine(t.options.Target) {
		// A development server signs its own certificate.
		commands = append(commands, command{"Security.setIgnoreCertificateErrors", params{"ignore": true}})
	}
	if state := t.options.State; newContext && state != nil && len(state.Cookies) > 0 {
		commands = append(commands, command{"Network.setCookies", params{"cookies": session.ForBrowser(state.Cookies)}})
	}
	var calls errgroup.Group
	for _, c := range commands {
		calls.Go(func() error {
			err := t.Session.Call(c.method, c.params, nil)
			// The locale and the time zone belong to a process, which a replaced page may share with the old one.
			if err != nil && strings.Contains(err.Error(), "already in effect") {
				return nil
			}
			return err
		})
	}
	calls.Go(func() error {
		return t.Session.CallBrowser("Browser.setDownloadBehavior", params{"behavior": "deny", "browserContextId": t.Session.ContextID, "eventsEnabled": true}, nil)
	})
	if err := calls.Wait(); err != nil {
		return fmt.Errorf("preparing the tab: %w", err)
	}
	return nil
}

// isolatedScript is the probe, then what the caller adds, each run only in the top document.
func (t *Tab) isolatedScript() string {
	scripts := []string{probe.Reel}
	if t.options.State != nil {
		scripts = append(scripts, invocation("reel.restoreStorage", t.options.State.Origins, t.options.State.SessionStorage))
	}
	if t.options.CSS != "" {
		scripts = append(scripts, invocation("reel.adoptStyles", t.options.CSS))
	}
	return "if (window === top) {\n(() => {\n" + strings.Join(append(scripts, t.options.Scripts...), "\n})();\n(() => {\n") + "\n})();\n}"
}

// invocation is the source of a call whose arguments are plain data.
func invocation(function string, args ...any) string {
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		panic(fmt.Sprintf("tab: the arguments of %s are not JSON: %v", function, err))
	}
	return function + "(..." + string(list) + ")"
}
