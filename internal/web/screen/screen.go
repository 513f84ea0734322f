// Package screen reads a snapshot as a visitor takes it in at a glance: the app,
// or an error, a loader or an empty frame in its place. The check app-crashed
// and the verdict on what a run saw share this reading.
package screen

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/web/markup"
	"github.com/pagereel/pagereel/replay"
)

// Screen is what one snapshot shows, less its header, footer and navigation.
type Screen struct {
	// Layer is the fixed element that covers the page, if one does, and Region the part that was read.
	Layer, Region replay.Node
	// Texts are the region's visible texts, in order. A region full of content is read only at its start and its end.
	Texts []Text
	// Words counts the words of content: those outside headings, buttons, labels and loaders.
	Words int
	// Pictures counts the pictures, drawings and frames that are large enough to be content.
	Pictures int
	// Offers counts the controls, other than those that only lead out of an error.
	Offers int
	// Loaders are the spinners, skeletons and loading messages.
	Loaders []replay.Node
	// Root is an app's mount point that holds nothing, List a list or table without rows, and Slot any other named box that is empty.
	Root, List, Slot replay.Node
	// Framed is true when the page has a header, a footer or navigation.
	Framed bool
	// Dialog is true when a dialog is open, which the page behind it may be waiting for.
	Dialog bool
	// Drawn is true when there is any text or media at all, in the main region if the page has one.
	Drawn bool
}

// Text is the visible text of one block.
type Text struct {
	Block replay.Node
	Text  string
	// Code is true in preformatted or quoted text.
	Code bool
}

const (
	// thinWords is the most content that a page may have and still be without its app: a tagline, or a line of small print.
	thinWords = 12
	// From manyWords on, no loader can matter, and none is looked for.
	manyWords = 200
	// lastNodes is how much of the end of a full region is read, where a server that died leaves its message.
	lastNodes = 50
	// From manyOffers on, any further control counts, whatever it says.
	manyOffers = 10
	// pictureSide tells a picture from an icon or a logo.
	pictureSide = 150
	iconSide    = 16
)

// Thin reports whether the region holds next to no content.
func (s *Screen) Thin() bool { return s.Words <= thinWords && s.Pictures == 0 }

// Read takes in a snapshot.
func Read(p *analyze.Pass, snapshot *replay.Snapshot) *Screen { return ReadPast(p, snapshot, 0) }

// ReadPast is Read for a caller that must know whether there are more than so many words.
func ReadPast(p *analyze.Pass, snapshot *replay.Snapshot, most int) *Screen {
	r := reader{Pass: p, Screen: &Screen{Layer: Layer(p, snapshot)}, viewport: snapshot.Viewport(), enough: max(most, manyWords)}
	scope := r.Layer
	if !scope.Exists() {
		scope = snapshot.HTML()
	}
	r.Region = mainOf(p, scope)
	for n := range snapshot.Elements() {
		if n.Box() != nil {
			r.Framed = r.Framed || IsLandmark(n)
			r.Dialog = r.Dialog || (analyze.IsDialog(n) && p.Seen(n) && p.InViewport(n))
		}
	}
	r.read(r.Region, place{})
	for i := range r.Texts {
		r.Texts[i].Text = words.Collapse(r.Texts[i].Text)
	}
	return r.Screen
}

func mainOf(p *analyze.Pass, scope replay.Node) replay.Node {
	document := scope.Closest(replay.Node.IsDocument)
	for n := range scope.Descendants() {
		if (n.Tag() == "main" || n.Attr("role") == "main") && p.Seen(n) && n.Closest(replay.Node.IsDocument) == document {
			return n
		}
	}
	return scope
}

// Layer returns the fixed element that covers most of the view, shows something, and has no text painted over it.
func Layer(p *analyze.Pass, s *replay.Snapshot) (layer replay.Node) {
	const share = 0.8
	for n := range s.Elements() {
		covers := n.Style("position") == "fixed" && p.Shown(n).Area() >= share*s.Viewport().Area() && p.Seen(n)
		if covers && !layer.Contains(n) && (!layer.Exists() || n.Box().PaintOrder >= layer.Box().PaintOrder) && hidesPage(p, n) {
			layer = n
		}
	}
	if !layer.Exists() {
		return layer
	}
	for n := range s.Document().Descendants() {
		if isWords(n) && n.Box().PaintOrder > layer.Box().PaintOrder && !layer.Contains(n) && p.Seen(n) && p.InViewport(n) {
			return replay.Node{}
		}
	}
	return layer
}

