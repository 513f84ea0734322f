package analyze

import "github.com/pagereel/pagereel/replay"

// AtRest returns the snapshot that shows a capture's page at rest: the last before any input, in a scan's
// last document or a walk's entry page. It is that of the SQL view rest_snapshots; nil when the capture has none.
func AtRest(capture *replay.Capture) (rest *replay.Snapshot) {
	visits := capture.Visits()
	if len(visits) == 0 {
		return nil
	}
	visit := visits[len(visits)-1]
	if capture.Manifest.Kind == replay.KindWalk {
		visit = visits[0]
	}
	for _, s := range visit.Snapshots {
		if rest != nil && s.Reason != replay.ReasonSettled && s.Reason != replay.ReasonReread {
			break
		}
		rest = s
	}
	return rest
}

// Backdrop returns the colour behind an element's own text, as measured on any screen of the visit.
// Failing that it is what the element and its ancestors paint, unless one of them has a picture or an effect.
func (p *Pass) Backdrop(n replay.Node) (behind Colour, known bool) {
	for _, sample := range p.textSamples().byNode[n.ID()] {
		if there := p.Capture.Snapshot(sample.snapshot).Node(n.ID()); there.StyleID() == n.StyleID() {
			if measured, reason := p.Contrast(there, 1); reason == "" {
				return measured.Background, true
			}
		}
	}
	box := n.ViewportRect()
	b := p.backdropAt(n, replay.Hit{X: float32(box.X + box.Width/2), Y: float32(box.Y + box.Height/2), Stack: []int32{n.ID()}})
	return b.over(b.canvas()), b.reason == ""
}
