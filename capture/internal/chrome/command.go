package chrome

import "github.com/chromedp/cdproto/cdp"

// Caller answers commands: a Session's tab, or its browser.
type Caller interface {
	call(method string, params, result any) error
}

// Sender takes commands whose outcome nobody waits for: a Session's tab, or a Child.
type Sender interface {
	send(method string, params any)
}

// Call sends a command and returns its answer.
func Call[P, R any](to Caller, command cdp.Command[P, R], params P) (R, error) {
	var result R
	err := to.call(command.Method, params, &result)
	return result, err
}

// Do sends a command and waits until it is done.
func Do[P, R any](to Caller, command cdp.Command[P, R], params P) error {
	return to.call(command.Method, params, nil)
}

// Send queues a command and never blocks, so a listener may use it. Commands leave in order.
func Send[P, R any](to Sender, command cdp.Command[P, R], params P) {
	to.send(command.Method, params)
}
