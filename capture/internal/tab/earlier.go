package tab

import (
	"cmp"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
)

// earlierID starts the id of a request that the browser only remembers.
const earlierID = "earlier:"

// logEarlierRequests logs what is still known of the requests that a document made before the tab was borrowed:
// the page's own timing entries have their status, and the browser's list of its files their type and failure.
func (t *Tab) logEarlierRequests() error {
	if _, seen := t.Log.Request(t.state().request); seen || !strings.HasPrefix(t.URL(), "http") {
		return nil
	}
	t.Mark(format.EvidenceResources, format.Truncated, "requests made before pagereel attached were not observed; only what the page remembers of them is known")
	timed, err := t.Reel.ListRequests()
	if err != nil {
		return err
	}
	tree, err := chrome.Call(t.Session, page.GetResourceTree, cdp.Empty{})
	if err != nil {
		return err
	}
	files := map[string]*page.FrameResource{}
	for _, file := range tree.FrameTree.Resources {
		files[file.URL] = file
	}
	for _, request := range timed {
		address, _, _ := strings.Cut(request.URL, "#")
		if t.Log.RequestID(address) != "" {
			continue
		}
		file := cmp.Or(files[address], &page.FrameResource{})
		t.Scrubber.AddURL(address)
		t.Log.StartRequest(earlierID+address, format.Resource{
			URL: address, Method: "GET", Type: cmp.Or(strings.ToLower(string(file.Type)), request.Type), TopFrame: true,
		}, format.None)
		t.Log.UpdateRequest(earlierID+address, true, func(r *format.Resource, now record.Moment) {
			if request.Status > 0 {
				answeredWith(request.Status, cmp.Or(file.MimeType, request.MIME))(r, now)
			} else if file.Failed {
				r.Failure = "it failed before pagereel attached"
			}
			r.Canceled = file.Canceled
		})
	}
	return nil
}

// earlierText returns the text of a file that the top document loaded before the tab was borrowed, or "".
func (t *Tab) earlierText(address string) string {
	file, err := chrome.Call(t.Session, page.GetResourceContent, page.GetResourceContentParams{FrameID: t.Session.TopFrame(), URL: address})
	if err != nil {
		return ""
	}
	return string(file.Content)
}