// hidesPage tells a screen from an empty backdrop, and from a clear layer that only holds toasts.
func hidesPage(p *analyze.Pass, layer replay.Node) bool {
	paints, shows := p.Paints(layer), isLoader(layer)
	for n := range layer.Descendants() {
		if p.Seen(n) {
			paints = paints || (n.IsElement() && p.Paints(n) && n.Rect().Area() >= layer.Rect().Area()/2)
			shows = shows || isWords(n) || isLoader(n)
		}
	}
	return paints && shows
}

func isWords(n replay.Node) bool {
	return n.IsText() && n.Box() != nil && strings.TrimSpace(n.Text()) != ""
}

type reader struct {
	*analyze.Pass
	*Screen
	viewport replay.Rect
	// enough words make a region full.
	enough int
	full   bool
}

// isFull reports whether the region has proved to be content. A debug page can be long, and is signed anywhere.
func (r *reader) isFull() bool {
	if r.Words > r.enough {
		headline, titled := r.announcesError()
		// That is decided once.
		r.full, r.enough = !headline && !titled, math.MaxInt
	}
	return r.full
}

// place is what a node's ancestors make of it.
type place struct {
	block                          replay.Node
	furniture, label, loader, code bool
}

// isAside reports whether what lies here is no part of the content.
func (at place) isAside() bool { return at.furniture || at.loader }

func (r *reader) read(n replay.Node, at place) {
	switch {
	case r.isFull() && n.End() < r.Region.End()-lastNodes:
		return
	case n.IsText():
		r.readText(n, at)
		return
	case n.Tag() == "head":
		return
	case n.IsElement() && n.Box() != nil:
		at = r.readElement(n, r.enter(n, at))
	}
	if isFrame(n) && !r.fills(n) {
		return
	}
	for child := range n.Children() {
		r.read(child, at)
	}
}

func isFrame(n replay.Node) bool { return n.Tag() == "iframe" || n.Tag() == "frame" }

// fills reports whether a frame is the screen, and not something embedded in it.
func (r *reader) fills(frame replay.Node) bool { return r.Shown(frame).Area() >= r.viewport.Area()/2 }

// enter returns the place within an element.
func (r *reader) enter(n replay.Node, at place) place {
	if !at.block.Exists() || !strings.HasPrefix(n.Style("display"), "inline") {
		at.block = n
	}
	at.furniture = at.furniture || (n != r.Region && r.isFurniture(n))
	at.code = at.code || slices.Contains([]string{"pre", "code", "blockquote", "samp", "textarea"}, n.Tag())
	// A drop zone around a whole app has the role of a button too.
	at.label = at.label || (isLabel(n) && r.reach(n).Area() < r.viewport.Area()/2)
	return at
}

// reach is an element's box, with those within it that are positioned, and so take none of its room.
func (r *reader) reach(n replay.Node) replay.Rect {
	reach := n.Rect()
	for d := range n.Descendants() {
		if d.IsElement() && d.Box() != nil && d.Style("position") == "absolute" && d.Rect().Area() > reach.Area() && r.Seen(d) {
			reach = d.Rect()
		}
	}
	return reach
}

func (r *reader) readElement(n replay.Node, at place) place {
	seen := r.Seen(n)
	media := seen && slices.Contains([]string{"img", "svg", "canvas", "video", "audio", "iframe", "frame", "object", "embed"}, n.Tag())
	control := seen && markup.Is(n, markup.Operated)
	if media || control || n.Tag() == "progress" {
		r.Drawn = r.Drawn || shortSide(n) >= iconSide
	}
	if at.isAside() {
		return at
	}
	r.noteIfEmpty(n)
	switch {
	case seen && !control && !at.label && r.Words < manyWords && r.loads(n):
		at.loader, r.Loaders = true, append(r.Loaders, n)
	case control && (r.Offers >= manyOffers || !wayOut.MatchString(analyze.Name(n))):
		r.Offers++
	case media && r.isContent(n):
		r.Pictures++
	}
	return at
}

func shortSide(n replay.Node) float64 { return min(n.Rect().Width, n.Rect().Height) }

// isContent tells a picture from an icon, and from a frame around the app.
func (r *reader) isContent(media replay.Node) bool {
	return shortSide(media) >= pictureSide && !r.wrapsApp(media)
}

// wrapsApp reports whether n is a frame that stands for the whole page.
func (r *reader) wrapsApp(n replay.Node) bool { return isFrame(n) && r.fills(n) && r.holdsDocument(n) }

// holdsDocument reports whether what a frame shows was recorded, so that it can speak for itself.
func (r *reader) holdsDocument(frame replay.Node) bool {
	for n := range frame.Descendants() {
		if isWords(n) {
			return true
		}
	}
	return false
}

