package clock

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
)

const (
	// requestPatienceMS is how long a pending request holds the page's clock to real time.
	requestPatienceMS = 10_000
	// A request that a page leaves unanswered this long while idle is taken for a long poll.
	longPollMS = 2000
)

// awaitsRequest reports whether the page awaits a request that is neither too old nor a long poll.
func (c *Clock) awaitsRequest() bool { return slices.ContainsFunc(c.log.Awaited(), c.worthWaiting) }

// AwaitsRequestUnder reports whether the page awaits a request that is at most ms old.
func (c *Clock) AwaitsRequestUnder(ms float64) bool {
	return slices.ContainsFunc(c.log.Awaited(), func(r format.Resource) bool { return c.ageMS(r) <= ms })
}

// awaitsAnswer reports whether the page has asked for something that has not begun to arrive: a request
// that is not one of a series, or the reply of a socket, stream or worker.
func (c *Clock) awaitsAnswer() bool {
	const series = 3
	seen := map[string]int{}
	for _, request := range c.log.Resources(c.firstRequest) {
		seen[pollKey(request)]++
	}
	return c.Channels.Owed() || slices.ContainsFunc(c.log.Awaited(), func(r format.Resource) bool {
		return r.Status == format.None && c.worthWaiting(r) && seen[pollKey(r)] < series
	})
}

// LearnLongPolls notes the requests that have outlasted every wait, so that later loads do not wait for them again.
func (c *Clock) LearnLongPolls() {
	for _, request := range c.log.Awaited() {
		if request.Status == format.None && c.ageMS(request) > longPollMS {
			c.longPolls[pollKey(request)] = true
		}
	}
}

func (c *Clock) worthWaiting(r format.Resource) bool {
	polls := c.longPolls[pollKey(r)] && (r.Type == "fetch" || r.Type == "xhr")
	return !polls && c.ageMS(r) <= requestPatienceMS
}

func (c *Clock) ageMS(r format.Resource) float64 { return c.log.Now().WallMS - r.StartWallMS }

func pollKey(r format.Resource) string {
	address, _, _ := strings.Cut(r.URL, "?")
	return r.Method + address
}
