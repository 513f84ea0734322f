package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/result/sight"
	"github.com/pagereel/pagereel/replay"
)

// crawlTag marks the run of a crawl, and holds its scope. A baseline holds a crawl to the pages of an earlier one with the same scope.
const crawlTag = "crawl"

// TagCrawl returns the batch with its scope among its tags, if it is a crawl.
func (b Batch) TagCrawl() Batch {
	if !b.Scope.Crawl {
		return b
	}
	var scope []string
	for name, limit := range map[string]int{"crawl-depth": b.Scope.MaxDepth, "per-route": b.Scope.PerRoute} {
		if limit > 0 {
			scope = append(scope, fmt.Sprint(name, ":", limit))
		}
	}
	for name, patterns := range map[string][]string{"include": b.Scope.Include, "exclude": b.Scope.Exclude} {
		for _, pattern := range patterns {
			scope = append(scope, name+":"+pattern)
		}
	}
	if b.Shard.Of > 1 {
		scope = append(scope, fmt.Sprint("shard:", b.Shard))
	}
	slices.Sort(scope)
	tags := map[string]string{}
	maps.Copy(tags, b.Tags)
	tags[crawlTag] = strings.Join(append([]string{result.WholeSite}, scope...), " ")
	b.Tags = tags
	return b
}

// signInLinksOf returns a function that lists where a crawl's links to sign in lead. It reads the run on first use.
func signInLinksOf(selection Selection) func() []string {
	// Such a link is in a site's header or on its first pages.
	const firstCaptures = 24
	return sync.OnceValue(func() (addresses []string) {
		if selection.Run == nil || selection.Run.Tags[crawlTag] == "" {
			return nil
		}
		// What cannot be read is reported when its own turn comes.
		dirs, _ := selection.Run.Captures()
		for _, dir := range dirs[:min(firstCaptures, len(dirs))] {
			if capture, err := replay.Open(dir); err == nil {
				addresses = append(addresses, sight.SignInLinks(capture)...)
			}
		}
		return addresses
	})
}
