package textinvisible

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// Shares of the pixels in a line box. Glyphs cover less than half of one.
const (
	// readableShare must stand out from the text's colour for it to be readable.
	readableShare = 0.5
	// strayShare may stand out from it while it is still lost, as JPEG noise does.
	strayShare = 0.02
)

// minPixels is the smallest line box that is judged.
const minPixels = 24

// Reasons that leave the text's own colour as it is, and reasons that may alter it.
var (
	unknownBackground = []string{"background-image", "media-layer", "pseudo-element", "inset-shadow", "border", "mixed-background", "unhit-layer"}
	unknownInk        = []string{"opacity", "filter", "blend-mode"}
)

// fromPixels settles from a screenshot what the layers left open. It returns the reason to abstain, if one remains.
func (j judge) fromPixels(n replay.Node, c analyze.Contrast, reason string) (analyze.Contrast, string) {
	if j.Value(usePixels) == 0 || (!slices.Contains(unknownBackground, reason) && !slices.Contains(unknownInk, reason)) {
		return c, reason
	}
	if scrub.HasPlaceholder(cmp.Or(analyze.OwnText(n), n).Text()) {
		// The picture has a black box there.
		return c, reason
	}
	pixels := j.Pixels(n.Snapshot(), j.sampledLine(n))
	if len(pixels) < minPixels {
		return c, reason
	}
	c.Background, c.Layer = pixels[len(pixels)/2], replay.Node{}
	if j.altered(n) {
		// Faint on purpose cannot be told from faint by mistake here, so this only ever clears text.
		if c.Ratio = drawnContrast(pixels); c.Ratio >= j.limit {
			return c, ""
		}
		return c, reason
	}
	c.Ratio = colour.Contrast(c.Text, c.Background)
	switch share := j.shareStandingOut(pixels, c.Text); {
	case share >= readableShare:
		c.Ratio = max(c.Ratio, j.limit)
	case share > strayShare:
		return c, "busy-background"
	default:
		return c, j.doubtAboutPicture(n)
	}
	return c, ""
}

func (j judge) shareStandingOut(pixels []analyze.Colour, text analyze.Colour) float64 {
	standOut := 0
	for _, pixel := range pixels {
		if colour.Contrast(text, pixel) >= j.limit {
			standOut++
		}
	}
	return float64(standOut) / float64(len(pixels))
}

// sampledLine returns the shown part of the line of n's text that was sampled first.
func (j judge) sampledLine(n replay.Node) replay.Rect {
	text, s := analyze.OwnText(n), n.Snapshot()
	for _, line := range text.Lines() {
		if slices.ContainsFunc(j.TextHits(n), func(hit replay.Hit) bool { return line.Contains(float64(hit.X+s.ScrollX), float64(hit.Y+s.ScrollY)) }) {
			return line.Intersect(j.Shown(text))
		}
	}
	return replay.Rect{}
}

// altered reports whether n's text is drawn in another colour than it computes to.
func (j judge) altered(n replay.Node) bool {
	return j.Opacity(n) < 1 || n.Closest(func(above replay.Node) bool {
		blend := above.Style("mix-blend-mode")
		return css.IsSet(above.Style("filter")) || (blend != "" && blend != "normal")
	}).Exists()
}

// drawnContrast compares a plain background with the glyphs drawn on it; 1 when the background is not plain.
func drawnContrast(pixels []analyze.Colour) float64 {
	const plain = 1.2
	at := func(share float64) float64 { return pixels[int(share*float64(len(pixels)-1))].Luminance() }
	if colour.Ratio(at(0.4), at(0.6)) > plain {
		return 1
	}
	return max(colour.Ratio(at(0.5), at(strayShare)), colour.Ratio(at(0.5), at(1-strayShare)))
}

// doubtAboutPicture returns why the screenshot may lack what belongs behind n's text, or "".
func (j judge) doubtAboutPicture(n replay.Node) string {
	s, box := n.Snapshot(), analyze.OwnText(n).Rect()
	if len(j.Capture.Manifest.Options.Redact) > 0 {
		return "redacted"
	}
	for layer := range s.Document().Descendants() {
		behind := layer.Rect().Intersect(box).Area() > 0 || layer.Contains(n)
		if layer.IsText() || !behind {
			continue
		}
		switch tag := layer.Tag(); {
		case tag == "video" || tag == "canvas" || (tag == "iframe" && !layer.Contains(n)) || j.Animating(layer):
			return "moving-background"
		case tag == "img" && slices.ContainsFunc(s.Images(), func(image replay.Image) bool { return image.Node == layer.ID() && image.State != "loaded" }):
			return "missing-background"
		}
		if slices.ContainsFunc(css.URLs(layer.Style("background-image")), func(address string) bool {
			request := j.Response(address)
			return !strings.HasPrefix(address, "data:") && (request == nil || fetched.Failure(request) != "" || !(request.EndWallMS <= s.WallMS) || fetched.ByTool(request))
		}) {
			return "missing-background"
		}
	}
	return ""
}
