package focusobscured

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// startsUnder reports whether the target's first content is hidden, and not just its padding.
// A cover's box may reach farther than its paint.
func startsUnder(p *analyze.Pass, target, cover replay.Node) bool {
	const tallestLinePx = 60
	first := firstContent(p, target, cover)
	first.Height = min(first.Height, tallestLinePx)
	return !first.Empty() && slices.ContainsFunc(subtree(cover), func(part replay.Node) bool {
		under := first.Intersect(part.Rect())
		return !part.IsText() && !under.Empty() && under.Height >= p.Value(lineShare)*first.Height && isSolid(p, part) && p.Seen(part)
	})
}

// firstContent returns the target's first line, picture or field; empty when it shows none.
func firstContent(p *analyze.Pass, target, cover replay.Node) replay.Rect {
	for _, n := range subtree(target) {
		if cover.Contains(n) || !p.Seen(n) {
			continue
		}
		if lines := n.Lines(); n.IsText() && len(lines) > 0 && strings.TrimSpace(n.Text()) != "" {
			return lettersOf(lines[0], css.Px(n.Style("font-size")))
		}
		switch n.Tag() {
		case "img", "svg", "video", "canvas", "iframe", "input", "select", "textarea":
			return n.Rect()
		}
	}
	return replay.Rect{}
}

// lettersOf leaves out the blank that a font keeps above and below its letters.
func lettersOf(line replay.Rect, fontSize float64) replay.Rect {
	if blank := line.Height - fontSize; blank > 0 && fontSize > 0 {
		line.Y, line.Height = line.Y+float64(blank/2), fontSize
	}
	return line
}

func subtree(n replay.Node) []replay.Node { return slices.AppendSeq([]replay.Node{n}, n.Descendants()) }
