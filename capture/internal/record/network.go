package record

import (
	"math"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
)

// A body that has been silent this long is a stream, or one that the page never
// reads, for which the browser reports no end.
const bodySilenceMS = 300

// No page waits for a beacon's answer, but the guard needs a moment to rule on it.
const pingMS = 200

type network struct {
	resources []format.Resource
	// byRequest maps the browser's request id to the row of its latest hop.
	byRequest map[string]int
	// requestOf maps a URL to its latest request id.
	requestOf map[string]string
	// heardMS is when each unfinished request last showed life.
	heardMS map[int]float64
	changed chan struct{}

	resourcesDropped bool
}

func newNetwork() network {
	return network{byRequest: map[string]int{}, requestOf: map[string]string{}, heardMS: map[int]float64{}, changed: make(chan struct{}, 1)}
}

// NetworkChanged receives after a request was answered or ended.
func (l *Log) NetworkChanged() <-chan struct{} { return l.changed }

// StartRequest logs a request. For a redirect, redirectStatus is the answer to the previous hop.
func (l *Log) StartRequest(id string, r format.Resource, redirectStatus int32) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.resources) >= MaxResources {
		l.resourcesDropped = true
		return
	}
	now, nan := l.now(), math.NaN()
	r.ID, r.DocumentID, r.Action, r.URL = int32(len(l.resources)), now.Document, now.Action, URL(r.URL)
	r.Status, r.RedirectedTo, r.StartPageMS, r.StartWallMS = format.None, format.None, now.PageMS, now.WallMS
	r.Bytes, r.ResponsePageMS, r.ResponseWallMS, r.EndPageMS, r.EndWallMS = nan, nan, nan, nan, nan
	if at, known := l.byRequest[id]; known {
		hop := &l.resources[at]
		hop.Status, hop.RedirectedTo, hop.ResponsePageMS, hop.ResponseWallMS = redirectStatus, r.ID, now.PageMS, now.WallMS
		l.end(at)
	}
	l.byRequest[id], l.requestOf[r.URL], l.heardMS[int(r.ID)] = int(r.ID), id, now.WallMS
	l.resources = append(l.resources, r)
}

// UpdateRequest changes a request's row; ended says that it is over.
func (l *Log) UpdateRequest(id string, ended bool, change func(r *format.Resource, now Moment)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	at, known := l.byRequest[id]
	if !known {
		return
	}
	now := l.now()
	change(&l.resources[at], now)
	if _, open := l.heardMS[at]; open {
		l.heardMS[at] = now.WallMS
	}
	if ended {
		l.end(at)
	}
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

// ExpectShortBody shortens the wait for a body that has as good as arrived.
func (l *Log) ExpectShortBody(id string) {
	const shortSilenceMS = 15
	l.mu.Lock()
	defer l.mu.Unlock()
	if at, known := l.byRequest[id]; known && l.heardMS[at] != 0 {
		l.heardMS[at] -= bodySilenceMS - shortSilenceMS
	}
}

func (l *Log) end(at int) {
	now := l.now()
	l.resources[at].EndPageMS, l.resources[at].EndWallMS = now.PageMS, now.WallMS
	delete(l.heardMS, at)
}

// CommitDocument starts a visit of a new top document, which owns the request
// that fetched it. What the old document left pending is no longer waited for.
func (l *Log) CommitDocument(requestID string, first bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !first {
		l.document++
		l.visit++
	}
	own, known := l.byRequest[requestID]
	for at := range l.heardMS {
		if !known || at != own {
			l.resources[at].Canceled = true
			l.end(at)
		}
	}
	if known {
		l.resources[own].DocumentID = l.document
	}
}

// Awaited returns the requests that the page may be waiting for.
func (l *Log) Awaited() (awaited []format.Resource) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.now().WallMS
	for at, heard := range l.heardMS {
		r := l.resources[at]
		answered := !math.IsNaN(r.ResponseWallMS)
		switch {
		case r.Type == "websocket", r.Type == "eventsource", r.Type == "preflight", r.Type == "ping" && now-heard > pingMS:
		case !answered, r.Type == "document", r.Type == "script", r.Type == "stylesheet", r.Type == "font":
			awaited = append(awaited, r)
		case now-heard < bodySilenceMS && r.Type != "media" && !strings.Contains(r.MIME, "stream"):
			awaited = append(awaited, r)
		}
	}
	return awaited
}

// Unanswered returns the age of the youngest fetch or XHR that has had no
// answer for at least minAgeMS, and whether there is one.
func (l *Log) Unanswered(minAgeMS float64) (ageMS float64, found bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.now().WallMS
	for at := range l.heardMS {
		r := &l.resources[at]
		if age := now - r.StartWallMS; (r.Type == "fetch" || r.Type == "xhr") && math.IsNaN(r.ResponseWallMS) && age >= minAgeMS && (!found || age < ageMS) {
			ageMS, found = age, true
		}
	}
	return ageMS, found
}

// Request returns the latest hop of a request.
func (l *Log) Request(id string) (format.Resource, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	at, known := l.byRequest[id]
	if !known {
		return format.Resource{}, false
	}
	return l.resources[at], true
}

// RequestID returns the browser's id of the latest request for a URL, or "".
func (l *Log) RequestID(url string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	url, _, _ = strings.Cut(url, "#")
	return l.requestOf[url]
}

// Resources returns the requests from the given index on.
func (l *Log) Resources(from int) []format.Resource {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.resources[from:])
}

// RequestCount is the number of requests so far.
func (l *Log) RequestCount() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.resources)
}