func (r *reader) readText(n replay.Node, at place) {
	if n.Box() == nil {
		return
	}
	last := len(r.Texts) - 1
	continues := last >= 0 && r.Texts[last].Block == at.block
	if !isWords(n) || !r.Seen(n) {
		if continues {
			r.Texts[last].Text += " "
		}
		return
	}
	if r.Drawn = true; at.furniture {
		return
	}
	if continues {
		r.Texts[last].Text += n.Text()
	} else {
		r.Texts = append(r.Texts, Text{at.block, n.Text(), at.code})
	}
	switch {
	case at.loader:
	case !at.code && saysLoading(n.Text()) && !isCaption(n.Parent()) && (!at.label || isBrief(n.Text())):
		r.Loaders = append(r.Loaders, n.Parent())
	case !at.label:
		r.Words += countWords(n.Text())
	}
}

// isBrief tells the heading "Loading…" from the heading "Loading indicators".
func isBrief(text string) bool {
	text = strings.TrimSpace(text)
	return countWords(text) == 1 || strings.HasSuffix(text, "…") || strings.HasSuffix(text, "...")
}

// isCaption reports whether n is part of what a button or a link says.
func isCaption(n replay.Node) bool {
	return n.Closest(func(above replay.Node) bool { return markup.Is(above, markup.Captioned) }).Exists()
}

// countWords takes two characters for a word in scripts that have no spaces.
func countWords(text string) int {
	words, dense := 0, 0
	for field := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(field, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }) {
			words++
		}
	}
	for _, c := range text {
		if c > unicode.MaxLatin1 && unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
			dense++
		}
	}
	return words + dense/2
}

// isLabel reports whether n's text names something, and is no content itself.
func isLabel(n replay.Node) bool {
	return IsHeading(n) || slices.Contains([]string{"button", "label", "select", "th", "legend", "caption", "summary"}, n.Tag()) ||
		slices.Contains([]string{"button", "tab", "columnheader"}, n.Attr("role"))
}

// IsHeading reports whether n is a heading by its tag or role.
func IsHeading(n replay.Node) bool {
	return slices.Contains([]string{"h1", "h2", "h3", "h4", "h5", "h6"}, n.Tag()) || n.Attr("role") == "heading"
}

// IsLandmark reports whether n is a header, footer, sidebar or navigation by its tag or role.
func IsLandmark(n replay.Node) bool {
	return slices.Contains([]string{"header", "footer", "nav", "aside"}, n.Tag()) ||
		slices.Contains([]string{"banner", "contentinfo", "navigation", "complementary"}, n.Attr("role"))
}

var furnitureWords = []string{"header", "footer", "nav", "navbar", "sidebar", "sidenav", "topbar", "menu", "breadcrumb", "breadcrumbs"}

func isNamedFurniture(n replay.Node) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(names(n)), func(c rune) bool { return c == ' ' || c == '_' || c == '-' }) {
		if slices.Contains(furnitureWords, word) {
			return true
		}
	}
	return false
}

// isFurniture reports whether n frames the content. It has to be a bar or a column, since a hero or a wrapper may bear the same name.
func (r *reader) isFurniture(n replay.Node) bool {
	const barShare, columnShare = 0.3, 0.35
	box := n.Rect()
	slim := box.Height <= barShare*r.viewport.Height || box.Width <= columnShare*r.viewport.Width
	if n.Tag() == "header" || n.Tag() == "aside" || n.Attr("role") == "banner" {
		return slim
	}
	return IsLandmark(n) || (slim && n.Tag() != "body" && n.Tag() != "html" && isNamedFurniture(n))
}

func names(n replay.Node) string { return n.Attr("id") + " " + n.Attr("class") }

var mountPoint = regexp.MustCompile(`^(root|app|main-app|app-root|react-root|react-app|vue-app|__next|__nuxt|___gatsby|svelte|q-app|application)$`)

func isRoot(n replay.Node) bool { return mountPoint.MatchString(n.Attr("id")) || n.Tag() == "app-root" }

func (r *reader) noteIfEmpty(n replay.Node) {
	holder := &r.Slot
	switch {
	case isRoot(n):
		holder = &r.Root
	case slices.Contains([]string{"ul", "ol", "tbody", "table"}, n.Tag()):
		holder = &r.List
	case !n.HasAttr("id") || n.HasAttr("aria-live") || !slices.Contains([]string{"div", "section", "main", "p"}, n.Tag()):
		return
	}
	if holder.Exists() || n.Style("visibility") != "visible" {
		return
	}
	for d := range n.Descendants() {
		if isWords(d) || (d.IsElement() && r.Seen(d) && (r.Paints(d) || analyze.Interactive(d) || isLoader(d))) {
			return
		}
	}
	*holder = n
}
