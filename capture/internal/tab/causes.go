package tab

import (
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/network"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/safety"
)

// announcementWait is how long a paused request waits for its renderer's word of it.
// None comes from a document that is being unloaded in another process.
const announcementWait = time.Second

// cause is what had been done to the page when it made a request.
type cause struct {
	safety.Cause
	action int32
	// row is the page's own request, which differs from the paused one where a service worker passes it on.
	row network.RequestID
}

// causes traces requests to the recorder's input. The browser pauses a request some time after the
// page made it, when that page may be gone, so the cause is taken as the renderer announces the request.
type causes struct {
	mu sync.Mutex
	// now is the cause of what the present document does, and ever that of what outlives documents.
	now, ever  cause
	navigating bool
	announced  map[network.RequestID]cause
	// latest is the page's latest unfinished request of each method and address.
	latest  map[string]network.RequestID
	waiting map[network.RequestID]func(cause)
}

func newCauses() *causes {
	none := cause{action: format.None}
	return &causes{
		now: none, ever: none,
		announced: map[network.RequestID]cause{}, latest: map[string]network.RequestID{}, waiting: map[network.RequestID]func(cause){},
	}
}

func (c *causes) change(update func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	update()
}

// begin takes note of an action. The user's own steps may write what they like.
func (c *causes) begin(id int32, action format.Action) {
	touches := action.Origin != format.OriginStep && !slices.Contains([]string{"navigate", "idle", "wait"}, action.Kind)
	c.change(func() {
		c.now.action, c.ever.action = id, id
		c.now.Touched, c.ever.Touched = c.now.Touched || touches, c.ever.Touched || touches
		c.now.SignsIn = c.now.SignsIn && slices.Contains([]string{"type", "click", "press", "wait"}, action.Kind)
		c.now.Direct = touches && slices.Contains([]string{"click", "select", "press"}, action.Kind) && action.Origin == format.OriginWalk
	})
}

func (c *causes) newDocument() { c.change(func() { c.now.Cause = safety.Cause{} }) }

// present is the cause of what a script does now. One that outlives documents may be acting on any earlier input.
func (c *causes) present(outlives bool) (found cause) {
	c.change(func() {
		if found = c.now; outlives {
			found.Touched = c.ever.Touched
		}
	})
	return found
}

// announce takes a renderer's word that a request begins.
func (c *causes) announce(e *network.EventRequestWillBeSent, outlives bool) {
	found, key := c.present(outlives), e.Request.Method+" "+e.Request.URL
	found.row = e.RequestID
	var waiter func(cause)
	c.change(func() {
		earlierHop, redirected := c.announced[e.RequestID]
		passedOn, isPassedOn := c.announced[c.latest[key]]
		switch {
		case redirected:
			found = earlierHop
		case outlives && isPassedOn:
			found = passedOn
		case c.navigating && e.Type == network.ResourceTypeDocument && e.Request.Method == "GET":
			found.Cause = safety.Cause{}
		}
		if c.announced[e.RequestID] = found; !outlives {
			c.latest[key] = e.RequestID
		}
		waiter = c.waiting[e.RequestID]
		delete(c.waiting, e.RequestID)
	})
	if waiter != nil {
		waiter(found)
	}
}

// finish forgets a request that is over.
func (c *causes) finish(id network.RequestID) { c.change(func() { delete(c.announced, id) }) }

// of calls use with a request's cause, as soon as that is known.
func (c *causes) of(id network.RequestID, use func(cause)) {
	var found cause
	var known bool
	use = onlyOnce(use)
	c.change(func() {
		if found, known = c.announced[id]; !known && id != "" {
			c.waiting[id] = use
		}
	})
	unknown := func() {
		worst := cause{action: format.None}
		c.change(func() {
			worst.Cause = c.ever.Cause
			delete(c.waiting, id)
		})
		use(worst)
	}
	switch {
	case known:
		use(found)
	case id == "":
		unknown()
	default:
		time.AfterFunc(announcementWait, unknown)
	}
}

func onlyOnce(use func(cause)) func(cause) {
	var once sync.Once
	return func(c cause) { once.Do(func() { use(c) }) }
}

// ExpectHarm says that the next input goes to a control that may destroy something.
// Whatever the document sends from then on is taken to be destructive.
func (t *Tab) ExpectHarm() {
	t.causes.change(func() { t.causes.now.Harmful, t.causes.ever.Harmful = true, true })
}

// ExpectSignIn says that the next input submits a password that the user gave, so what it sends may pass.
func (t *Tab) ExpectSignIn() { t.causes.change(func() { t.causes.now.SignsIn = true }) }
