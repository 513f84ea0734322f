package safety

import (
	"net/url"
	"slices"
	"strings"
)

// OfAddress rates what an address says that requesting it does.
func OfAddress(u *url.URL) Harm {
	query, err := url.QueryUnescape(u.RawQuery)
	if err != nil {
		query = u.RawQuery
	}
	return OfText(u.Path, query, u.Fragment, u.Opaque)
}

// LinkActs reports whether merely following a link may destroy something. The
// names are its text, label and title; icon is the class names of a link that shows no word.
func LinkActs(u *url.URL, icon string, names ...string) bool {
	return max(OfAddress(u), OfText(names...), OfIcon(icon)) == Grave || commands(u, names) || OfIcon(icon) == Doubtful && u.RawQuery != ""
}

// commands tells a doubtful word that gives an order, as in /orders/7/cancel or "Ban user",
// from one in a title, as in /blog/how-we-clear-caches.
func commands(u *url.URL, names []string) bool {
	orders := func(text string) bool {
		words := Words(camelCase.ReplaceAllString(text, "$1 $2"))
		return len(words) <= mostCommandWords && OfText(text) == Doubtful && !readingWords.MatchString(strings.Join(words, " "))
	}
	if slices.ContainsFunc(names, func(name string) bool { return readingWords.MatchString(PlainWords(name)) }) {
		return false
	}
	parts := slices.Concat(names, lastSegments(u.Path))
	for name, values := range u.Query() {
		if parts = append(parts, name); isVerbParameter(name) {
			parts = append(parts, values...)
		}
	}
	return slices.ContainsFunc(parts, orders)
}

// A longer text is a title or a sentence, and no command.
const mostCommandWords = 3

// lastSegments returns where a path has its verb: at the end, or before an id, as in /cancel/7.
func lastSegments(path string) []string {
	segments := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	if n := len(segments); n > 1 && strings.ContainsAny(segments[n-1], "0123456789") {
		return segments[n-2:]
	}
	return segments[max(0, len(segments)-1):]
}
