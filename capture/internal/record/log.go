package record

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/pagereel/pagereel/internal/format"
)

const (
	// MaxEvents and MaxResources bound a capture's logs; past them the evidence is marked truncated.
	MaxEvents    = 200_000
	MaxResources = 50_000
	// An animation loop or a chatty logger repeats itself without end.
	maxRepeats    = 50
	maxEventBytes = 4096
)

// Moment is where a capture stands: its clocks, and what new rows belong to.
type Moment struct {
	PageMS, WallMS          float64
	Visit, Document, Action int32
}

// Log holds a capture's clocks, requests, events and actions. It is safe for concurrent use.
type Log struct {
	mu      sync.Mutex
	started time.Time
	// pageMS is the page's clock once it is virtual, and NaN before.
	pageMS                  float64
	visit, document, action int32

	events  []format.Event
	repeats map[repeat]int
	actions []format.Action
	network

	eventsDropped bool
}

type repeat struct {
	action           int32
	kind, name, text string
}

// NewLog starts the clocks.
func NewLog() *Log {
	return &Log{started: time.Now(), pageMS: math.NaN(), action: format.None, repeats: map[repeat]int{}, network: newNetwork()}
}

// Now returns the present moment.
func (l *Log) Now() Moment {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.now()
}

func (l *Log) now() Moment {
	wall := float64(time.Since(l.started).Microseconds()) / 1000
	m := Moment{l.pageMS, wall, l.visit, l.document, l.action}
	if math.IsNaN(m.PageMS) {
		m.PageMS = wall
	}
	return m
}

// Advance moves the page's clock, which from then on moves in no other way.
func (l *Log) Advance(ms float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pageMS = l.now().PageMS + ms
}

// NewVisit starts another page view of the same document.
func (l *Log) NewVisit() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.visit++
}

// NewEvent returns an event with no element and no value.
func NewEvent(kind, name, text string) format.Event {
	return format.Event{Type: kind, Name: name, Text: text, Node: format.None, Value: math.NaN()}
}

// AddEvent logs something that happened agoMS ago on the page's clock.
func (l *Log) AddEvent(event format.Event, agoMS float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.addEvent(l.action, event, agoMS)
}

// AddEventUnder logs something that an earlier action caused.
func (l *Log) AddEventUnder(action int32, event format.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.addEvent(action, event, 0)
}

func (l *Log) addEvent(action int32, event format.Event, agoMS float64) {
	if event.Type == format.EventWrite || event.Type == format.EventCall || event.Type == format.EventStorage || event.Type == format.EventConsole || event.Type == format.EventDialog {
		key := repeat{action, event.Type, event.Name, event.Text + event.URL}
		if l.repeats[key] >= maxRepeats {
			return
		} else if len(l.events) < MaxEvents {
			l.repeats[key]++
		}
	}
	if len(l.events) >= MaxEvents {
		l.eventsDropped = true
		return
	}
	now := l.now()
	event.Visit, event.Action, event.PageMS, event.WallMS = now.Visit, action, max(0, now.PageMS-agoMS), now.WallMS
	event.Text, event.URL = Cut(event.Text, maxEventBytes), URL(event.URL)
	l.events = append(l.events, event)
}

// Events returns the events from the given index on, in the order they were learned.
func (l *Log) Events(from int) []format.Event {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.events[from:])
}

// NewAction returns an action aimed at nothing.
func NewAction(origin, kind string) format.Action {
	return format.Action{Origin: origin, Kind: kind, Node: format.None, Receiver: format.None, X: absent, Y: absent}
}

// Begin logs an action; later requests and events carry its id.
func (l *Log) Begin(action format.Action, lastSnapshot int32) int32 {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.now()
	action.ID, action.Visit, action.PageMS, action.WallMS = int32(len(l.actions)), now.Visit, now.PageMS, now.WallMS
	action.Before, action.After = lastSnapshot, format.None
	l.actions, l.action = append(l.actions, action), action.ID
	return action.ID
}

// Amend changes the latest action, if there is one.
func (l *Log) Amend(change func(*format.Action)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.action != format.None {
		change(&l.actions[l.action])
	}
}

// Fill sets the tables of page that the log keeps, and says which were cut short.
func (l *Log) Fill(page *format.Page) (eventsDropped, resourcesDropped bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	page.Events, page.Actions, page.Resources = slices.Clone(l.events), slices.Clone(l.actions), slices.Clone(l.resources)
	slices.SortStableFunc(page.Events, func(a, b format.Event) int { return cmp.Compare(a.PageMS, b.PageMS) })
	end := l.now()
	for i := len(page.Actions) - 1; i >= 0; i-- {
		a := &page.Actions[i]
		a.EndPageMS, a.EndWallMS, end.PageMS, end.WallMS = end.PageMS, end.WallMS, a.PageMS, a.WallMS
	}
	return l.eventsDropped, l.resourcesDropped
}
