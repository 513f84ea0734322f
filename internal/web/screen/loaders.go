package screen

import (
	"path"
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/replay"
)

var (
	loaderName = regexp.MustCompile(`(?i)(^|[ _-])((pre)?loader|loading|spinner|spin|skeleton|shimmer|animate-pulse|placeholder-(glow|wave)|(circular|linear)progress)($|[ _.-])`)
	// "Loading docks are at the rear." is a sentence, and no loader.
	loadingText = regexp.MustCompile(`(?i)^(loading( [\w-]+){0,3}|(loading\W+)?please wait\W*|(loading|fetching|connecting|initiali[sz]ing|starting|please wait|one moment|just a moment|` +
		`wird geladen|lädt|laden|chargement|cargando|carregando|caricamento|ładowanie|laddar|yükleniyor|загрузка|読み込み中|加载中|正在加载|載入中|로딩 ?중)[^.…]{0,40}(…|\.{3}))$`)
)

func saysLoading(text string) bool {
	const longest = 80
	text = strings.TrimSpace(text)
	return len(text) <= longest && loadingText.MatchString(text)
}

// isLoader reports whether an element is marked or named as something that shows while content loads.
func isLoader(n replay.Node) bool {
	switch {
	case !n.IsElement() || n.HasAttr("aria-valuenow"):
		return false
	case n.Tag() == "progress":
		return !n.HasAttr("value")
	case n.Attr("role") == "progressbar", n.Attr("aria-busy") == "true":
		return true
	}
	return loaderName.MatchString(names(n)+" "+n.Tag()+" "+path.Base(n.Attr("src"))) || saysLoading(n.Attr("aria-label"))
}

// loads is isLoader, but not for a wrapper that kept such a name after its content came.
func (r *reader) loads(n replay.Node) bool {
	if !isLoader(n) || n.Tag() == "html" || n.Tag() == "body" {
		return false
	}
	const captionWords = 3
	words := 0
	for d := range n.Descendants() {
		if isWords(d) && !saysLoading(d.Text()) && r.Seen(d) {
			words += countWords(d.Text())
		}
		if words > captionWords || ((d.Tag() == "canvas" || d.Tag() == "video" || d.Tag() == "button") && r.Seen(d)) {
			return false
		}
	}
	return true
}

// Loader returns the loader that stands in for the content, or the zero Node. One beside content is a widget's.
func (s *Screen) Loader() replay.Node {
	if len(s.Loaders) == 0 || s.Dialog || !s.Thin() {
		return replay.Node{}
	}
	return s.Loaders[0]
}

// SaysLoading reports whether the screen says in words that it is loading.
func (s *Screen) SaysLoading() bool {
	for _, text := range s.Texts {
		if saysLoading(text.Text) && (!IsHeading(text.Block) || isBrief(text.Text)) {
			return true
		}
	}
	return false
}

// InRoot reports whether n lies in an app's mount point.
func InRoot(n replay.Node) bool { return n.Closest(isRoot).Exists() }
