package analyze

import (
	"cmp"
	"slices"

	"github.com/pagereel/pagereel/replay"
)

// Watch reports the faults that last. It calls judge on each snapshot in which
// something changed, and reports a fault that is seen twice, at least holdMS
// apart, the second time with the network quiet.
//
// A fault that goes away with no input was transient and is dropped; one that
// input takes away after it has lasted still counts. A fault that was not
// observed for long enough is an abstention. When judge abstains on a node,
// that snapshot counts neither for nor against the node's fault.
//
// A checkpoint is of one moment that its author chose, so its faults need not last.
func (p *Pass) Watch(holdMS float64, judge func(*replay.Snapshot) []Fault) {
	w := watcher{Pass: p, holdMS: holdMS, open: map[trackKey]*track{}}
	var faults []Fault
	for i, s := range p.Snapshots {
		if i == 0 || s.Read != replay.ReadUnchanged || s.Previous() != p.Snapshots[i-1] {
			p.undecided = p.undecided[:0]
			faults = judge(s)
		}
		w.see(s, faults)
		w.miss(s)
	}
	for _, t := range w.tracks {
		if t.lasted && !t.dropped {
			p.Report(t.best)
		}
	}
	reported := map[int32]bool{}
	for _, fault := range p.faults {
		reported[fault.Node.ID()] = true
	}
	for _, t := range w.tracks {
		if !t.lasted && !t.dropped && !reported[t.key.node] && !p.Ignored(t.best.Node) && !p.IgnoredURL(t.best.URL) {
			p.verdicts[t.key.node] = t.doubt
		}
	}
}

type trackKey struct {
	node       int32
	key, state string
}

// track follows one fault through the snapshots.
type track struct {
	key trackKey
	// best is the sighting that shows the fault best, and latest the element when last seen.
	best      Fault
	bestScore int
	latest    replay.Node
	sinceMS   float64
	seenAt    int32
	// doubt is why the fault has not been confirmed yet.
	doubt                       string
	everInView, lasted, dropped bool
}

type watcher struct {
	*Pass
	holdMS float64
	tracks []*track
	open   map[trackKey]*track
}

func (w *watcher) see(s *replay.Snapshot, faults []Fault) {
	var orphans map[string][]*track
	for _, fault := range faults {
		key := trackKey{fault.Node.ID(), fault.Key, fault.State}
		t := w.open[key]
		if t == nil {
			if orphans == nil {
				orphans = w.orphans(s)
			}
			t = w.adopt(orphans, fault, s)
			t.key, w.open[key] = key, t
		}
		fault.Snapshot = cmp.Or(fault.Snapshot, fault.Node.Snapshot(), s)
		inView := !fault.Node.Exists() || w.InViewport(drawn(fault.Node))
		t.latest, t.seenAt, t.everInView = fault.Node, s.ID, t.everInView || inView
		if score := w.showing(fault); score > t.bestScore {
			t.best, t.bestScore = fault, score
		}
		switch {
		case t.lasted:
		case s.PageMS-t.sinceMS+clockSlackMS < cmp.Or(fault.HoldMS, w.holdMS) && !w.isMoment():
			t.doubt = "not-observed-long-enough"
		case w.loading(s) && (!w.isMoment() || w.holdMS > settlesMS):
			t.doubt = "network-busy"
		default:
			t.lasted = true
		}
	}
}

// A longer hold than this is for what stands in while data loads. For any other fault of
// a moment an open request is no excuse, or an app that always has one would have no finding.
const settlesMS = 1000

func (p *Pass) isMoment() bool {
	return p.Capture.Manifest.Options.Borrowed && p.Capture.Manifest.Options.Brief
}

// clockSlackMS absorbs the rounding of the page's clock.
const clockSlackMS = 1

// orphans returns the open tracks whose element has left the page, by what a
// re-rendered element would share with it.
func (w *watcher) orphans(s *replay.Snapshot) map[string][]*track {
	orphans := map[string][]*track{}
	for _, t := range w.tracks {
		if w.open[t.key] == t && t.latest.Exists() && !s.Node(t.key.node).Exists() {
			likeness := likeness(t.latest, t.key.key, t.key.state)
			orphans[likeness] = append(orphans[likeness], t)
		}
	}
	return orphans
}

func likeness(n replay.Node, key, state string) string {
	return Label(n) + "\x00" + key + "\x00" + state
}

func (w *watcher) adopt(orphans map[string][]*track, fault Fault, s *replay.Snapshot) *track {
	if len(orphans) > 0 {
		likeness := likeness(fault.Node, fault.Key, fault.State)
		if heirs := orphans[likeness]; len(heirs) > 0 {
			orphans[likeness] = heirs[1:]
			delete(w.open, heirs[0].key)
			return heirs[0]
		}
	}
	t := &track{sinceMS: s.PageMS, bestScore: -1}
	w.tracks = append(w.tracks, t)
	return t
}

// miss settles the open tracks that s did not show.
func (w *watcher) miss(s *replay.Snapshot) {
	var undecided map[int32]bool
	for key, t := range w.open {
		if t.seenAt == s.ID {
			continue
		}
		if undecided == nil {
			undecided = map[int32]bool{}
			for _, n := range w.undecided {
				undecided[n.ID()] = true
			}
		}
		now := s.Node(key.node)
		scrolledAway := t.everInView && w.Seen(drawn(now)) && !w.InViewport(drawn(now))
		if undecided[key.node] || scrolledAway || (!now.Exists() && w.undecidedLike(t.latest)) {
			continue
		}
		// A fault that ends before it ever comes into view, as with lazy rendering, is never met.
		t.dropped = !t.lasted || !t.everInView || (!w.prompted(s) && (t.key.state != "" || !followsProbe(s)))
		delete(w.open, key)
	}
}

func (w *watcher) undecidedLike(gone replay.Node) bool {
	family := Label(gone)
	return slices.ContainsFunc(w.undecided, func(n replay.Node) bool { return n.Tag() == gone.Tag() && Label(n) == family })
}

// prompted reports whether s follows input, and not just the passing of time.
func (w *watcher) prompted(s *replay.Snapshot) bool {
	if actions := w.Capture.Actions(); s.Reason == replay.ReasonStep && s.Action >= 0 && int(s.Action) < len(actions) {
		kind := actions[s.Action].Kind
		return kind != "wait" && kind != "wait-for" && kind != "idle"
	}
	return s.Reason != replay.ReasonReread
}

// followsProbe reports whether s reads a hover or focus again, which samples only that control.
func followsProbe(s *replay.Snapshot) bool {
	before := s.Previous()
	return before != nil && (before.Reason == replay.ReasonHover || before.Reason == replay.ReasonFocus)
}

// drawn returns n, or its text when that spills out of a box of no size.
func drawn(n replay.Node) replay.Node {
	if n.Box() != nil && n.Rect().Empty() {
		return cmp.Or(OwnText(n), n)
	}
	return n
}

// showing scores how well a sighting would show in a crop.
func (p *Pass) showing(fault Fault) int {
	score := 0
	if n := drawn(fault.Node); !n.Exists() || p.InViewport(n) {
		score += 2
		if pictured(fault.Snapshot) != nil {
			score += 3
		}
		if !n.Exists() || p.Shown(n).Height >= n.Rect().Height-1 {
			score++
		}
	}
	return score
}

// pictured returns the snapshot whose screenshot shows s, or nil.
func pictured(s *replay.Snapshot) *replay.Snapshot {
	for s != nil && !s.Pictured {
		if s.Read != replay.ReadUnchanged {
			return nil
		}
		s = s.Previous()
	}
	return s
}
