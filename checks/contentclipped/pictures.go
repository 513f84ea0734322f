package contentclipped

import (
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
)

// cutPicture reports the pictures that are meant to be seen whole. Any that is moved or centred in its box is cropped on purpose.
func cutPicture(s *scene.Scene, it, page *scene.Item) []analyze.Fault {
	box, loss := cutter(it, page)
	if box == nil || !loss.Through || it.At.Y < box.At.Y || it.At.X < box.At.X || min(box.At.Width, box.At.Height) < s.Value(minBox) {
		return nil
	}
	// A box that fits a logo from side to side is its frame, as that of a sprite is.
	isLogo := !loss.Across && box.At.Width >= 1.5*it.At.Width && intent.IsLogo(it)
	if (!isLogo && (!loss.Across || !isUnsized(s, it, box))) || intent.Placed(it, box) || !s.Seen(it.Node) || onPurpose(s, it, box) {
		return nil
	}
	fault := faultOf(s, it, box, loss)
	fault.Suggestion = analyze.Suggestion{Note: "Give the picture a max-width or a max-height, or let the box grow."}
	return []analyze.Fault{fault}
}

// isUnsized reports whether a described image among other content is wider than its box only because its file is.
func isUnsized(s *scene.Scene, it, box *scene.Item) bool {
	return it.Image != nil && it.Node.Attr("alt") != "" && box.Leaves > 2 && it.At.Width > box.At.Width && it.Motion == 0 && !it.Unexposed &&
		scene.Near(it.At.Width, float64(it.Image.NaturalWidth)) && intent.Declared(s.Pass, it.Node, "width", "min-width", "max-width", "height") == ""
}
