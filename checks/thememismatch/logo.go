package thememismatch

import (
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/internal/web/colour"
)

// isLostLogo reports whether a logo that nothing covers leaves next to no trace in the screenshot.
func isLostLogo(s *scene.Scene, logo *scene.Item) bool {
	const lostOnDark, lostOnLight = 1.45, 1.12
	if logo.Patterned || s.Opacity(logo.Node) < 1 || !scene.SameSize(logo.At.Intersect(logo.Window()), logo.At) {
		return false
	}
	for other := range s.Touching(logo.At) {
		if !other.Contains(logo) && !logo.Contains(other) {
			return false
		}
	}
	lost := lostOnLight
	if logo.Inside().Luminance() <= darkLuminance {
		lost = lostOnDark
	}
	colours := s.Colours(logo, logo.At)
	return len(colours) > 0 && colour.Contrast(colours[0], logo.Inside()) < lost && colour.Contrast(colours[len(colours)-1], logo.Inside()) < lost
}

func logoFault(logo *scene.Item) analyze.Fault {
	return analyze.Fault{
		Node: logo.Node, Key: "logo", PerPage: true, Severity: analyze.Medium, Basis: "pixels", Message: "The logo cannot be seen on " + logo.Inside().Hex(),
		Measured: map[string]any{"background": logo.Inside().Hex()}, Suggestion: analyze.Suggestion{Note: "Use the version of the logo that is made for this background."},
	}
}
