package chrome

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
)

// process is a connected browser. It hands each event to the tab that it concerns.
type process struct {
	*conn
	version string
	// stop ends the connection and a launched browser, and returns what that printed.
	stop func() string

	// routing is held while a listener runs, so none runs for a tab that has been removed.
	routing  sync.Mutex
	contexts map[cdp.BrowserContextID]*tab
	routes   map[target.SessionID]route
}

// route leads to a tab, or to one of its children.
type route struct {
	tab   *tab
	child *Child
}

// start connects to the remote browser, or launches the first installed one that runs.
// One may lack a usable sandbox where another has it.
func start(options Options) (*process, error) {
	if options.Remote != "" {
		return connect("at "+options.Remote, func() (link, error) { return dial(options.Remote) })
	}
	paths, err := Find(options.Window)
	failures := []error{err}
	for _, path := range paths {
		p, err := connect(path, func() (link, error) { return launch(path, options.Window) })
		if err == nil {
			return p, nil
		}
		failures = append(failures, err)
	}
	return nil, errors.Join(failures...)
}

func connect(name string, open func() (link, error)) (*process, error) {
	l, err := open()
	if err != nil {
		return nil, fmt.Errorf("could not start the browser %s: %w", name, err)
	}
	p := &process{contexts: map[cdp.BrowserContextID]*tab{}, routes: map[target.SessionID]route{}}
	p.conn = newConn(l.transport, p.dispatch)
	p.stop = sync.OnceValue(func() string {
		// A browser that outlived its connection would let go of the requests that are being held.
		defer p.end(ErrBrowserGone)
		return l.release()
	})
	p.start()
	if err := p.greet(); err != nil {
		if errors.Is(err, context.DeadlineExceeded) {
			err = errors.New("it did not answer in time")
		}
		return nil, errors.New(strings.TrimSpace(fmt.Sprintf("could not start the browser %s: %v\n%s", name, err, p.stop())))
	}
	return p, nil
}

func (p *process) greet() error {
	ctx, cancel := context.WithTimeout(context.Background(), launchTimeout)
	defer cancel()
	about, err := Call(p.endpoint(ctx, ""), browser.GetVersion, cdp.Empty{})
	if err != nil {
		return err
	}
	p.version = about.Product
	return Do(p.endpoint(ctx, ""), target.SetAutoAttach, holdingAtStart("page", ServiceWorker, SharedWorker))
}

// holdingAtStart has each new target of the given types wait, so that it is prepared before its first script runs.
func holdingAtStart(types ...string) target.SetAutoAttachParams {
	filter := make(target.Filter, len(types))
	for i, kind := range types {
		filter[i].Type = kind
	}
	return target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true), Filter: filter}
}

func (p *process) dispatch(session target.SessionID, event any) {
	p.routing.Lock()
	defer p.routing.Unlock()
	switch e := event.(type) {
	case *target.EventAttachedToTarget:
		p.attach(session, e)
	case *target.EventDetachedFromTarget:
		p.routes[e.SessionID].deliver(Detached{})
		delete(p.routes, e.SessionID)
	default:
		if session != "" {
			p.routes[session].deliver(event)
			return
		}
		for _, t := range p.contexts {
			t.hear(event)
		}
	}
}

func (r route) deliver(event any) {
	switch {
	case r.child != nil:
		r.tab.hear(ChildEvent{r.child, event})
	case r.tab != nil:
		r.tab.hear(event)
	}
}

// attach gives a new target to the tab in whose browser context it runs. Those of other people are let go.
func (p *process) attach(parent target.SessionID, e *target.EventAttachedToTarget) {
	info, attached := e.TargetInfo, p.endpoint(p.ctx, e.SessionID)
	t := p.contexts[info.BrowserContextID]
	if parent != "" {
		t = p.routes[parent].tab
	}
	switch {
	case t == nil:
		Send(attached, runtime.RunIfWaitingForDebugger, cdp.Empty{})
		Send(p.endpoint(p.ctx, parent), target.DetachFromTarget, target.DetachFromTargetParams{SessionID: e.SessionID})
		return
	case info.Type == "page" && t.session == "":
		t.session, t.id = e.SessionID, info.TargetID
		p.routes[e.SessionID] = route{tab: t}
		close(t.attached)
	default:
		r := route{t, &Child{Type: info.Type, ID: string(info.TargetID), URL: info.URL, endpoint: attached}}
		p.routes[e.SessionID] = r
		r.deliver(Attached{})
	}
	Send(attached, target.SetAutoAttach, holdingAtStart(Worker, Frame))
	Send(attached, runtime.RunIfWaitingForDebugger, cdp.Empty{})
}

// claim makes t the tab that gets a browser context's next page and all else in it; nil for none.
func (p *process) claim(contextID cdp.BrowserContextID, t *tab) {
	p.routing.Lock()
	defer p.routing.Unlock()
	if old := p.contexts[contextID]; old != nil {
		for session, r := range p.routes {
			if r.tab != old {
				continue
			}
			// Service workers outlive a tab, and pass to the one that replaces it.
			if delete(p.routes, session); t != nil && r.child != nil {
				p.routes[session] = route{t, r.child}
			}
		}
	}
	if delete(p.contexts, contextID); t != nil {
		p.contexts[contextID] = t
	}
}
