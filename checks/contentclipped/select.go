package contentclipped

import (
	"fmt"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
)

// isSliced reports whether a select's padding leaves too little room for its text, which it then cuts.
func isSliced(s *scene.Scene, it *scene.Item) bool {
	const leastPx = 16
	return it.Text != "" && it.At.Height >= leastPx && !it.Node.HasAttr("multiple") && it.Inner(true).Height < 0.95*it.FontSize &&
		s.Ink(it, scene.Field) != nil && !it.Unexposed && !it.Transformed && s.Opacity(it.Node) == 1
}

func slicedFault(it *scene.Item) analyze.Fault {
	room := max(0, it.Inner(true).Height)
	return analyze.Fault{
		Node: it.Node, Key: "select", Severity: analyze.High, Harm: it.FontSize - room, Properties: []string{"height", "padding"},
		Message:  fmt.Sprintf("The select leaves %.0f px of height for text of %.0f px", room, it.FontSize),
		Measured: map[string]any{"room": room, "fontSize": it.FontSize}, Suggestion: analyze.Suggestion{CSS: "height: auto;"},
	}
}
