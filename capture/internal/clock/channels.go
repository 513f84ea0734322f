package clock

import (
	"sync"
	"time"
)

const (
	// channelPatience is how long a channel may be silent and still be expected to speak.
	channelPatience = 3 * time.Second
	// habitMargin is added to the longest that a channel has been seen to take.
	habitMargin = 60 * time.Millisecond
)

// turn is the latest thing that happened on a channel.
type turn int

const (
	opened turn = iota
	sent
	heard
)

// Channels follows a page's sockets, event streams and workers. They live in real time and never say that
// they are done, so each is awaited for a while after its latest turn. Once a channel has let that time
// pass, it and later ones of its name are awaited only for as long as they have ever taken.
type Channels struct {
	now func() time.Time

	mu     sync.Mutex
	open   map[string]*channel
	habits map[situation]habit
}

type situation struct {
	name  string
	after turn
}

type channel struct {
	situation
	since time.Time
}

// habit is how channels of one name behave after one kind of turn.
type habit struct {
	slowest    time.Duration
	fellSilent bool
}

func newChannels(now func() time.Time) *Channels {
	return &Channels{now: now, open: map[string]*channel{}, habits: map[situation]habit{}}
}

// Open starts to follow a channel. Its name is equal for channels that are expected to behave alike.
func (c *Channels) Open(id, name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.open[id] = &channel{situation{name, opened}, c.now()}
}

// Sent says that the page has sent something on a channel.
func (c *Channels) Sent(id string) { c.take(id, sent) }

// Heard says that the page has received something on a channel.
func (c *Channels) Heard(id string) { c.take(id, heard) }

func (c *Channels) take(id string, next turn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	ch := c.open[id]
	if ch == nil {
		return
	}
	waited, expected := c.expects(ch)
	switch {
	case next == heard && waited < channelPatience:
		h := c.habits[ch.situation]
		h.slowest = max(h.slowest, waited)
		c.habits[ch.situation] = h
	case next == sent && ch.after == sent && expected:
		// A page that keeps sending is not owed an answer for ever.
		return
	}
	ch.after, ch.since = next, c.now()
}

// Close stops following a channel.
func (c *Channels) Close(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.open, id)
}

// CloseAll is for a new document, which has none of the old one's channels.
func (c *Channels) CloseAll() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.open)
}

// Live reports whether any channel may be about to speak.
func (c *Channels) Live() bool { return c.anyExpected(func(turn) bool { return true }) }

// Owed reports whether any may be about to give its first message, or to answer the page's.
func (c *Channels) Owed() bool { return c.anyExpected(func(after turn) bool { return after != heard }) }

func (c *Channels) anyExpected(counts func(turn) bool) (found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, ch := range c.open {
		if _, expected := c.expects(ch); expected && counts(ch.after) {
			found = true
		}
	}
	return found
}

// expects also learns from a silence that has outlasted the patience.
func (c *Channels) expects(ch *channel) (waited time.Duration, expected bool) {
	waited, h := c.now().Sub(ch.since), c.habits[ch.situation]
	if waited >= channelPatience {
		h.fellSilent = true
		c.habits[ch.situation] = h
		return waited, false
	}
	return waited, !h.fellSilent || waited < h.slowest+h.slowest/2+habitMargin
}
