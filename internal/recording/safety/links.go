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
	const mostWords = 3
	orders := func(text string) bool {
		words := Words(camelCase.ReplaceAllString(text, "$1 $2"))
		return len(words) <= mostWords && OfText(text) == Doubtful && !readingWords.MatchString(strings.Join(words, " "))
	}
	if slices.ContainsFunc(names, func(name string) bool { return readingWords.MatchString(PlainWords(name)) }) {
		return false
	}
	parts := append([]string{}, names...)
	if segments := strings.FieldsFunc(u.Path, func(r rune) bool { return r == '/' }); len(segments) > 0 {
		// An id may follow the verb, as in /cancel/7.
		last := segments[len(segments)-1]
		if parts = append(parts, last); len(segments) > 1 && strings.ContainsAny(last, "0123456789") {
			parts = append(parts, segments[len(segments)-2])
		}
	}
	for name, values := range u.Query() {
		if parts = append(parts, name); slices.Contains(verbParameters, strings.ToLower(name)) {
			parts = append(parts, values...)
		}
	}
	return slices.ContainsFunc(parts, orders)
}

var verbParameters = []string{"action", "act", "do", "op", "cmd", "command", "task", "mode", "method", "_method", "intent"}
