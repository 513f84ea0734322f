package styleslost

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/replay"
)

// isBulletedWidget reports whether a list of tabs, a menu bar, a pager or a header's navigation has the bullets of a plain list.
func isBulletedWidget(it *scene.Item) bool {
	if it.Tag != "ul" || it.Node.Style("padding-left") != "40px" || (!hasWidgetRole(it) && widgetClassOf(it) == "" && (it.Parent.Tag != "nav" || it.Parent.Parent.Tag != "header")) {
		return false
	}
	bullets := 0
	for _, entry := range it.Children {
		if entry.Drawn() && len(entry.Children) > 0 && entry.Children[0].Tag == "::marker" {
			bullets++
		}
	}
	return bullets >= 2
}

func hasWidgetRole(it *scene.Item) bool {
	return it.Node.Attr("role") == "tablist" || it.Node.Attr("role") == "menubar"
}

// These lists are rows wherever they have their styles.
var widgetClass = regexp.MustCompile(`(?:^|\s)(pagination|pager|breadcrumbs?|navbar-nav|nav-tabs|nav-pills)(?:\s|$)`)

func widgetClassOf(it *scene.Item) string {
	return strings.TrimSpace(widgetClass.FindString(it.Node.Attr("class")))
}

// signOfLoss says what shows that an item with the default look was meant to have another; "" when nothing does.
func (j *judge) signOfLoss(it *scene.Item) string {
	switch {
	case it.Tag == "ul" && hasWidgetRole(it):
		return "its role is " + it.Node.Attr("role")
	case it.Tag == "ul" && widgetClassOf(it) != "" && !j.reached[widgetClassOf(it)]:
		return "its class is " + widgetClassOf(it)
	case it.Tag == "ul" && it.Parent.Tag == "nav" && it.Parent.Parent.Tag == "header":
		if all, lost := j.classesIn(it); len(lost) > 0 && len(lost) == len(all) && j.Edges(it.Parent.Parent) > 0 {
			return "its header is styled, and no rule reaches ." + lost[0]
		}
		return ""
	case it.Tag != "button" && it.Tag != "input":
		return ""
	}
	if _, lost := j.classesIn(it); slices.Contains(lost, "undefined") {
		return `its class is "undefined"`
	}
	for other := range j.Touching(besideOf(it)) {
		if other.Parent == it.Parent && other.Tag == "button" && other.Fill.A > 0 && other.Leaves > 0 && other.Node.Style("font-size") != it.Node.Style("font-size") && it.Node.Attr("type") != "file" {
			return "the button beside it is styled"
		}
	}
	return ""
}

func besideOf(it *scene.Item) replay.Rect {
	const gapPx = 20
	return replay.Rect{X: it.At.X - gapPx, Y: it.At.Y, Width: it.At.Width + 2*gapPx, Height: it.At.Height}
}

func signFault(it *scene.Item, sign string) analyze.Fault {
	return analyze.Fault{
		Node: it.Node, Severity: analyze.Medium, Message: "It has the browser's default look, although " + sign, Measured: map[string]any{"sign": sign},
		Suggestion: analyze.Suggestion{Note: "Look for a class that is missing from it, or from a box around it."},
	}
}
