package record

import (
	"slices"

	"github.com/pagereel/pagereel/internal/format"
)

// toldByBrowser lists the events that name no element, and so outlast the recording that they came in.
var toldByBrowser = []string{
	format.EventConsole, format.EventException, format.EventNavigation, format.EventHistory, format.EventLoad, format.EventDialog,
}

// KeepPresentDocument makes the log that of a new capture, which starts with what the present document has done so far.
func (l *Log) KeepPresentDocument() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.events = slices.DeleteFunc(l.events, func(e format.Event) bool { return e.Visit != l.visit || !slices.Contains(toldByBrowser, e.Type) })
	for i := range l.events {
		l.events[i].Visit, l.events[i].Action = 0, format.None
	}
	l.network = l.ofDocument(l.document)
	l.visit, l.document, l.action, l.actions, l.repeats, l.eventsDropped = 0, 0, format.None, nil, map[repeat]int{}, false
}

// ofDocument returns one document's requests, numbered afresh.
func (n *network) ofDocument(document int32) network {
	kept, moved := newNetwork(), map[int]int{}
	kept.resourcesDropped = n.resourcesDropped
	for at, r := range n.resources {
		if r.DocumentID == document {
			moved[at] = len(kept.resources)
			r.ID, r.DocumentID, r.Action = int32(moved[at]), 0, format.None
			kept.resources = append(kept.resources, r)
		}
	}
	for i, r := range kept.resources {
		if next, redirected := moved[int(r.RedirectedTo)]; redirected {
			kept.resources[i].RedirectedTo = int32(next)
		}
		kept.requestOf[r.URL] = n.requestOf[r.URL]
	}
	for id, at := range n.byRequest {
		if to, stays := moved[at]; stays {
			kept.byRequest[id] = to
		}
	}
	for at, heard := range n.heardMS {
		if to, stays := moved[at]; stays {
			kept.heardMS[to] = heard
		}
	}
	kept.changed = n.changed
	return kept
}
