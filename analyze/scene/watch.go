package scene

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

type (
	readerKey struct{}
	sceneKey  struct{}
)

// Of returns the scene of a snapshot, which all checks share.
func Of(p *analyze.Pass, s *replay.Snapshot) *Scene {
	shared := analyze.Derive(p, s, sceneKey{}, func() *Scene {
		reader := analyze.Derive(p, p.Visit.Snapshots[0], readerKey{}, func() *Reader { return &Reader{Pass: p} })
		built := reader.Build(s.HTML(), s.Viewport())
		built.grid = newGrid(built.Items)
		return built
	})
	// Its Pass must be the caller's, which holds that check's settings and verdicts.
	own := *shared
	own.Reader = &Reader{Pass: p}
	return &own
}

// Watch is Pass.Watch for faults of the whole layout. It judges the page where it rests: after its load and after each step.
// The recorder's own scrolling and hovering add no fault, and can take one away.
func Watch(p *analyze.Pass, holdMS float64, judge func(*Scene) []analyze.Fault) {
	judged := map[*replay.Snapshot][]analyze.Fault{}
	faultsAt := func(s *replay.Snapshot) []analyze.Fault {
		if _, done := judged[s]; !done && s.HTML().Exists() {
			judged[s] = judge(Of(p, s))
			for i := range judged[s] {
				judged[s][i].AnyRow = true
			}
		}
		return judged[s]
	}
	p.Judged(replay.Node{})
	var faults []analyze.Fault
	p.Watch(holdMS, func(s *replay.Snapshot) []analyze.Fault {
		switch resting := isRest(s); {
		case resting && len(faultsAt(lastChange(s))) == 0:
			// What is gone by the last reading did not last.
			faults = nil
		case resting:
			faults = faultsAt(s)
		case len(faults) > 0 && isStop(s) && changedSinceStop(s):
			faults = among(faultsAt(s), faults)
		default:
			faults = carriedTo(s, faults)
		}
		return faults
	})
}

func isRest(s *replay.Snapshot) bool {
	for s.Reason == replay.ReasonReread && s.Previous() != nil {
		s = s.Previous()
	}
	return s.Previous() == nil || s.Reason == replay.ReasonSettled || s.Reason == replay.ReasonStep
}

func isStop(s *replay.Snapshot) bool {
	return s.Reason == replay.ReasonScroll || s.Reason == replay.ReasonEnd
}

// changedSinceStop reports whether the page is another than where it last rested or stopped scrolling.
func changedSinceStop(s *replay.Snapshot) bool {
	for s.Repeats() {
		if s = s.Previous(); isStop(s) || isRest(s) {
			return false
		}
	}
	return true
}

// lastChange returns the last reading, with no input since s, in which anything changed.
func lastChange(s *replay.Snapshot) *replay.Snapshot {
	for next := s.Next(); next != nil && next.Reason == replay.ReasonReread; next = next.Next() {
		if next.Read != replay.ReadUnchanged {
			s = next
		}
	}
	return s
}

func among(faults, known []analyze.Fault) []analyze.Fault {
	ids := map[int32]bool{}
	for _, fault := range known {
		ids[fault.Node.ID()] = true
	}
	return slices.DeleteFunc(slices.Clone(faults), func(fault analyze.Fault) bool { return !ids[fault.Node.ID()] })
}

func carriedTo(s *replay.Snapshot, faults []analyze.Fault) (carried []analyze.Fault) {
	for _, fault := range faults {
		if fault.Node = s.Node(fault.Node.ID()); fault.Node.Box() != nil {
			carried = append(carried, fault)
		}
	}
	return carried
}

// Rest returns the scene's snapshot, or the last one before the recorder began to scroll and hover.
func (s *Scene) Rest() *replay.Snapshot {
	at := s.Snapshot
	for !isRest(at) {
		at = at.Previous()
	}
	return at
}

// Earlier returns the page before the input that led to the scene; nil when none did.
func (s *Scene) Earlier() *replay.Snapshot {
	at := s.Snapshot
	for at != nil && at.Reason != replay.ReasonStep && at.Previous() != nil {
		at = at.Previous()
	}
	// In a walk it is the last reading of the state before.
	if earlier := s.Capture.Snapshot(at.ID - 1); earlier != nil && earlier.DocumentID == at.DocumentID {
		return earlier.PageView().Snapshots[0]
	}
	return nil
}

// Colours returns a sample of the recorded pixels in an area of an item, darkest first; none where no screenshot shows all of it.
func (s *Scene) Colours(it *Item, area replay.Rect) []analyze.Colour {
	it = it.Element()
	for it.Parent != nil && !it.Boxed {
		it = it.Parent
	}
	for at := s.Snapshot; at != nil && (at == s.Snapshot || at.Reason != replay.ReasonStep); at = at.Next() {
		n := at.Node(it.Node.ID())
		if (!at.Pictured && at != s.Snapshot) || n.Box() == nil || !SameSize(n.Rect(), it.At) {
			continue
		}
		there := area.Moved(n.Rect().X-it.At.X, n.Rect().Y-it.At.Y)
		if SameSize(there.Intersect(at.Viewport()), there) && (it.Clipper == nil || !s.Shown(n).Intersect(there).Empty()) && !s.underBar(it, there, at) {
			if colours := s.Pixels(at, there); len(colours) > 0 {
				return colours
			}
		}
	}
	return nil
}

// underBar reports whether scrolling may have brought an area of the document under something pinned.
func (s *Scene) underBar(it *Item, area replay.Rect, at *replay.Snapshot) bool {
	return at.ScrollY != s.Snapshot.ScrollY && slices.ContainsFunc(s.Items, func(bar *Item) bool {
		pinned := (bar.Fixed && !it.Fixed) || (bar.Sticky && !bar.Contains(it))
		return pinned && bar.Inked() && !at.Node(bar.Node.ID()).Rect().Intersect(area).Empty()
	})
}
