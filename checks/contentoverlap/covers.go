package contentoverlap

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/checks/internal/points"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

const (
	// opaque is the alpha from which text does not show through.
	opaque = 0.9
	// Up to iconPx a picture is an icon, and up to avatarPx a box may be one of a stack of avatars.
	iconPx, avatarPx = 48, 72
)

// covered reports a box or a picture that hides letters, and whether it is one that could.
func (j *judge) covered(at spot) bool {
	text, cover := at.text, at.other
	isPhoto := cover.IsPicture() && cover.Tag != "svg" && max(cover.At.Width, cover.At.Height) > iconPx
	// The box of a run of text is only the bounds of its lines, unless it has just one.
	isRun := cover.Block() != cover && !isHighlight(cover)
	if (!j.isOpaque(cover) && !isPhoto) || isRun || cover.Shaped || isPlaceholder(text) || !cover.Over(text) {
		return false
	}
	at.shared = at.shared.Intersect(withoutCorners(cover))
	if at.shared.Width < min(0.7*text.Size(), at.letters.Width) || at.shared.Height < j.share*at.letters.Height || (text.IsText() && text.Padded()) || j.coversOnPurpose(at) {
		return true
	}
	switch colours := j.Colours(text, at.shared); {
	case len(colours) == 0 && cover.Fill.A < opaque:
		j.Abstain(text.Element().Node, "not-pictured")
	case !showsThrough(colours, text, cover):
		j.report(at, "covered", analyze.High, fmt.Sprintf("%s hides %.0f px of %s", describe(cover), at.shared.Width, analyze.Describe(text.Node)))
	}
	return true
}

// isHighlight reports whether an item is a run of one line with a background.
func isHighlight(it *scene.Item) bool {
	return it.Fill.A >= opaque && it.Display == "inline" && len(it.Children) == 1 && len(it.Children[0].Lines) == 1
}

// isOpaque reports whether a box is filled with a colour or a gradient that nothing shows through.
func (j *judge) isOpaque(it *scene.Item) bool {
	return it.Fill.A >= opaque || (j.Ink(it, scene.BackgroundImage) != nil && j.Veiled(it) && j.Opacity(it.Node) >= opaque)
}

func describe(it *scene.Item) string {
	if it.Node.IsPseudo() {
		return analyze.Label(it.Node) + it.Tag
	}
	if analyze.Name(it.Node) != "" && it.Leaves <= 2 {
		return analyze.Describe(it.Node)
	}
	return analyze.Label(it.Node)
}

// withoutCorners narrows a round box to what it surely covers.
func withoutCorners(it *scene.Item) replay.Rect {
	radius, r := it.Node.Style("border-top-left-radius"), it.At
	px := min(css.Px(radius), r.Width/2, r.Height/2)
	if strings.Contains(radius, "%") {
		px = min(r.Width, r.Height) / 2
	}
	const corner = 0.2
	by := float64(corner * px)
	return replay.Rect{X: r.X + by, Y: r.Y + by, Width: r.Width - 2*by, Height: r.Height - 2*by}
}

// showsThrough reports whether the pixels are mostly the text's own background, where the cover's would be another.
func showsThrough(colours []analyze.Colour, text, cover *scene.Item) bool {
	const tolerance = 10
	if cover.Fill.A >= opaque && (text.Patterned || cover.Inside().Near(text.Inside(), 3*tolerance)) {
		return false
	}
	own := 0
	for _, c := range colours {
		if c.Near(text.Inside(), tolerance) {
			own++
		}
	}
	return (text.Patterned && len(colours) > 0) || 4*own > len(colours)
}

func (j *judge) coversOnPurpose(at spot) bool {
	text, cover := at.text, at.other
	if j.isClosedDialog(cover) {
		return false
	}
	if popup := intent.Popup(j.Scene, cover, text); popup != nil {
		return !j.blocksMenu(popup, text)
	}
	isPinned := func(it *scene.Item) bool { return it.Position == "fixed" || it.Position == "sticky" }
	if bar := cover.Closest(text, isPinned); bar != nil {
		// A bar has no right to lie over a menu, or over another bar.
		layer := text.Closest(cover, func(it *scene.Item) bool { return it.Position == "fixed" })
		return intent.Dismissible(bar.Node) || fillsScreen(bar) || (layer == nil && intent.Popup(j.Scene, text, cover) == nil) || (layer != nil && isInScroller(text))
	}
	if text.InDrawing && !cover.InDrawing {
		// It is a badge or a caption on an illustration.
		return true
	}
	parts := partsOf(text, cover)
	whole := scene.SameSize(text.At.Intersect(cover.At), text.At) || scene.SameSize(at.letters.Intersect(cover.At), at.letters)
	pinned := text.Closest(cover, isPinned)
	return isStack(parts) || (whole && standsIn(text, cover, parts)) || (pinned != nil && !j.straysOnto(cover, pinned))
}

