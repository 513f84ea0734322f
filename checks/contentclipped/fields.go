package contentclipped

import (
	"fmt"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/prose"
)

// cutField reports a select or an input button that leaves too little room for its text, which it then cuts.
func cutField(s *scene.Scene, it *scene.Item) []analyze.Fault {
	const leastPx, arrowPx, shortText = 16, 16, 4
	n := it.Node
	isButton := it.Tag == "input" && (n.Attr("type") == "submit" || n.Attr("type") == "button" || n.Attr("type") == "reset")
	if (it.Tag != "select" && !isButton) || it.Text == "" || min(it.At.Width, it.At.Height) < leastPx || n.HasAttr("multiple") ||
		s.Ink(it, scene.Field) == nil || it.Unexposed || it.Transformed || s.Opacity(n) < 1 {
		return nil
	}
	if !isButton && it.Inner(true).Height < 0.95*it.FontSize {
		return []analyze.Fault{slicedFault(it)}
	}
	// A select may well cut a long option short, so only the start of one must fit.
	text, room := []rune(it.Text), it.Inner(!isButton).Width
	if !isButton {
		text = text[:min(len(text), shortText)]
		if n.Style("appearance") != "none" {
			room -= arrowPx
		}
	}
	need := prose.LeastWidth(string(text), it.FontSize)
	// An icon may stand in for a text that is hidden.
	if fill, _ := s.TextColour(n); need-room < it.FontSize/2 || fill.A == 0 || n.Style("text-indent") != "0px" || room < it.FontSize/4 || (isButton && n.Style("white-space-collapse") != "preserve") {
		return nil
	}
	return []analyze.Fault{{
		Node: n, Key: "narrow", Severity: analyze.High, Harm: need - room, Properties: []string{"width", "max-width", "padding"},
		Message:  fmt.Sprintf("The control leaves %.0f px of width for %q", room, it.Text),
		Measured: map[string]any{"room": room, "fontSize": it.FontSize}, Suggestion: analyze.Suggestion{CSS: "width: auto;"},
	}}
}

func slicedFault(it *scene.Item) analyze.Fault {
	room := max(0, it.Inner(true).Height)
	return analyze.Fault{
		Node: it.Node, Key: "select", Severity: analyze.High, Harm: it.FontSize - room, Properties: []string{"height", "padding"},
		Message:  fmt.Sprintf("The select leaves %.0f px of height for text of %.0f px", room, it.FontSize),
		Measured: map[string]any{"room": room, "fontSize": it.FontSize}, Suggestion: analyze.Suggestion{CSS: "height: auto;"},
	}
}
