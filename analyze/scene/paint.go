package scene

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// darkCanvas is what Chromium puts behind a page whose colour scheme is dark.
var darkCanvas = analyze.Colour{R: 18, G: 18, B: 18, A: 1}

// add gives an item an ink, if any of it can be seen.
func (b *builder) add(it *Item, ink Ink) {
	ink.Item = it
	ink.Colour.A *= b.Opacity(it.Node)
	ink.At = ink.At.Intersect(b.Reach(it.Node).Moved(it.scrollX, it.scrollY))
	ink.Shown = ink.At.Intersect(it.clip)
	// Text for screen readers is kept in a box of one pixel.
	const leastPx, leastArea = 0.3, 4
	if min(ink.At.Width, ink.At.Height) >= leastPx && ink.At.Area() >= leastArea && ink.Colour.A > 0 {
		b.Inks = append(b.Inks, ink)
	}
}

func (b *builder) paint(it *Item) {
	l := b.look(it.Node)
	corners := l.corners(it.At)
	if it.InDrawing && it.Tag != "svg" {
		b.paintShape(it, l)
	} else {
		b.paintBackground(it, l, corners)
		b.paintEdges(it, l, corners)
	}
	switch {
	case isPicture(it.Tag):
		b.add(it, Ink{Part: Picture, Colour: colour.Black, Detail: failureOf(it) + l.get.join("object-fit", "object-position") + corners, At: it.At})
	case isField(it.Tag):
		it.Text = valueOf(it.Node)
		state := fmt.Sprint(it.Node.Attr("type"), it.Node.Is("checked"), it.Node.Is("disabled"))
		b.add(it, Ink{Part: Field, Colour: colour.Black, Detail: l.get.join(Field.Properties()...) + state, Words: it.Text, At: it.At})
	}
	b.paintEffects(it, l, corners)
}

func failureOf(it *Item) string {
	if it.Image != nil && it.Image.State == "broken" {
		return "broken " + it.Node.Attr("alt")
	}
	return ""
}

func (b *builder) paintBackground(it *Item, l *look, corners string) {
	switch b.Snapshot.HTML() {
	case it.Node:
		b.paintCanvas(it, l)
		return
	case it.Node.Parent():
		if root := b.look(it.Node.Parent()); it.Tag == "body" && root.background.A == 0 && root.image == "" {
			return
		}
	}
	tint := l.background
	tint.A *= b.Opacity(it.Node)
	it.Fill, it.inside = tint, tint.Over(it.Backdrop)
	// White on white shows only where it may cover something.
	mayCover := it.Patterned || (l.Position != "static" && l.Position != "relative")
	if mayCover || !it.inside.Near(it.Backdrop, colourTolerance) {
		b.add(it, Ink{Part: Background, Colour: l.background, Detail: corners + l.clip, At: it.At})
	}
	it.Patterned = l.image != "" || (it.Patterned && !tint.Opaque())
	if l.image != "" {
		b.add(it, Ink{Part: BackgroundImage, Colour: colour.Black, Detail: l.image + corners + l.clip, At: it.At})
	}
}

// paintCanvas paints what lies behind the whole page: the root's background, or else the body's.
func (b *builder) paintCanvas(it *Item, l *look) {
	if l.dark {
		it.Backdrop = darkCanvas
	}
	if l.background.A == 0 && l.image == "" {
		l = b.look(b.Snapshot.Body())
	}
	it.inside, it.Patterned = l.background.Over(it.Backdrop), l.image != ""
	profile := b.Capture.Manifest.Profile
	screen := replay.Rect{Width: float64(profile.Width), Height: float64(profile.Height)}
	b.Inks = append(b.Inks, Ink{Item: it, Part: Background, Colour: it.inside, At: screen, Shown: screen})
	if l.image != "" {
		b.Inks = append(b.Inks, Ink{Item: it, Part: BackgroundImage, Colour: colour.Black, Detail: l.image, At: screen, Shown: screen})
	}
}

func (b *builder) paintEdges(it *Item, l *look, corners string) {
	r := it.At
	for i, edge := range l.borders {
		if edge.width == 0 || (!it.Patterned && l.Position == "static" && edge.colour.Over(it.inside).Near(it.inside, colourTolerance)) {
			continue
		}
		strip := [4]replay.Rect{
			{X: r.X, Y: r.Y, Width: r.Width, Height: edge.width},
			{X: r.Right() - edge.width, Y: r.Y, Width: edge.width, Height: r.Height},
			{X: r.X, Y: r.Bottom() - edge.width, Width: r.Width, Height: edge.width},
			{X: r.X, Y: r.Y, Width: edge.width, Height: r.Height},
		}[i]
		b.add(it, Ink{Part: BorderTop + Part(i), Colour: edge.colour, Detail: edge.style + corners, At: strip})
	}
	if l.outlineDetail != "" && !r.Empty() {
		b.add(it, Ink{Part: Outline, Colour: l.outline, Detail: l.outlineDetail, At: Outset(r, l.outlineReach)})
	}
	if l.shadow != "" && !r.Empty() {
		b.add(it, Ink{Part: Shadow, Colour: colour.Black, Detail: l.shadow + corners, At: Outset(r, l.shadowReach), shades: l.shades})
	}
	if l.scrolls {
		b.paintScrollbars(it, l)
	}
}

