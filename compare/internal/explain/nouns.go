package explain

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/internal/web/css"
)

var nouns = map[string]string{
	"a": "link", "button": "button", "img": "image", "svg": "drawing", "canvas": "canvas", "video": "video", "iframe": "frame",
	"h1": "heading", "h2": "heading", "h3": "heading", "h4": "heading", "h5": "heading", "h6": "heading", "p": "paragraph", "label": "label",
	"input": "field", "textarea": "field", "select": "field", "li": "list item", "tr": "row", "td": "cell", "th": "cell", "col": "column", "hr": "rule",
	"table": "table", "ul": "list", "ol": "list", "dialog": "dialog", "header": "header", "footer": "footer", "nav": "navigation", "form": "form",
	"pre": "code block", "code": "code", "::marker": "list marker",
}

// subject names an item as a person would: by what it is and says, or else by its selector.
func subject(it *scene.Item) string {
	noun, name := nouns[it.Tag], nameOf(it)
	switch {
	case it.IsText():
		return "the text " + quote(it.Text)
	case it.Tag == "html" || it.Tag == "body":
		return "the page"
	case it.Tag == "::marker":
		return "the list marker of " + subject(it.Parent)
	case it.Node.IsPseudo():
		return "the " + it.Tag + " of " + subject(it.Parent)
	}
	own := analyze.OwnName(it.Node)
	speaksForItself := it.Leaves <= 2 || own == it.Tag || analyze.Interactive(it.Node)
	switch {
	case name != "" && noun != "" && speaksForItself:
		return "the " + noun + " " + quote(name)
	case name != "" && speaksForItself:
		return own + " " + quote(name)
	}
	return place(it)
}

// nameOf is an element's label, or else the start of its text.
func nameOf(it *scene.Item) string {
	var texts []string
	var gather func(*scene.Item)
	gather = func(at *scene.Item) {
		if at.IsText() && !at.Node.IsPseudo() && (it.Hidden || !at.Hidden) {
			texts = append(texts, at.Text)
		}
		for _, child := range at.Children {
			if len(texts) < quotedRunes {
				gather(child)
			}
		}
	}
	if gather(it); len(texts) == 0 || it.Node.HasAttr("aria-label") {
		return analyze.Name(it.Node)
	}
	return strings.Join(texts, " ")
}

// place names an element without quoting it.
func place(it *scene.Item) string {
	it = it.Element()
	switch noun := nouns[it.Tag]; {
	case it.Tag == "html" || it.Tag == "body":
		return "the page"
	case it.Node.IsPseudo():
		return "the " + it.Tag + " of " + place(it.Parent)
	case noun != "" && !strings.HasPrefix(analyze.Label(it.Node), noun):
		return "the " + noun + " " + analyze.Label(it.Node)
	}
	return analyze.Label(it.Node)
}

// plural names like siblings by their tag or by the class that they share.
func plural(items []*scene.Item, parent *scene.Item) string {
	first := items[0]
	for class := range css.Classes(first.Node.Attr("class")) {
		isWord := len(class) > 3 && strings.Trim(class, "abcdefghijklmnopqrstuvwxyz") == "" && !strings.HasSuffix(class, "s")
		lacks := func(it *scene.Item) bool { return !slices.Contains(strings.Fields(it.Node.Attr("class")), class) }
		if isWord && !strings.ContainsAny(class[len(class)-1:], "xyh") && !slices.ContainsFunc(items, lacks) {
			return class + "s in " + place(parent)
		}
	}
	if noun := nouns[first.Tag]; noun != "" && !slices.ContainsFunc(items, func(it *scene.Item) bool { return it.Tag != first.Tag }) {
		return noun + "s in " + place(parent)
	}
	return "parts of " + place(parent)
}
