package contentoverlap

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/replay"
)

// valueLetters estimates where the start of a one-line field's text lies; nowhere for other fields.
func valueLetters(field *scene.Item) replay.Rect {
	n := field.Node
	if field.Tag != "input" || !slices.Contains([]string{"", "text", "search", "email", "url", "tel", "number"}, n.Attr("type")) ||
		(n.Style("text-align") != "start" && n.Style("text-align") != "left") || n.Style("text-indent") != "0px" {
		return replay.Rect{}
	}
	const lineEm = 1.2
	box := field.Inner(true)
	line := replay.Rect{X: box.X, Y: box.Y + (box.Height-float64(lineEm*field.FontSize))/2, Height: lineEm * field.FontSize}
	if line.Width = min(box.Width, prose.LeastWidth(field.Text, field.FontSize)); n.Style("direction") == "rtl" {
		line.X = box.Right() - line.Width
	}
	return field.Letters(line)
}

// isPlaceholder reports whether a field shows no value. Its placeholder may be transparent, under a resting label.
func isPlaceholder(text *scene.Item) bool { return text.IsField() && text.Node.Value() == "" }

func (j *judge) overprinted(at spot) {
	text, other := at.text, at.other
	isSign := utf8.RuneCountInString(other.Text) == 1 && !other.Reads() && other.Parent.Tag == "button"
	if isSign || prose.Pictorial(other.Text) || prose.InLigatureFont(other.Parent.Node) {
		j.underIcon(at)
		return
	}
	if !j.rivals(text, other) {
		return
	}
	// A layer that opens with no background is spoilt by the page's lines between its own, too.
	popup := intent.Popup(j.Scene, other, text)
	isClear := popup != nil && popup.Leaves > 1 && intent.Opened(j.Scene, popup)
	for _, line := range other.Lines {
		letters := other.Letters(line)
		if isClear {
			letters = other.At
		}
		shared := letters.Intersect(at.shared).Intersect(j.OwnInks(other)[0].At)
		if shared.Width < 0.6*min(text.Size(), other.Size()) || shared.Height < j.share*min(letters.Height, at.letters.Height) {
			continue
		}
		// The same words twice in one place are a shadow, an outline or a fill.
		if twice := strings.Contains(text.Text, other.Text) || strings.Contains(other.Text, text.Text); twice && alignedWith(letters, at.letters) {
			return
		}
		const oneColour = 1.15
		if at.shared = shared; !j.separated(at) && !isBlank(j.Colours(text, shared), oneColour) {
			j.report(at, "text", analyze.Medium, analyze.Describe(text.Node)+" and "+analyze.Describe(other.Node)+" are printed on each other")
			return
		}
	}
}

func alignedWith(a, b replay.Rect) bool {
	const offsetPx = 6
	return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) <= offsetPx
}

// rivals reports whether two texts are both meant to be read at once.
func (j *judge) rivals(text, other *scene.Item) bool {
	const mostSizeRatio = 3
	if isPlaceholder(text) || text.Block() == other.Block() || !intent.MeantToBeRead(j.Scene, other) || text.Shaped || other.Shaped ||
		max(text.Size(), other.Size()) > mostSizeRatio*min(text.Size(), other.Size()) {
		return false
	}
	// Text passes under what is pinned as the page scrolls.
	if (text.Fixed != other.Fixed || text.Sticky != other.Sticky) && j.Snapshot.ScrollY > 0 && intent.Popup(j.Scene, other, text) == nil && intent.Popup(j.Scene, text, other) == nil {
		return false
	}
	return !slices.ContainsFunc([]*scene.Item{text, other}, func(it *scene.Item) bool {
		ink := j.Ink(it, scene.Glyphs)
		const unseen = 1.25
		return it.IsText() && (it.Padded() || (!it.Patterned && colour.Contrast(ink.Seen(), it.Backdrop) < unseen))
	})
}

// separated reports whether anything is painted over the lower of two things, in the middle of what they share.
func (j *judge) separated(at spot) bool {
	lower, upper := at.text, at.other
	if lower.Over(upper) {
		lower, upper = upper, lower
	}
	const dims = 0.3
	middle := replay.Rect{X: at.shared.X + at.shared.Width/2, Y: at.shared.Y + at.shared.Height/2, Width: 0.1, Height: 0.1}
	for layer := range j.Touching(middle) {
		paints := layer.Fill.A >= dims || layer.IsPicture() || j.Ink(layer, scene.BackgroundImage) != nil || j.Ink(layer, scene.Shape) != nil || (layer.Fill.A > 0 && j.Ink(layer, scene.Effect) != nil)
		if paints && !at.other.Contains(layer) && !at.text.Contains(layer) && !layer.Contains(lower) && layer.Over(lower) && !layer.Window().Intersect(middle).Empty() && !j.isThinVeil(layer, upper) {
			return true
		}
	}
	return false
}

// isThinVeil reports whether a layer is a dialog's dark backdrop, with dark text straight on it: the page's own then reads as well.
func (j *judge) isThinVeil(layer, upper *scene.Item) bool {
	const thin, dark = 0.65, 0.1
	if !upper.IsText() || layer.Fill.A == 0 || layer.Fill.A > thin || layer.Fill.Luminance() > dark || j.Ink(layer, scene.Effect) != nil || !fillsScreen(layer) {
		return false
	}
	return upper.Over(layer) && j.OwnInks(upper)[0].Colour.Luminance() < dark
}

// isBlank reports whether recorded pixels all have less than some contrast. With none it is false.
func isBlank(colours []analyze.Colour, leastContrast float64) bool {
	return len(colours) > 0 && colour.Contrast(colours[len(colours)-1], colours[0]) < leastContrast
}
