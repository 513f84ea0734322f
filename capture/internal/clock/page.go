package clock

// Page is what a clock drives.
type Page interface {
	// State is how the page stands now.
	State() State
	// StartTimers has the page's clock run on by ms at once and then pause. The page answers with Clock.TimersRan.
	// With 0 it runs on to the end of time that it was given before.
	StartTimers(ms float64) error
	// Now is the page's own time, in milliseconds since 1970.
	Now() (float64, error)
	// Drain lets the page draw what has changed, and logs its events.
	Drain() error
	// NextIdle returns after the page's idle callbacks have had a turn.
	NextIdle() error
	// Unblock ends the waits that may keep a command from ever being answered.
	Unblock()
	// TakeAsLoaded says that nothing more of the present document's load is awaited.
	TakeAsLoaded()
	// Done closes, and Err says why, when the page can take no more commands.
	Done() <-chan struct{}
	Err() error
}

// State is what the waits need to know of a page.
type State struct {
	// Documents counts those that the top frame has shown.
	Documents       int
	Loading, Parsed bool
	// Mutations and FontsReady are as of the latest Drain.
	Mutations  int
	FontsReady bool
	// NowMS is the page's time at that Drain; 0 if the document had gone.
	NowMS float64
}

// TimersRan says that the time given to StartTimers is spent. Any goroutine may call it.
func (c *Clock) TimersRan() {
	select {
	case c.timersRan <- struct{}{}:
	default:
	}
}

// NewDocument says that the top frame has another document. Any goroutine may call it.
func (c *Clock) NewDocument() {
	c.Channels.CloseAll()
	now := c.log.Now()
	c.mu.Lock()
	defer c.mu.Unlock()
	// A new renderer starts level with real time.
	c.lostLeadMS = max(0, now.PageMS-now.WallMS)
}
