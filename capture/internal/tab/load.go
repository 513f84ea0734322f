package tab

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/chromedp/cdproto/page"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/internal/format"
)

// Navigate loads an address and waits for its load event. The error names the
// cause when the result is no HTML page; an HTTP error status may show only in CheckDocument.
func (t *Tab) Navigate(address string) error {
	if t.stalled {
		// A load keeps its renderer, unless another site comes between.
		t.stalled = false
		if err := t.Navigate("data:text/html,"); err != nil {
			return err
		}
	}
	t.learnPageSecrets()
	address, _ = splitLogin(address)
	t.causes.change(func() { t.causes.navigating = true })
	defer t.causes.change(func() { t.causes.navigating = false })
	before := t.Documents()
	var started page.NavigateResult
	err := t.Clock.WhileNavigating(func() (err error) {
		started, err = chrome.Call(t.Session, page.Navigate, page.NavigateParams{URL: address})
		return err
	})
	if err != nil {
		return t.explainSilence(err)
	}
	request, _ := t.Log.Request(string(started.LoaderID))
	switch {
	case started.IsDownload:
		return fmt.Errorf("the answer is a download (%s), not an HTML page", request.MIME)
	case request.Status >= http.StatusBadRequest && started.ErrorText != "":
		return statusError(request.Status)
	case started.ErrorText != "":
		return unreachable(started.ErrorText, request)
	case started.LoaderID == "":
		return nil // Only the fragment changed.
	}
	return t.Clock.AwaitLoadOf(before + 1)
}

// explainSilence tells a server that never answered from a page that hangs.
func (t *Tab) explainSilence(err error) error {
	if t.Documents() == 0 && errors.Is(err, chrome.ErrUnresponsive) {
		return fmt.Errorf("the server did not answer within %s", t.Session.Timeout)
	}
	return err
}

// CheckDocument says why the present document is not a page to measure, if it is not.
func (t *Tab) CheckDocument() error {
	s := t.state()
	request, known := t.Log.Request(s.request)
	switch {
	case known && request.Status >= http.StatusBadRequest:
		return statusError(request.Status)
	case s.unreachable:
		return unreachable(request.Failure, request)
	case known && request.MIME != "text/html" && request.MIME != "application/xhtml+xml":
		return fmt.Errorf("the answer is %s, not an HTML page", request.MIME)
	}
	return nil
}

func statusError(status int32) error {
	return fmt.Errorf("the server answered HTTP %d %s", status, http.StatusText(int(status)))
}

func unreachable(code string, request format.Resource) error {
	if request.Tool == format.ToolBlocked {
		return fmt.Errorf("it leads to %s, which --isolate blocks", request.URL)
	}
	for part, cause := range map[string]string{
		"CONNECTION_REFUSED": "nothing is listening there; is the server running?",
		"NAME_":              "the host name does not resolve",
		"TOO_MANY_REDIRECTS": "it redirects in a loop",
		"ERR_CERT_":          "its TLS certificate is not trusted",
		"SSL_PROTOCOL":       "the server does not speak TLS; try http://",
		"TIMED_OUT":          "the connection timed out",
		"UNSAFE_PORT":        "browsers refuse that port",
		"EMPTY_RESPONSE":     "the server closed the connection without answering",
		"ERR_ABORTED":        "the server sent no page",
		"INVALID_AUTH":       "the server asks for credentials",
	} {
		if strings.Contains(code, part) {
			return fmt.Errorf("%s (%s)", cause, code)
		}
	}
	return fmt.Errorf("could not be reached (%s)", code)
}
