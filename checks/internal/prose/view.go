package prose

import (
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

// Probing reports whether s was taken to see one control hovered or focused.
// The rest of such a view is judged in the snapshots before and after.
// It is not the opposite of points.WholeView, which is also false where a re-read found nothing changed.
func Probing(s *replay.Snapshot) bool {
	for s.Reason == replay.ReasonReread && s.Previous() != nil {
		s = s.Previous()
	}
	return s.Reason == replay.ReasonHover || s.Reason == replay.ReasonFocus
}

// InView returns the text elements to judge in s: all that are in view, or while
// Probing only those of the faults seen last, to tell whether they remain.
func InView(p *analyze.Pass, s *replay.Snapshot, last []analyze.Fault) (texts []replay.Node) {
	if !Probing(s) {
		return p.TextInView(s)
	}
	for _, fault := range last {
		for _, old := range append([]replay.Node{fault.Node}, fault.Others...) {
			if n := s.Node(old.ID()); Sampled(p, n) {
				texts = append(texts, n)
			}
		}
	}
	return texts
}

// Sampled reports whether n has visible text of its own, with hit samples.
func Sampled(p *analyze.Pass, n replay.Node) bool {
	return p.TextHits(n) != nil && p.Visible(analyze.OwnText(n))
}
