package plant

import (
	"bytes"
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// edit replaces the bytes from start to end of a document.
type edit struct {
	start, end int
	text       string
}

// landmarks are the places in a document that faults need. Documents are edited
// as bytes, because parsing and writing one out again would change more than the fault.
type landmarks struct {
	// top is where a script runs before the page's own.
	top int
	// viewports are the meta tags that adapt the page to a phone.
	viewports []edit
	// stylesheet is the address of the first sheet that always applies and is of the page's origin.
	stylesheet *url.URL
}

func survey(markup []byte) landmarks {
	var marks landmarks
	if bytes.HasPrefix(markup, []byte("\ufeff")) {
		marks.top = len("\ufeff")
	}
	tokens, preamble := html.NewTokenizer(bytes.NewReader(markup)), true
	for end := 0; tokens.Next() != html.ErrorToken; {
		start := end
		end += len(tokens.Raw())
		token := tokens.Token()
		attrs := map[string]string{}
		for _, attr := range token.Attr {
			attrs[attr.Key] = attr.Val
		}
		_, disabled := attrs["disabled"]
		switch {
		case token.Type == html.TextToken || token.Type == html.CommentToken:
			continue
		case preamble && (token.Type == html.DoctypeToken || token.Data == "html" || token.Data == "head"):
			marks.top = end
			continue
		case token.Data == "meta" && strings.EqualFold(attrs["name"], "viewport") && strings.Contains(attrs["content"], "device-width"):
			marks.viewports = append(marks.viewports, edit{start: start, end: end})
		case token.Data == "link" && strings.EqualFold(attrs["rel"], "stylesheet") && !disabled && attrs["media"] == "" && marks.stylesheet == nil:
			if href, err := url.Parse(attrs["href"]); err == nil && href.Host == "" && href.Path != "" {
				marks.stylesheet = href
			}
		}
		preamble = false
	}
	return marks
}

func apply(markup []byte, edits []edit) []byte {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	for _, e := range slices.Backward(edits) {
		markup = slices.Concat(markup[:e.start], []byte(e.text), markup[e.end:])
	}
	return markup
}
