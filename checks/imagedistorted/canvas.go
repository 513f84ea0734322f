package imagedistorted

import (
	"fmt"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/internal/web/colour"
)

// The size of a canvas that was never given one.
const canvasWidth, canvasHeight = 300.0, 150.0

// stretchedCanvases finds drawings that only CSS has sized. A canvas with a size of its own may allow for its box.
func stretchedCanvases(s *scene.Scene) (faults []analyze.Fault) {
	for _, it := range s.Items {
		if it.Tag != "canvas" || it.Node.HasAttr("width") || it.Node.HasAttr("height") || !it.Inked() || it.Turned || it.Shaped || it.Motion != 0 {
			continue
		}
		box := it.Inner(true)
		stretch := box.Width / box.Height * canvasHeight / canvasWidth
		if stretch = max(stretch, 1/stretch); min(box.Width, box.Height) < s.Value(minSize) || stretch < 1+s.Value(smallDistortion) ||
			stretchesWell(s.Pass, it.Node, "") || !showsOwnDrawing(s, it) {
			continue
		}
		faults = append(faults, analyze.Fault{
			Node: it.Node, Severity: analyze.Medium, Basis: "pixels", Harm: stretch - 1, Threshold: s.Threshold(smallDistortion), Properties: []string{"width", "height"},
			Message:    fmt.Sprintf("A canvas of the default 300 × 150 is drawn at %.0f × %.0f", box.Width, box.Height),
			Measured:   map[string]any{"distortion": stretch - 1, "width": box.Width, "height": box.Height},
			Suggestion: analyze.Suggestion{Note: "Set the canvas's width and height attributes to the size of its box before drawing."},
		})
	}
	return faults
}

// showsOwnDrawing reports whether the pixels of a canvas vary, with nothing over or under it that could account for that.
func showsOwnDrawing(s *scene.Scene, canvas *scene.Item) bool {
	box := canvas.Inner(true)
	for other := range s.Touching(box) {
		if other.Patterned || s.Ink(other, scene.BackgroundImage) != nil || (other.Inked() && !other.Contains(canvas)) {
			return false
		}
	}
	const leastContrast = 1.2
	colours := s.Colours(canvas, box)
	rare := len(colours) / 25
	return len(colours) > 0 && colour.Contrast(colours[rare], colours[len(colours)-1-rare]) >= leastContrast
}
