package pipeline

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/links"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/recording/targets"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/replay"
)

// dropNonPages takes out of the run what was found, and not named, and proved to be no page of the site.
func dropNonPages(frontier *targets.Frontier, wave []targets.Target, recorded []Recorded) ([]Recorded, error) {
	var kept []Recorded
	for i, one := range recorded {
		why, err := "", error(nil)
		if one.Manifest.NotMeasured != "" && !frontier.Named(wave[one.Page]) {
			why, err = whyNoPage(one.Dir)
		}
		if why == "" {
			kept = append(kept, one)
		} else {
			frontier.Withdraw(wave[one.Page], why)
			err = os.RemoveAll(one.Dir)
		}
		if err != nil {
			return append(kept, recorded[i+1:]...), err
		}
	}
	return kept, nil
}

// whyNoPage reads the answer to a capture's first request. A page that failed gives "".
func whyNoPage(dir string) (string, error) {
	reader, err := format.Open(dir)
	if err != nil {
		return "", err
	}
	requests, err := format.Read(reader, format.Resources)
	first := slices.IndexFunc(requests, func(r format.Resource) bool { return r.TopFrame && r.Type == "document" })
	if err != nil || first < 0 {
		return "", err
	}
	last := requests[first]
	for last.RedirectedTo > last.ID && int(last.RedirectedTo) < len(requests) {
		last = requests[last.RedirectedTo]
	}
	answered := last.Status >= http.StatusOK && last.Status < http.StatusMultipleChoices
	isHTML := last.MIME == "text/html" || last.MIME == "application/xhtml+xml"
	switch {
	case walk.Origin(last.URL) != walk.Origin(requests[first].URL):
		return targets.OtherOrigin, nil
	// The browser gives up the navigation to a download or to an empty answer.
	case answered && (!isHTML || last.Canceled && last.Failure == "net::ERR_ABORTED"):
		return targets.NotAPage, nil
	}
	return "", nil
}

// followLinks offers the frontier every link of the recorded pages, those that scripts render too.
func (r *Recorder) followLinks(ctx context.Context, frontier *targets.Frontier, wave []targets.Target, recorded []Recorded) error {
	for _, one := range recorded {
		found, live := one.links.Links()
		at := wave[one.Page].URL
		if !live {
			var err error
			if found, at, err = r.linksOfStored(ctx, one); err != nil {
				return err
			}
		}
		for _, link := range found {
			if !live && isScrubbed(link) {
				frontier.Skip(link.URL, targets.SecretLink)
			}
		}
		frontier.AddLinks(wave[one.Page], at, found)
	}
	return nil
}

func isScrubbed(link links.Link) bool { return scrub.HasPlaceholder(link.URL.String()) }

// linksOfStored is for a capture of an interrupted run or of a worker. It also returns the address of their page.
func (r *Recorder) linksOfStored(ctx context.Context, one Recorded) ([]links.Link, string, error) {
	found, err := storedLinks(one.Dir)
	if err != nil || !one.resumed || !slices.ContainsFunc(found, isScrubbed) {
		return found, one.Manifest.URL, err
	}
	// Only the page itself still knows these links.
	scratch, err := os.MkdirTemp("", "pagereel-links-")
	if err != nil {
		return nil, "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	options := one.source.Options
	options.ID, options.Profile = one.Manifest.ID, one.Manifest.Profile.Name
	ctx, collector := links.Collect(ctx)
	_, err = r.Capture(ctx, one.source.URL, filepath.Join(scratch, "capture"), options)
	if again, live := collector.Links(); live {
		return again, one.source.URL, err
	}
	return found, one.Manifest.URL, err
}

// storedLinks returns the links of the last snapshot of each visit.
func storedLinks(dir string) ([]links.Link, error) {
	capture, err := replay.Open(dir)
	if err != nil {
		return nil, err
	}
	reader, err := format.Open(dir)
	if err != nil {
		return nil, err
	}
	versions, err := format.Read(reader, format.Nodes)
	var found []links.Link
	for _, visit := range capture.Visits() {
		last, rows := visit.Last(), map[int32]format.Node{}
		for _, node := range versions {
			if node.Holds(last.ID) {
				rows[node.ID] = node
			}
		}
		nodes := []format.Node{rows[last.Document().ID()]}
		for node := range last.Document().Descendants() {
			nodes = append(nodes, rows[node.ID()])
		}
		found = append(found, links.In(nodes)...)
	}
	return found, err
}
