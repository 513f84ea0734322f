package tab

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
)

// sender is the tab's session or one of its children: whichever paused a request must answer it.
type sender interface {
	Send(method string, params params)
}

// interception is the parameters of Fetch.enable. Each paused request costs a round trip,
// so those that cannot write are left alone unless an option concerns them too.
func (t *Tab) interception() params {
	if len(t.options.Headers) > 0 || t.options.Fail != nil || t.login != nil {
		return params{"handleAuthRequests": t.login != nil}
	}
	var patterns []params
	for _, kind := range []string{"Document", "XHR", "Fetch", "Ping", "CSPViolationReport", "Other"} {
		patterns = append(patterns, params{"resourceType": kind})
	}
	return params{"patterns": patterns}
}

func (t *Tab) handleFetch(from sender, event any) {
	switch e := event.(type) {
	case *fetch.EventRequestPaused:
		t.intercept(from, e)
	case *fetch.EventAuthRequired:
		t.authenticate(from, e)
	}
}

// intercept breaks a request on purpose, or else leaves it to the guard.
func (t *Tab) intercept(from sender, e *fetch.EventRequestPaused) {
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
		from.Send("Fetch.failRequest", params{"requestId": e.RequestID, "errorReason": "InternetDisconnected"})
	case status != 0:
		from.Send("Fetch.fulfillRequest", params{
			"requestId": e.RequestID, "responseCode": status,
			"responseHeaders": []params{{"name": "Content-Type", "value": "application/json"}},
			"body":            base64.StdEncoding.EncodeToString([]byte(`{"error":"failed on purpose by pagereel"}`)),
		})
	default:
		t.guardRequest(from, e)
	}
}

// release lets a request go on, with the extra headers if it is for the target's origin.
func (t *Tab) release(from sender, e *fetch.EventRequestPaused) {
	request := params{"requestId": e.RequestID}
	if len(t.options.Headers) > 0 && sameOrigin(e.Request.URL, t.options.Target) {
		request["headers"] = withHeaders(e.Request.Headers, t.options.Headers)
	}
	from.Send("Fetch.continueRequest", request)
}

// authenticate answers the target's challenge, once for each request, with the user and password of its address.
func (t *Tab) authenticate(from sender, e *fetch.EventAuthRequired) {
	answer := params{"response": "CancelAuth"}
	_, again := t.challenged.LoadOrStore(e.RequestID, true)
	if !again && e.AuthChallenge.Source != "Proxy" && sameOrigin(e.AuthChallenge.Origin, t.options.Target) {
		password, _ := t.login.Password()
		answer = params{"response": "ProvideCredentials", "username": t.login.Username(), "password": password}
	}
	from.Send("Fetch.continueWithAuth", params{"requestId": e.RequestID, "authChallengeResponse": answer})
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

func withHeaders(own network.Headers, extra map[string]string) (list []params) {
	merged := lowerCased(own)
	for name, value := range extra {
		merged[strings.ToLower(name)] = value
	}
	for name, value := range merged {
		list = append(list, params{"name": name, "value": value})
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
