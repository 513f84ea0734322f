package chrome

// The types of Child. A Frame is one that has a process of its own.
const (
	Popup         = "page"
	Frame         = "iframe"
	Worker        = "worker"
	SharedWorker  = "shared_worker"
	ServiceWorker = "service_worker"
)

// Child is something that a tab's page has started, and that runs scripts and makes requests apart from it. It is a Sender.
type Child struct {
	Type, ID, URL string

	endpoint
}

// ChildEvent is an event of a Child: Attached, the protocol's own, and at last Detached.
type ChildEvent struct {
	Child *Child
	Event any
}

// Attached comes before a child's first script runs. What the listener sends takes effect before that too.
type Attached struct{}

// Detached says that a target is gone.
type Detached struct{}
