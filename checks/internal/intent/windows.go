package intent

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// NearLevels is how many ancestors can shorten or fade an element's text.
const NearLevels = 3

// Shortened reports whether n, or one of so many ancestors, ends long text with an ellipsis.
func Shortened(n replay.Node, levels int) bool {
	for ; levels >= 0 && n.Exists(); n, levels = n.Parent(), levels-1 {
		if value := n.Style("text-overflow"); (value != "" && value != "clip") || css.IsSet(n.Style("-webkit-line-clamp")) {
			return true
		}
	}
	return false
}

// Fades recognises a "read more" fade on what a box holds, so many levels down: a mask, or a gradient laid over the box.
func Fades(p *analyze.Pass, n, box replay.Node, levels int) bool {
	for at, left := n, levels+NearLevels; at.Exists() && left >= 0; at, left = at.Parent(), left-1 {
		if css.IsSet(at.Style("mask-image")) {
			return true
		}
	}
	for _, holder := range []replay.Node{box, box.Parent()} {
		for layer := range holder.Children() {
			if !layer.IsText() && layer.Style("position") == "absolute" && css.IsSet(layer.Style("background-image")) &&
				!layer.Contains(n) && !isBehind(layer, n) && !layer.Rect().Intersect(box.Rect()).Empty() && p.Seen(layer) {
				return true
			}
		}
	}
	return false
}

// isBehind reports whether a layer is painted before an element, as a hero's picture is.
func isBehind(layer, n replay.Node) bool {
	return strings.HasPrefix(layer.Style("z-index"), "-") || (layer.Box() != nil && n.Box() != nil && layer.Box().PaintOrder < n.Box().PaintOrder)
}

var (
	sliderName = regexp.MustCompile(`carousel|slide|swiper|slick|marquee|ticker|rotat|scroll|odometer|\bps\b|simplebar|leaflet|mapbox|maplibre|viewport|virtual`)
	stepWords  = regexp.MustCompile(`(?i)prev(?:$|[^i]|io)|next|forward|back\b|scroll|slide|arrow|chevron|\bdots?\b|bullet|\b(?:left|right|earlier|later|older|newer)\b|^\W*[‹›<>←→«»◀▶❮❯⟨⟩]`)
	layoutName = regexp.MustCompile(`\b(?:pull|float|text|align|navbar|topbar|header)-(?:\w\w-)?(?:left|right)\b`)
	moreWords  = regexp.MustCompile(`(?i)\bmore\b|expand|show all|see all|view all|continue|\bfull\b|unlock|subscribe|sign in to`)
)

// Slides reports whether a script or an animation can bring what a box hides of an item into view.
func Slides(it, box *scene.Item) bool {
	own := box.Node.Box()
	return own.ScrollX != 0 || own.ScrollY > 0 || IsMoved(it, box) || controlNear(box, isStepper)
}

// isStepper reports whether a control is named like a carousel's. The arrow of one that opens something, and a class that aligns it, say nothing.
func isStepper(n replay.Node) bool {
	words := analyze.Name(n) + " " + n.Attr("class") + " " + n.Parent().Attr("class")
	opens := func(at replay.Node) bool { return at.HasAttr("aria-haspopup") || at.HasAttr("aria-expanded") }
	return stepWords.MatchString(words) && stepWords.MatchString(layoutName.ReplaceAllString(words, "")) && !opens(n) && !opens(n.Parent())
}

// IsMoved reports whether an item lies on a track in a box, or in one that is dragged.
func IsMoved(it, box *scene.Item) bool {
	for at := range it.Up(box.Parent) {
		n := at.Node
		moves := at != box && !at.IsText() && !at.InDrawing && ((css.IsSet(n.Style("transform")) && !at.Lifted) || transitions(n, "transform", "translate", "left") || css.IsSet(n.Style("animation-name")))
		if moves || (Named(n, sliderName) && !Scrolls(n)) || n.HasAttr("aria-roledescription") || strings.Contains(n.Style("cursor"), "grab") ||
			(at == box && slices.ContainsFunc(n.Listeners(), isDrag)) {
			return true
		}
	}
	return false
}

// Scrolls reports whether an element lets the visitor scroll whatever overflows it.
func Scrolls(n replay.Node) bool {
	x, y := n.Style("overflow-x"), n.Style("overflow-y")
	return x == "auto" || x == "scroll" || y == "auto" || y == "scroll"
}

