package intent

import (
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/analyze/scene"
)

var logoName = regexp.MustCompile(`logo(?:$|[^nu])|brand|wordmark`)

// IsLogo reports whether an item is a still picture that the page calls a logo. Unlike a photo, it is meant to be seen whole and by itself.
func IsLogo(it *scene.Item) bool {
	const leastPx, mostPx = 16, 200
	loaded := it.Image != nil && it.Image.State == "loaded" && min(it.Image.NaturalWidth, it.Image.NaturalHeight) >= leastPx
	if (!loaded && it.Tag != "svg") || !it.Drawn() || min(it.At.Width, it.At.Height) < leastPx || it.At.Height > mostPx || it.Turned || it.Shaped || it.Motion != 0 {
		return false
	}
	return Named(it.Node, logoName) || logoName.MatchString(strings.ToLower(it.Node.Attr("alt")+" "+it.Node.Attr("aria-label"))) ||
		(it.Parent.Leaves == it.Leaves && Named(it.Parent.Node, logoName))
}
