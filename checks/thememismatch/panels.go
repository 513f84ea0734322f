package thememismatch

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/internal/web/colour"
)

// staysWhite reports whether a panel of text is white on a dark page, where panels of its tag and classes are dark.
func staysWhite(s *scene.Scene, it *scene.Item) bool {
	const leastWidth, leastHeight, nearWhite = 150, 60, 1.2
	if !it.Fill.Opaque() || it.At.Width < leastWidth || it.At.Height < leastHeight || it.Patterned || it.Unexposed ||
		colour.Contrast(it.Fill, colour.White) > nearWhite || it.Backdrop.Luminance() > darkLuminance {
		return false
	}
	// A picture or a code to scan may need its white ground, and a plain div has no kind.
	within, class := s.Items[it.Index:it.End], it.Node.Attr("class")
	if (it.Tag == "div" && class == "") || analyze.Interactive(it.Node) || slices.ContainsFunc(within, (*scene.Item).IsPicture) || !slices.ContainsFunc(within, (*scene.Item).Reads) {
		return false
	}
	return slices.ContainsFunc(s.Items, func(peer *scene.Item) bool {
		return peer.Tag == it.Tag && peer.Fill.Opaque() && peer.Fill.Luminance() <= darkLuminance && peer.Node.Attr("class") == class
	})
}

func panelFault(it *scene.Item) analyze.Fault {
	return analyze.Fault{
		Node: it.Node, Key: "panel", Severity: analyze.Medium, Message: "The panel is " + it.Fill.Hex() + " in the dark theme, where its like are dark",
		Properties: []string{"background-color", "background"}, Measured: map[string]any{"background": it.Fill.Hex()},
		Suggestion: analyze.Suggestion{Note: "Take its background and text colours from the theme."},
	}
}
