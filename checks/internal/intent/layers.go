// Package intent recognises the designs that overlap, hide or cut content on purpose.
package intent

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/replay"
)

// Named reports whether an element's id, class, role or tag fits a pattern.
func Named(n replay.Node, pattern *regexp.Regexp) bool {
	return pattern.MatchString(strings.ToLower(n.Attr("id") + " " + n.Attr("class") + " " + n.Attr("role") + " " + n.Tag()))
}

var (
	popupName = regexp.MustCompile(`dialog|modal|listbox|dropdown|pop(?:up|over|per)|flyout|tooltip|\btip\b|drawer|sheet|toast|snack|overlay|backdrop|` +
		`suggest|autocomplete|picker|cookie|consent|loader|loading|spinner|lightbox|\balert\b`)
	vagueName = regexp.MustCompile(`menu|\bstatus\b`)
	consent   = regexp.MustCompile(`(?i)cookie|consent|gdpr|accept|agree|dismiss|close|got it|[×✕✖]`)
)

// Popup returns the layer around an item that opens over the page and goes away again, if another item is outside it.
func Popup(s *scene.Scene, it, outside *scene.Item) *scene.Item {
	return it.Closest(outside, func(layer *scene.Item) bool { return layer.Lifted && opens(s, layer) })
}

func opens(s *scene.Scene, layer *scene.Item) bool {
	n := layer.Node
	if analyze.IsDialog(n) || n.Is("popover-open") || Named(n, popupName) || (Named(n, vagueName) && !isFixture(s, layer)) || (Opened(s, layer) && !Opened(s, layer.Parent)) {
		return true
	}
	// A wrapper may do no more than place it.
	if len(layer.Children) == 1 && !layer.Inked() && !layer.Children[0].IsText() {
		return opens(s, layer.Children[0])
	}
	isLandmark := slices.Contains([]string{"header", "footer", "aside", "nav", "main", "section", "article"}, layer.Tag)
	return layer.Leaves > 1 && !isLandmark && !analyze.Interactive(n) && s.Ink(layer, scene.Shadow) != nil
}

// isFixture recognises what is named like a popup, and is always there: a menu's button, a row of links, a badge or a wide page's sidebar.
func isFixture(s *scene.Scene, layer *scene.Item) bool {
	const widePx = 900
	if layer.Tag == "button" {
		return true
	}
	if role := layer.Node.Attr("role"); role == "menu" || role == "status" || s.Ink(layer, scene.Shadow) != nil {
		return false
	}
	if layer.Position == "fixed" {
		return s.Snapshot.ClientWidth >= widePx && layer.At.Height > 0.8*float64(s.Snapshot.InnerHeight) && layer.At.Width < float64(s.Snapshot.ClientWidth)/3 && !layer.Transformed
	}
	return layer.At.Height < 3*layer.FontSize && !Named(layer.Node, subName)
}

var subName = regexp.MustCompile(`sub|child|context`)

// Opened reports whether input has made an item appear.
func Opened(s *scene.Scene, it *scene.Item) bool {
	earlier := s.Earlier()
	if earlier == nil || it == nil || !it.Boxed {
		return false
	}
	was := earlier.Node(it.Node.ID())
	return was.Box() == nil || (was.Style("visibility") != "visible" && it.Node.Style("visibility") == "visible") ||
		(was.Style("opacity") == "0" && it.Node.Style("opacity") != "0")
}

// Dismissible reports whether a bar asks for consent, or has a control that closes it.
func Dismissible(bar replay.Node) bool {
	words := bar.Attr("id") + " " + bar.Attr("class") + " " + bar.TextContent()
	for n := range bar.Descendants() {
		if analyze.Interactive(n) {
			words += " " + n.Attr("aria-label") + " " + n.Attr("class")
		}
	}
	return consent.MatchString(words)
}

// Placed reports whether anything between an item and an ancestor was put where it is on purpose.
func Placed(it, within *scene.Item) bool {
	return it.Closest(within, func(at *scene.Item) bool { return at.Lifted || at.Nudged || at.Position == "sticky" }) != nil
}

// Control returns the nearest control around an item, itself included, or nil.
func Control(it *scene.Item) *scene.Item {
	return it.Closest(nil, func(at *scene.Item) bool { return !at.IsText() && analyze.Interactive(at.Node) && !isRegion(at.Node) })
}

// isRegion reports whether an element takes the focus only so that it can be scrolled or announced.
func isRegion(n replay.Node) bool {
	return n.HasAttr("tabindex") && (n.Tag() == "div" || n.Tag() == "main" || n.Tag() == "section" || n.Tag() == "pre") && n.Style("cursor") != "pointer"
}

// displayPx is the size from which lettering is a picture that may bleed or lie behind things.
const displayPx = 64

// MeantToBeRead reports whether an item is a text that holds still, and is neither an ornament nor part of a formula or an editor.
func MeantToBeRead(s *scene.Scene, it *scene.Item) bool {
	if !it.Reads() || it.Motion&(scene.Moves|scene.Fades) != 0 || it.Unexposed || it.Size() >= displayPx || it.Node.IsPseudo() {
		return false
	}
	fill, _ := s.TextColour(it.Node)
	const faint = 0.35
	return (it.InDrawing || fill.A*s.Opacity(it.Node) >= faint) && !prose.InLigatureFont(it.Parent.Node) && !it.Node.Closest(isTypeset).Exists()
}

func isTypeset(n replay.Node) bool {
	return n.Tag() == "math" || n.Tag() == "mjx-container" || n.Tag() == "ruby" || prose.IsEditorOrFormula(n)
}

// Declared returns the value that the page's CSS gives the first of some properties that it sets on an element; "" for none.
func Declared(p *analyze.Pass, n replay.Node, properties ...string) string {
	declarations := p.Declarations(n, "")
	for _, property := range properties {
		for _, d := range slices.Backward(declarations) {
			if d.Property == property {
				return d.Value
			}
		}
	}
	return ""
}
