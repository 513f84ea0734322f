package tab

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"
	"time"

	"github.com/chromedp/cdproto/page"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/internal/format"
)

const (
	// A parsed page whose load event is held up by some asset is read without it.
	loadEventWait = 5 * time.Second
	// The wait after load, then how long DOM and network must be still, and the most page time spent on that.
	afterLoadMS = 1500
	quietMS     = 500
	maxQuietMS  = 3000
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
	before := t.state()
	var started page.NavigateResult
	answer := make(chan error, 1)
	go func() {
		var err error
		started, err = chrome.Call(t.Session, page.Navigate, page.NavigateParams{URL: address})
		answer <- err
	}()
	// A navigation made while the page's clock is paused never ends, so the clock is kept running.
	for waiting := true; waiting; {
		select {
		case err := <-answer:
			if err != nil {
				return t.explainSilence(err)
			}
			waiting = false
		default:
			if _, err := t.Clock.Follow(5); err != nil {
				return t.explainSilence(err)
			}
		}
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
	return t.awaitLoad(before.commits + 1)
}

// explainSilence tells a server that never answered from a page that hangs.
func (t *Tab) explainSilence(err error) error {
	if t.Documents() == 0 && errors.Is(err, chrome.ErrUnresponsive) {
		return fmt.Errorf("the server did not answer within %s", t.Session.Timeout)
	}
	return err
}

// AwaitLoad waits for a navigation that the page began, if there is one.
func (t *Tab) AwaitLoad() error { return t.awaitLoad(0) }

func (t *Tab) awaitLoad(commits int) error {
	start, parsedAt := time.Now(), time.Now()
	for {
		s := t.state()
		arrived := s.commits >= commits
		if !s.parsed || !arrived {
			parsedAt = time.Now()
		}
		if arrived && (!s.loading || s.parsed && time.Since(parsedAt) > loadEventWait) {
			t.change(func(s *liveState) { s.parsed, s.loading = true, false })
			return nil
		}
		if time.Since(start) > t.Session.Timeout {
			if _, err := t.Tick(false); err != nil {
				return err
			}
			return fmt.Errorf("the page was still loading after %s (a script that never ends, or a file that never arrives)", t.Session.Timeout)
		}
		if _, err := t.Clock.Follow(5); err != nil {
			return err
		}
	}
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

// Settle waits until a freshly loaded page is at rest: fonts ready, and DOM and
// network still for half a second. A page that never is gets three seconds.
func (t *Tab) Settle() error {
	if !t.Clock.Virtual() {
		// Idle callbacks never fire in virtual time, so those of the load get their turn first.
		if err := t.Reel.NextIdle(); err != nil {
			return err
		}
	}
	if err := t.Clock.Pass(afterLoadMS-quietMS, clock.Skip); err != nil {
		return err
	}
	start, stillMS, spentMS := time.Now(), -float64(clock.SliceMS), 0.0
	mutations, requests := t.Mutations(), t.Log.RequestCount()
	_, err := t.Clock.Until(func() (bool, error) {
		busy := t.Clock.AwaitsRequest()
		stillMS += clock.SliceMS
		if busy || !t.lastTick.FontsReady || t.Mutations() != mutations || t.Log.RequestCount() != requests {
			stillMS = 0
		}
		mutations, requests = t.Mutations(), t.Log.RequestCount()
		givesUp := spentMS >= maxQuietMS && (!busy || time.Since(start).Milliseconds() > clock.RequestPatienceMS)
		spentMS += clock.SliceMS
		return stillMS >= quietMS || givesUp, t.AwaitLoad()
	}, clock.Limit{MS: math.Inf(1), StepMS: clock.SliceMS})
	return err
}
