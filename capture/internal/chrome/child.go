package chrome

import "github.com/chromedp/cdproto/target"

// The types of Child. A Frame is one that has a process of its own.
const (
	Popup         = "page"
	Frame         = "iframe"
	Worker        = "worker"
	SharedWorker  = "shared_worker"
	ServiceWorker = "service_worker"
)

// Child is something that a tab's page has started, and that runs scripts and makes requests apart from it.
type Child struct {
	Type, ID, URL string

	conn    *conn
	session target.SessionID
}

// Send queues a command for the child, and does not wait for it.
func (c *Child) Send(method string, params Params) { c.conn.send(c.session, method, params) }

// ChildEvent is an event of a Child: Attached, the protocol's own, and at last Detached.
type ChildEvent struct {
	Child *Child
	Event any
}

// Attached comes before a child's first script runs. What the listener sends takes effect before that too.
type Attached struct{}

// Detached says that a target is gone.
type Detached struct{}