// straysOnto reports whether a small box lies on a pinned layer before any scrolling. A page that slides over its hero or its footer is as wide as they are.
func (j *judge) straysOnto(cover, pinned *scene.Item) bool {
	isWide := func(it *scene.Item) bool {
		return it.Fill.A >= opaque && it.At.Width > 0.8*pinned.At.Width && it.At.Area() > pinned.At.Area()/4
	}
	return j.Snapshot.ScrollY == 0 && cover.Closest(pinned, isWide) == nil && cover.Fill.A >= opaque && intent.Placed(cover, pinned) && !fillsScreen(pinned)
}

var openName = regexp.MustCompile(`open|show|active|visible`)

// isClosedDialog reports whether a dialog that nothing has opened is drawn, since the page's own display overrides the browser's.
func (j *judge) isClosedDialog(it *scene.Item) bool {
	n := it.Node
	return it.Tag == "dialog" && !n.HasAttr("open") && !n.Is("popover-open") && !intent.Named(n, openName) && j.Earlier() == nil
}

func fillsScreen(it *scene.Item) bool {
	s := it.Node.Snapshot()
	return it.At.Width > 0.6*float64(s.InnerWidth) && it.At.Height > 0.4*float64(s.InnerHeight)
}

func isInScroller(it *scene.Item) bool {
	return it.Closest(nil, func(at *scene.Item) bool { return points.Scrolls(at.Node) && !points.IsRoot(at.Node) }) != nil
}

// blocksMenu reports whether a popup is a tooltip, from elsewhere, over an open menu's entry.
func (j *judge) blocksMenu(popup, text *scene.Item) bool {
	menu := text.Closest(popup, func(it *scene.Item) bool { return it.Node.Attr("role") == "menu" || it.Node.Attr("role") == "listbox" })
	return popup.Node.Attr("role") == "tooltip" && menu != nil && !menu.Node.Is("hover") && !menu.Node.Contains(j.Snapshot.Node(j.Snapshot.Focused))
}

// isStack recognises like things laid on each other: avatars, or a deck of cards or slides.
func isStack(parts [2]*scene.Item) bool {
	a, b := parts[0], parts[1]
	if max(a.At.Width, a.At.Height, b.At.Width, b.At.Height) <= avatarPx && scene.Near(a.At.Height, b.At.Height) {
		return true
	}
	mostlyShared := a.At.Intersect(b.At).Area() > 0.7*max(a.At.Area(), b.At.Area())
	return a.Tag == b.Tag && (mostlyShared || (a.Lifted && b.Lifted && analyze.OwnName(a.Node) == analyze.OwnName(b.Node) && a.At.Intersect(b.At).Area() > a.At.Area()/2))
}

// standsIn reports whether what hides a whole line takes its place: a picture or a field over its own label, a switch's knob, or a lid on the whole box.
func standsIn(text, cover *scene.Item, parts [2]*scene.Item) bool {
	holder := parts[0].Parent
	if control := intent.Control(text); cover.IsField() || (control != nil && control.Contains(cover)) || cover.Node.IsPseudo() || cover.Node.Style("cursor") == "pointer" {
		return true
	}
	// A box that has slid out of its place in the flow is no lid.
	slid := cover.Closest(text, func(it *scene.Item) bool { return it.Lifted || it.Transformed }) == nil && intent.Placed(cover, text) && cover.Leaves > 0 && !scene.SameSize(cover.At, holder.At)
	return (!slid && holder.At.Intersect(cover.At).Area() > 0.8*holder.At.Area()) || text.Closest(cover, func(it *scene.Item) bool { return it.Lifted && css.Px(it.Node.Style("z-index")) < 0 }) != nil
}

// underIcon reports an icon in the middle of a text, and whether the other item is an icon.
func (j *judge) underIcon(at spot) bool {
	text, icon := at.text, at.other
	isChoice := icon.Tag == "input" && icon.Node.Style("appearance") != "none" && (icon.Node.Attr("type") == "checkbox" || icon.Node.Attr("type") == "radio")
	if (!icon.IsPicture() && !icon.IsText() && !isChoice) || max(icon.At.Width, icon.At.Height) > iconPx || !icon.Drawn() {
		return false
	}
	// A number may stand in its icon, and an icon in the flow of a line has its own room.
	const faint = 0.5
	if at.shared.Width < max(0.5*icon.At.Width, 0.6*text.Size()) || at.shared.Height < 0.7*at.letters.Height || at.letters.Width < icon.At.Width+text.Size() ||
		j.Opacity(icon.Node) < faint || (text.IsText() && text.Padded()) || text.InDrawing || text.Fixed != icon.Fixed || text.Sticky != icon.Sticky {
		return true
	}
	if icon.Block() == text.Block() || intent.Popup(j.Scene, icon, text) != nil || intent.Popup(j.Scene, text, icon) != nil || j.separated(at) {
		return true
	}
	j.report(at, "icon", analyze.Medium, fmt.Sprintf("The icon %s lies on %s", analyze.Label(icon.Node), analyze.Describe(text.Node)))
	return true
}
