package pageblank

import (
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// showsShape reports whether something is drawn in the region for its own sake:
// it is no backdrop, and no frame around text that is hidden.
func showsShape(p *analyze.Pass, region replay.Node) bool {
	backdropArea := region.Snapshot().Viewport().Area() / 2
	for n := range region.Descendants() {
		if !n.IsText() && n.Box() != nil && n.Rect().Area() < backdropArea && draws(p, n) && p.Seen(n) && !holdsHiddenText(n) {
			return true
		}
	}
	return false
}

func draws(p *analyze.Pass, n replay.Node) bool {
	for _, side := range []string{"top", "right", "bottom", "left"} {
		if css.Px(n.Style("border-"+side+"-width")) > 0 {
			return true
		}
	}
	return p.Paints(n) && n.Tag() != "img"
}

func holdsHiddenText(n replay.Node) bool {
	for d := range n.Descendants() {
		if d.IsText() && strings.TrimSpace(d.Text()) != "" {
			if hider, _ := hiddenBy(d); hider.Exists() {
				return true
			}
		}
	}
	return false
}
