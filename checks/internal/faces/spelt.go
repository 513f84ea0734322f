package faces

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/replay"
)

// KeptOut reports whether the recorder blocked a font, or a stylesheet that may declare one.
func KeptOut(p *analyze.Pass) bool {
	return slices.ContainsFunc(p.Requests(), func(r replay.Resource) bool {
		return fetched.ByTool(&r) && (r.Type == "font" || r.Type == "stylesheet")
	})
}

// Crowded abstains on an item, and says so, if the recorder kept out an icon font and the icons' names, drawn as words, add so many pixels to its row.
func Crowded(s *scene.Scene, it *scene.Item, px float64) bool {
	if !KeptOut(s.Pass) {
		return false
	}
	var names []*scene.Item
	for _, other := range s.Items {
		// A name beyond the screen pushes nothing off it.
		if other.IsText() && sharesRow(other, it) && other.At.X < float64(s.Snapshot.ClientWidth) && surplus(other) > 0 && sharesFlow(other, it) {
			names = append(names, other)
		}
	}
	// A tall item spans several rows, whose names do not add up.
	for _, first := range names {
		added := 0.0
		for _, name := range names {
			if sharesRow(name, first) {
				added += surplus(name)
			}
		}
		if added >= px {
			s.Abstain(it.Element().Node, fetched.ToolBlocked)
			return true
		}
	}
	return false
}

func sharesRow(a, b *scene.Item) bool { return a.At.Y < b.At.Bottom() && b.At.Y < a.At.Bottom() }

func sharesFlow(a, b *scene.Item) bool {
	isLifted := func(it *scene.Item) bool { return it.Lifted }
	return a.Closest(b, isLifted) == nil && b.Closest(a, isLifted) == nil
}

// surplus is how much more room an icon's name takes than its picture would, which is square.
func surplus(text *scene.Item) float64 {
	extra := min(text.At.Width, text.Parent.At.Width) - text.FontSize
	if extra < text.FontSize/4 || !prose.IsLigatureName(text.Text) || !prose.InLigatureFont(text.Parent.Node) {
		return 0
	}
	return extra
}
