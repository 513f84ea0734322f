package tab

import (
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/memory"

	"github.com/pagereel/pagereel/capture/internal/chrome"
)

// A renderer that holds more than this, live or not, is worth a collection.
const (
	manyDocuments = 100
	manyNodes     = 30_000
)

// CollectGarbage frees what earlier loads left behind, if that may be much.
// Left to itself the renderer keeps several heavy pages, and each slows the next load.
func (t *Tab) CollectGarbage() error {
	held, err := t.countDOM()
	if err != nil || (held.Documents < manyDocuments && held.Nodes < manyNodes) {
		return err
	}
	return chrome.Do(t.Session, heapprofiler.CollectGarbage, cdp.Empty{})
}

// countDOM counts across the renderer, where every SVG image is a document too.
func (t *Tab) countDOM() (memory.GetDOMCountersResult, error) {
	return chrome.Call(t.Session, memory.GetDOMCounters, cdp.Empty{})
}
