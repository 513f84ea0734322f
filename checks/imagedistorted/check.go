// Package imagedistorted finds stretched and squashed images.
package imagedistorted

import (
	"fmt"
	"math"
	"path"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	distortion      = analyze.Setting{Name: "distortion", Default: 0.05, Unit: "of the aspect ratio", Doc: "A larger difference from the file's aspect ratio is reported."}
	minError        = analyze.Setting{Name: "min-error", Default: 2, Unit: "px", Source: "Lighthouse image-aspect-ratio", Doc: "The shorter side must be off by more than this."}
	minSize         = analyze.Setting{Name: "min-size", Default: 48, Unit: "px", Doc: "A narrower or shorter image is judged by `small-distortion`, and one under 16 px not at all."}
	smallDistortion = analyze.Setting{Name: "small-distortion", Default: 0.4, Unit: "of a side", Doc: "A small image, such as a logo or an avatar, must be stretched this much."}
	hold            = analyze.Hold(1000)
)

// Check reports distorted images.
var Check = &analyze.Check{
	Name:    "image-distorted",
	Summary: "An image is stretched or squashed",
	Doc: "Compares the content box of each loaded raster image that has `object-fit: fill` with the shape of its file. It also reports a canvas that shows a drawing, has no size of its own, and is stretched by `small-distortion`. Severity is medium." + `

Left alone: SVG, files 5 px or less on a side, pixel art, blurred stand-ins, transforms and CSS backgrounds.

Abstains while the image is animating.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Assets},
	Styles:       []string{"object-fit", "image-rendering", "padding-top", "padding-right", "padding-bottom", "padding-left"},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{distortion, minError, minSize, smallDistortion, hold},
	Run:          run,
}

// maxSpacerPx is the size up to which a file is a spacer or a gradient strip, made to be stretched.
const maxSpacerPx = 5

// leastPx is the size under which an image is a rule or a dot.
const leastPx = 16

func run(p *analyze.Pass) {
	scene.Watch(p, p.Value(hold), stretchedCanvases)
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, image := range s.Images() {
			n := s.Node(image.Node)
			if image.State != "loaded" || n.Box() == nil || min(image.NaturalWidth, image.NaturalHeight) <= maxSpacerPx {
				continue
			}
			width := float64(n.Box().ClientWidth) - css.Px(n.Style("padding-left")) - css.Px(n.Style("padding-right"))
			height := float64(n.Box().ClientHeight) - css.Px(n.Style("padding-top")) - css.Px(n.Style("padding-bottom"))
			if !(min(width, height) >= min(leastPx, max(1, p.Value(minSize)))) {
				continue
			}
			natural := float64(image.NaturalWidth) / float64(image.NaturalHeight)
			off, offPx := math.Abs(width/height/natural-1), math.Abs(height-width/natural)
			if width < height {
				offPx = math.Abs(width - float64(height*natural))
			}
			switch {
			case min(width, height) < p.Value(minSize) && max(width/height/natural, natural*height/width) < 1+p.Value(smallDistortion):
			case off <= p.Value(distortion) || offPx <= p.Value(minError) || stretchesWell(p, n, image.URL):
				p.Judged(n)
			case !p.Visible(n):
			case p.Animating(n):
				p.Abstain(n, "animating")
			default:
				faults = append(faults, analyze.Fault{
					Node: n, URL: image.URL, Severity: analyze.Medium, Harm: off, Threshold: p.Threshold(distortion),
					Message: fmt.Sprintf("A %.0f × %.0f image is drawn at %.0f × %.0f, %.0f%% out of shape", image.NaturalWidth, image.NaturalHeight, width, height, 100*off),
					Measured: map[string]any{
						"distortion": off, "naturalWidth": image.NaturalWidth, "naturalHeight": image.NaturalHeight, "width": width, "height": height, "objectFit": "fill",
					},
					Suggestion: analyze.Suggestion{CSS: "object-fit: cover;", Note: "This crops the image to its box. To show all of it, set height: auto in its place, with width and height attributes that match the file."},
					Properties: []string{"height", "width", "max-width", "max-height", "aspect-ratio"},
				})
			}
		}
		return faults
	})
}

func stretchesWell(p *analyze.Pass, n replay.Node, address string) bool {
	rendering, request := n.Style("image-rendering"), p.Response(address)
	return n.Style("object-fit") != "fill" || rendering == "pixelated" || rendering == "crisp-edges" || strings.Contains(n.Style("filter"), "blur(") ||
		strings.HasPrefix(address, "data:image/svg") || strings.EqualFold(path.Ext(fetched.Path(address)), ".svg") || (request != nil && request.MIME == "image/svg+xml")
}
