package points

import (
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

var skipWords = regexp.MustCompile(`(?i)skip|jump to|#(main|content)`)

// IsSkipLink reports whether n is a link to the main content, which is often tucked under a header on purpose.
func IsSkipLink(n replay.Node) bool {
	href := n.Attr("href")
	return n.Tag() == "a" && strings.HasPrefix(href, "#") && skipWords.MatchString(href+" "+n.Attr("class")+" "+analyze.Name(n))
}
