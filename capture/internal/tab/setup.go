package tab

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"golang.org/x/sync/errgroup"
)

type params = chrome.Params

type command struct {
	method string
	params params
}

func (t *Tab) setUp() error {
	t.Session.Timeout = cmp.Or(t.options.CallTimeout, chrome.CallTimeout)
	commands := slices.Concat(t.emulation(), []command{
		// The CSS, DOM and Log domains double the cost of a load, and nothing here needs them.
		{"CSS.disable", nil}, {"DOM.disable", nil}, {"Log.disable", nil},
		{"DOMStorage.enable", nil},
		{"Page.setInterceptFileChooserDialog", params{"enabled": true}},
		// A service worker would answer in the server's place, out of sight of the request log.
		{"Network.setBypassServiceWorker", params{"bypass": true}},
		{"Runtime.addBinding", params{"name": bindingName}},
		{"Page.addScriptToEvaluateOnNewDocument", params{"source": shims}},
		{"Page.addScriptToEvaluateOnNewDocument", params{"source": t.isolatedScript(), "worldName": worldName}},
	})
	if len(t.options.Headers) > 0 || t.options.Fail != nil {
		commands = append(commands, command{"Fetch.enable", nil})
	}
	if state := t.options.State; state != nil && len(state.Cookies) > 0 {
		commands = append(commands, command{"Network.setCookies", params{"cookies": state.Cookies}})
	}
	var calls errgroup.Group
	for _, c := range commands {
		calls.Go(func() error { return t.Session.Call(c.method, c.params, nil) })
	}
	calls.Go(func() error {
		return t.Session.CallBrowser("Browser.setDownloadBehavior", params{"behavior": "deny", "browserContextId": t.Session.ContextID, "eventsEnabled": true}, nil)
	})
	if err := calls.Wait(); err != nil {
		return fmt.Errorf("preparing the tab: %w", err)
	}
	return nil
}

func (t *Tab) emulation() []command {
	p, scheme := t.options.Profile, "light"
	if p.Dark {
		scheme = "dark"
	}
	// Sites serve some other page, or none, to a browser that calls itself headless.
	_, release, _ := strings.Cut(t.manifest.Browser, "/")
	agent := "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/" + release + " Safari/537.36 pagereel"
	if p.Mobile {
		agent = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/" + release + " Mobile Safari/537.36 pagereel"
	}
	commands := []command{
		{"Emulation.setDeviceMetricsOverride", params{
			"width": p.Width, "height": p.Height, "screenWidth": p.Width, "screenHeight": p.Height, "deviceScaleFactor": 1, "mobile": p.Mobile,
		}},
		{"Emulation.setEmulatedMedia", params{"features": []params{{"name": "prefers-color-scheme", "value": scheme}}}},
		{"Emulation.setFocusEmulationEnabled", params{"enabled": true}},
		{"Emulation.setUserAgentOverride", params{"userAgent": agent}},
	}
	if p.Mobile {
		commands = append(commands, command{"Emulation.setTouchEmulationEnabled", params{"enabled": true, "maxTouchPoints": 5}})
	}
	if t.options.CPUThrottle > 1 {
		commands = append(commands, command{"Emulation.setCPUThrottlingRate", params{"rate": t.options.CPUThrottle}})
	}
	return commands
}

// isolatedScript is the probe, then what the caller adds, each run only in the top document.
func (t *Tab) isolatedScript() string {
	scripts := []string{probeSource()}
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
