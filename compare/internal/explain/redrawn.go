package explain

import (
	"net/url"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/cascade"
	"github.com/pagereel/pagereel/compare/internal/match"
	"github.com/pagereel/pagereel/compare/internal/pixels"
	"github.com/pagereel/pagereel/internal/web/css"
)

// doubt is how far the recorded facts leave open whether two inks show the same.
type doubt int

const (
	none doubt = iota
	// possible is a canvas, or a file of one name and another size.
	possible
	// likely is a file of another name.
	likely
)

// findRedrawn compares the pixels of what styles cannot describe.
func (d *Diff) findRedrawn() {
	for i := range d.Scenes[after].Inks {
		ink := &d.Scenes[after].Inks[i]
		on := d.pairOf(after, ink.Item)
		if on[before] == nil || d.fates[after][i] == lost || (on[before].Motion|on[after].Motion) != 0 {
			continue
		}
		doubt, other := d.doubtOf(on, ink.Part), d.counterpart(after, ink)
		if doubt == none || other == nil || (doubt == possible && !scene.SameSize(ink.At, other.At)) {
			continue
		}
		verdict := pixels.Unpictured
		if doubt == likely || on[before].Backdrop == on[after].Backdrop {
			verdict = pixels.Compare(d.subject(before, other), d.subject(after, ink))
		}
		if verdict == pixels.Unpictured && doubt == possible {
			d.Unpictured += count(ink.Part != scene.Field)
		} else if verdict != pixels.Same {
			s := d.paintSource(&Source{Reason: Redrawn, On: drawingOf(d.Pairing, on), Difference: d.pictureDifference(on, ink.Part)}, "picture")
			s.marks = append(s.marks, markOf(before, other), markOf(after, ink))
		}
	}
}

func (d *Diff) doubtOf(on Pair, part scene.Part) doubt {
	switch tag := on[after].Tag; {
	case part == scene.Picture && tag == "canvas":
		return possible
	case part == scene.Picture && tag == "video":
		return d.doubtOfFiles([]string{on[before].Node.Attr("poster")}, []string{on[after].Node.Attr("poster")})
	case part == scene.Picture && on[before].Image != nil && on[after].Image != nil:
		if on[before].Image.State != "loaded" || on[after].Image.State != "loaded" {
			return none
		}
		if strings.HasPrefix(on[after].Image.URL, "data:") {
			return d.doubtOfFiles([]string{on[before].Node.Attr("src")}, []string{on[after].Node.Attr("src")})
		}
		return d.doubtOfFiles([]string{on[before].Image.URL}, []string{on[after].Image.URL})
	case part == scene.BackgroundImage, part == scene.Effect:
		return d.doubtOfFiles(filesOf(on[before]), filesOf(on[after]))
	case part == scene.Shape && d.Scenes[before].Definitions != d.Scenes[after].Definitions:
		return doubt(count(tag == "use" || strings.Contains(on[after].Node.Style("fill"), "url(")))
	case part == scene.Field && on[after].Node.ID() != d.Scenes[after].Snapshot.Focused && tag != "progress":
		return doubt(count(d.css.PartDifference(on) != nil))
	}
	return none
}

func filesOf(it *scene.Item) (files []string) {
	for _, property := range []string{"background-image", "mask-image", "content"} {
		if value := it.Node.Style(property); strings.Contains(value, "url(") {
			files = append(files, css.URLs(value)...)
		}
	}
	return files
}

func (d *Diff) doubtOfFiles(earlier, later []string) (most doubt) {
	for i := range min(len(earlier), len(later)) {
		a, b := earlier[i], later[i]
		x, y := d.Scenes[before].Response(a), d.Scenes[after].Response(b)
		sameSize := x != nil && y != nil && x.Bytes == y.Bytes
		switch {
		case strings.HasPrefix(b, "data:") && a == b:
			// A long payload is stored only in part.
			most = max(most, doubt(count(strings.Contains(b, ";base64,") && len(b) >= storedOfData)))
		case sameSize && (pathOf(a) == pathOf(b) || cascade.Stem(a) == cascade.Stem(b)), a == "" && b == "":
		case pathOf(a) == pathOf(b) && y != nil && strings.Contains(y.MIME, "gif"):
			// Its frame is a matter of chance.
		case !strings.HasPrefix(b, "data:") && cascade.Stem(a) == cascade.Stem(b):
			most = max(most, possible)
		default:
			most = likely
		}
	}
	return most
}

// storedOfData is how much of a data: address a capture holds.
const storedOfData = 200

func pathOf(address string) string {
	if u, err := url.Parse(address); err == nil {
		return u.RequestURI()
	}
	return address
}

func (d *Diff) pictureDifference(on Pair, part scene.Part) *cascade.Difference {
	if part == scene.Field {
		return d.css.PartDifference(on)
	}
	for _, property := range []string{"background-image", "mask-image", "content"} {
		if part != scene.Picture && slices.Contains(d.css.Declared(on), property) {
			return new(d.css.Of(on, property))
		}
	}
	if on[before].Node.Attr("src") != on[after].Node.Attr("src") {
		return new(cascade.Attribute(on, "src"))
	}
	return nil
}

// subject masks what may lie over a picture on one side only: ink that changed or moved by itself, and ink that scrolling moves.
func (d *Diff) subject(side match.Side, ink *scene.Ink) pixels.Subject {
	s := pixels.Subject{Shots: d.Shots[side], Item: ink.Item, Area: ink.At}
	dx, dy := displacement(d.pairOf(side, ink.Item))
	for i := range d.Scenes[side].Inks {
		other := &d.Scenes[side].Inks[i]
		pinned := other.Item.Fixed != ink.Item.Fixed || other.Item.Sticky != ink.Item.Sticky
		if other.Item.Contains(ink.Item) || (!pinned && other.At.Intersect(ink.At).Empty()) {
			continue
		}
		x, y := displacement(d.hostOf(side, other.Item))
		if pinned || other.Item.Motion != 0 || other.Item.Tag == "canvas" || d.fates[side][i] == lost || changed(x-dx) || changed(y-dy) {
			s.Masks = append(s.Masks, other)
		}
	}
	return s
}
