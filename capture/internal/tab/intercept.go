package tab

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/pagereel/pagereel/capture/internal/chrome"
)

// interception is the parameters of Fetch.enable. Each paused request costs a round trip,
// so those that cannot write are left alone unless an option concerns them too.
func (t *Tab) interception() fetch.EnableParams {
	if len(t.options.Headers) > 0 || t.options.Fail != nil || t.login != nil {
		return fetch.EnableParams{HandleAuthRequests: new(t.login != nil)}
	}
	var patterns []*fetch.RequestPattern
	for _, kind := range []network.ResourceType{
		network.ResourceTypeDocument, network.ResourceTypeXHR, network.ResourceTypeFetch,
		network.ResourceTypePing, network.ResourceTypeCSPViolationReport, network.ResourceTypeOther,
	} {
		patterns = append(patterns, &fetch.RequestPattern{ResourceType: kind})
	}
	return fetch.EnableParams{Patterns: patterns}
}

// handleFetch answers a paused request through the tab or the child that paused it.
func (t *Tab) handleFetch(from chrome.Sender, event any) {
	switch e := event.(type) {
	case *fetch.EventRequestPaused:
		t.intercept(from, e)
	case *fetch.EventAuthRequired:
		t.authenticate(from, e)
	}
}

// intercept breaks a request on purpose, or else leaves it to the guard.
func (t *Tab) intercept(from chrome.Sender, e *fetch.EventRequestPaused) {
	if e.ResponseErrorReason != "" || e.ResponseStatusCode != 0 {
		t.park(from, e.RequestID)
		return
	}
	blocked, status := t.reach.Blocks(e.Request.URL), 0
	if t.options.Fail != nil && !blocked {
		status = t.options.Fail(e.Request.Method, e.Request.URL)
	}
	switch {
	case blocked:
		t.release(from, e)
	case status == Offline:
		failRequest(from, e.RequestID, network.ErrorReasonInternetDisconnected)
	case status != 0:
		chrome.Send(from, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID: e.RequestID, ResponseCode: int64(status),
			ResponseHeaders: []*fetch.HeaderEntry{{Name: "Content-Type", Value: "application/json"}},
			Body:            []byte(`{"error":"failed on purpose by pagereel"}`),
		})
	default:
		t.guardRequest(from, e)
	}
}

func failRequest(from chrome.Sender, id fetch.RequestID, reason network.ErrorReason) {
	chrome.Send(from, fetch.FailRequest, fetch.FailRequestParams{RequestID: id, ErrorReason: reason})
}

// release lets a request go on, with the extra headers if it is for the target's origin.
func (t *Tab) release(from chrome.Sender, e *fetch.EventRequestPaused) {
	request := fetch.ContinueRequestParams{RequestID: e.RequestID}
	if len(t.options.Headers) > 0 && sameOrigin(e.Request.URL, t.options.Target) {
		request.Headers = withHeaders(e.Request.Headers, t.options.Headers)
	}
	chrome.Send(from, fetch.ContinueRequest, request)
}

// authenticate answers the target's challenge, once for each request, with the user and password of its address.
func (t *Tab) authenticate(from chrome.Sender, e *fetch.EventAuthRequired) {
	answer := fetch.AuthChallengeResponse{Response: fetch.AuthChallengeResponseResponseCancelAuth}
	_, again := t.challenged.LoadOrStore(e.RequestID, true)
	if !again && e.AuthChallenge.Source != fetch.AuthChallengeSourceProxy && sameOrigin(e.AuthChallenge.Origin, t.options.Target) {
		answer.Response, answer.Username = fetch.AuthChallengeResponseResponseProvideCredentials, t.login.Username()
		answer.Password, _ = t.login.Password()
	}
	chrome.Send(from, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: e.RequestID, AuthChallengeResponse: &answer})
}

// splitLogin takes the user and password out of an address. A page that has them in its own can make no fetch by a relative one.
func splitLogin(address string) (string, *url.Userinfo) {
	u, err := url.Parse(address)
	if err != nil || u.User == nil {
		return address, nil
	}
	login := u.User
	u.User = nil
	return u.String(), login
}

func lowerCased(headers network.Headers) map[string]string {
	lower := map[string]string{}
	for name, value := range headers {
		lower[strings.ToLower(name)] = fmt.Sprint(value)
	}
	return lower
}

func withHeaders(own network.Headers, extra map[string]string) (list []*fetch.HeaderEntry) {
	merged := lowerCased(own)
	for name, value := range extra {
		merged[strings.ToLower(name)] = value
	}
	for name, value := range merged {
		list = append(list, &fetch.HeaderEntry{Name: name, Value: value})
	}
	return list
}

func sameOrigin(a, b string) bool {
	first, errA := url.Parse(a)
	second, errB := url.Parse(b)
	return errA == nil && errB == nil && first.Scheme == second.Scheme && hostOf(first) == hostOf(second)
}

// hostOf spells a host as browsers do, without its scheme's usual port.
func hostOf(u *url.URL) string {
	return strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
}