func (b *builder) paintScrollbars(it *Item, l *look) {
	const thinnest = 4
	box, r := it.Node.Box(), it.At
	if clipsX, clipsY := b.Clips(it.Node); !clipsX && !clipsY {
		return
	}
	if width := float64(box.OffsetWidth-box.ClientWidth) - l.borders[1].width - l.borders[3].width; width >= thinnest {
		b.add(it, Ink{Part: Scrollbar, Colour: colour.Black, At: replay.Rect{X: r.Right() - width, Y: r.Y, Width: width, Height: r.Height}})
	}
	if height := float64(box.OffsetHeight-box.ClientHeight) - l.borders[0].width - l.borders[2].width; height >= thinnest {
		b.add(it, Ink{Part: Scrollbar, Colour: colour.Black, Detail: "sideways", At: replay.Rect{X: r.X, Y: r.Bottom() - height, Width: r.Width, Height: height}})
	}
}

func (b *builder) paintShape(it *Item, l *look) {
	if !isShape(it.Tag) {
		return
	}
	paints := WithoutAddresses(l.get.join("fill", "stroke"))
	if paints == "none|none" {
		return
	}
	if css.IsSet(l.get("stroke")) {
		paints += l.get("stroke-width")
	}
	// The stroke lies outside the box, and is all that a straight line has.
	const strokePx = 2
	outline := it.Node.Attr("d") + it.Node.Attr("points")
	if it.Tag == "use" {
		_, outline, _ = strings.Cut(cmp.Or(it.Node.Attr("href"), it.Node.Attr("xlink:href")), "#")
	}
	b.add(it, Ink{Part: Shape, Colour: colour.Black, Detail: paints, Words: it.Tag + " " + outline, At: Outset(it.At, strokePx)})
}

func (b *builder) paintEffects(it *Item, l *look, corners string) {
	if l.decorationDetail != "" {
		b.add(it, Ink{Part: Decoration, Colour: cmp.Or(l.decoration, l.text), Detail: l.decorationDetail, At: it.At})
	}
	if clips, _ := b.Clips(it.Node); clips && corners != "" && !isPicture(it.Tag) && !isField(it.Tag) {
		b.add(it, Ink{Part: Corners, Colour: colour.Black, Detail: corners, At: it.At})
	}
	if l.effect != "" {
		b.add(it, Ink{Part: Effect, Colour: colour.Black, Detail: l.effect, At: it.At})
	}
}

// dropIdleEffects takes back the inks of an item that only act on others, where there are none.
func (b *builder) dropIdleEffects(it *Item) {
	if it.Inked() && it.EndInk == it.EndOwnInk && b.Inks[it.FirstInk].Part >= Decoration {
		b.Inks = b.Inks[:it.FirstInk]
		for _, each := range b.Items[it.Index:] {
			each.FirstInk, each.EndOwnInk, each.EndInk = len(b.Inks), len(b.Inks), len(b.Inks)
		}
	}
}

func (b *builder) paintText(it *Item) {
	l := b.look(it.Node)
	ink := Ink{Part: Glyphs, Colour: l.text, Detail: l.font, Words: it.Text, At: it.At}
	switch {
	case it.InDrawing:
		ink.Colour = l.get.colour("fill")
	case l.text.A == 0 && it.Patterned:
		// A gradient may show through it.
		ink.Colour = colour.Black
	}
	switch l.textTransform {
	case "uppercase":
		ink.Words = strings.ToUpper(it.Text)
	case "lowercase":
		ink.Words = strings.ToLower(it.Text)
	case "capitalize":
		ink.Words = capitalized(it.Text)
	}
	b.add(it, ink)
}

func capitalized(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		first := string([]rune(word)[0])
		words[i] = strings.ToUpper(first) + strings.TrimPrefix(word, first)
	}
	return strings.Join(words, " ")
}

// valueOf is what a field shows.
func valueOf(field replay.Node) string {
	switch {
	case field.Tag() == "select":
		var chosen []string
		for option := range field.Descendants() {
			if option.Is("selected") {
				chosen = append(chosen, cmp.Or(option.Attr("label"), option.TextContent()))
			}
		}
		return words.Collapse(strings.Join(chosen, ", "))
	case field.Tag() == "progress", field.Tag() == "meter":
		return field.Attr("value")
	case field.Attr("type") == "checkbox", field.Attr("type") == "radio":
		return ""
	}
	return cmp.Or(field.Value(), field.Attr("placeholder"))
}

// Outset grows a rectangle on every side, or with a negative length shrinks it.
func Outset(r replay.Rect, by float64) replay.Rect {
	return replay.Rect{X: r.X - by, Y: r.Y - by, Width: r.Width + 2*by, Height: r.Height + 2*by}
}