func isDrag(event string) bool {
	return event == "wheel" || event == "touchstart" || event == "touchmove" || event == "pointerdown" || event == "mousedown"
}

func transitions(n replay.Node, properties ...string) bool {
	named := strings.Split(n.Style("transition-property"), ", ")
	return n.Style("transition-duration") != "0s" && slices.ContainsFunc(properties, func(property string) bool { return slices.Contains(named, property) })
}

// Expands reports whether a control, a tooltip or hovering gives back what a box hides of an item.
func Expands(s *scene.Scene, it, box *scene.Item) bool {
	if it.Closest(box.Parent, func(at *scene.Item) bool { return it.IsText() && strings.Contains(at.Node.Attr("title"), it.Text) }) != nil {
		return true
	}
	for at := range it.Up(box.Parent) {
		if !at.IsText() && (movesOn(s, at, "hover") || movesOn(s, at, "focus")) {
			return true
		}
	}
	if IsUnfolded(box) {
		return false
	}
	return controlNear(box, func(n replay.Node) bool {
		controls := n.Attr("aria-controls")
		if expanded := n.Attr("aria-expanded"); expanded != "" && controls != "" {
			return expanded == "false" && s.ByID(n, controls).Contains(box.Node)
		}
		return (n.Attr("aria-expanded") == "false" && !n.HasAttr("aria-haspopup") && !hasOwnPanel(n)) || moreWords.MatchString(analyze.Name(n))
	})
}

// hasOwnPanel reports whether a folded list or panel comes right after a control, which then opens that and nothing else.
func hasOwnPanel(control replay.Node) bool {
	after := false
	for n := range control.Parent().Children() {
		if after && n.IsElement() {
			return slices.Contains([]string{"div", "ul", "ol", "nav", "section"}, n.Tag()) && n.Rect().Height < 1 && strings.TrimSpace(n.TextContent()) != ""
		}
		after = after || n == control
	}
	return false
}

// IsUnfolded reports whether the control that comes right before a box says that it is open.
func IsUnfolded(box *scene.Item) bool {
	if box.Parent == nil {
		return false
	}
	at := slices.Index(box.Parent.Children, box)
	for it := box.Parent.Children[max(0, at-1)]; at > 0 && !it.IsText(); it = it.Children[0] {
		if it.Node.Attr("aria-expanded") == "true" || len(it.Children) == 0 {
			return it.Node.Attr("aria-expanded") == "true"
		}
	}
	return box.Parent.Tag == "details"
}

var sizeProperty = regexp.MustCompile(`(?:^|[; ])(?:(?:max-)?(?:height|width)|overflow[-xy]*|white-space|transform|translate|top|left|right|bottom):`)

// movesOn reports whether a rule for a state changes an element's size or place.
func movesOn(s *scene.Scene, it *scene.Item, state string) bool {
	atRest := s.RulesOf(it.Node, "")
	return slices.ContainsFunc(s.RulesOf(it.Node, state), func(rule *replay.Rule) bool {
		return rule.ID != replay.None && !slices.Contains(atRest, rule) && sizeProperty.MatchString(rule.Declarations)
	})
}

// controlNear reports whether a control that fits is drawn in or beside a box.
func controlNear(box *scene.Item, fits func(replay.Node) bool) bool {
	const reachPx, levels = 90, 3
	around := box
	for i := 0; i < levels && around.Parent != nil; i++ {
		around = around.Parent
	}
	near := replay.Rect{X: box.At.X - reachPx, Y: box.At.Y - reachPx, Width: box.At.Width + 2*reachPx, Height: box.At.Height + 2*reachPx}
	var search func(*scene.Item) bool
	search = func(it *scene.Item) bool {
		if it.IsText() || it.Hidden {
			return false
		}
		if analyze.Interactive(it.Node) || it.Node.Style("cursor") == "pointer" {
			if !it.Contains(box) && !it.At.Intersect(near).Intersect(it.Window()).Empty() && (!box.Contains(it) || it.Lifted || it.Parent.Lifted) && fits(it.Node) {
				return true
			}
		}
		return slices.ContainsFunc(it.Children, search)
	}
	return search(around)
}
