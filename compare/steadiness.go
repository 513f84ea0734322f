package compare

import (
	"slices"
	"strings"
	"time"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/explain"
	"github.com/pagereel/pagereel/compare/internal/match"
	"github.com/pagereel/pagereel/compare/internal/unsteady"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/replay"
)

// The reasons of Unstable, beside those of animations.
const (
	tellsTime      = "it tells the time, or how long something took"
	keepsChanging  = "it keeps changing while the page is left alone"
	differsByLoad  = "it differs between two loads of one version"
	differsInTwin  = "it differs between the light and the dark load of one version"
	offByOne       = "it differs by one pixel for no cause in the page, as the order of loading can make it"
	differsInOther = "its text differs between two profiles of one version"
)

// judge tells the differences of one state that prove nothing. It gathers its evidence on first use, since most pages have none.
type judge struct {
	*comparison
	viewer *viewer
	// changing is what the state's last two readings differ in.
	changing *unsteady.Places
	err      error
}

func (c *comparison) newJudge(v *viewer) *judge { return &judge{comparison: c, viewer: v} }

func (j *judge) reason(diff *explain.Diff, s *explain.Source) string {
	a, b := s.On[match.Before], s.On[match.After]
	if s.Reason == explain.Reworded && unsteady.DifferInTime([2]string{a.Text, b.Text}, [2]time.Time{j.recordedAt(0), j.recordedAt(1)}) {
		return tellsTime
	}
	if s.Reason == explain.Reworded && (catchesUp(j.viewer.states[0], a, b) || catchesUp(j.viewer.states[1], b, a)) {
		return keepsChanging
	}
	if s.Reason == explain.Unexplained && diff.IsOffByOne(s) {
		return offByOne
	}
	if s.Reason == explain.Redrawn && b.Tag == "canvas" && slices.ContainsFunc(j.viewer.states[:], stillDraws) {
		return keepsChanging
	}
	if j.changing == nil {
		j.changing = unsteady.New()
		for _, s := range j.viewer.states {
			j.learnReadings(s)
		}
	}
	if j.varying == nil {
		j.varying = unsteady.New()
		for _, side := range j.sides {
			j.learnLoads(side)
		}
	}
	for _, places := range []*unsteady.Places{j.changing, j.varying} {
		if reason := places.Reason(s); reason != "" && !diff.EditsRule(s) {
			return reason
		}
	}
	return ""
}

func (j *judge) recordedAt(side int) time.Time {
	return j.sides[side].Capture.Manifest.StartedAt.Add(time.Duration(j.viewer.states[side].readings[0].WallMS) * time.Millisecond)
}

// catchesUp reports whether a text goes on to read as the other side's does before any input but scrolling, as a number that counts up will.
func catchesUp(s *state, own, other *scene.Item) bool {
	holder, wanted := own.Element().Node, other.Element().Node.TextContent()
	if holder.TextContent() == wanted {
		return false
	}
	for _, later := range s.later {
		if later.Reason != replay.ReasonScroll && later.Reason != replay.ReasonEnd && later.Reason != replay.ReasonReread {
			break
		}
		if n := later.Node(holder.ID()); later.ID > holder.Snapshot().ID && n.Exists() && n.TextContent() == wanted {
			return true
		}
	}
	return false
}

// stillDraws reports whether a page drew on a canvas after its picture was taken, with no input.
func stillDraws(s *state) bool {
	return slices.ContainsFunc(s.last().PageView().Events(), func(e replay.Event) bool {
		return e.Type == format.EventCall && strings.Contains(e.Name, "canvas") && e.WallMS > s.readings[0].WallMS && e.WallMS <= s.last().WallMS
	})
}

// learnReadings learns what was still changing at the end of a state. What changed earlier and then stayed is steady.
func (j *judge) learnReadings(s *state) {
	if n := len(s.readings); n >= 2 && s.last().Read != replay.ReadUnchanged {
		earlier := &state{readings: s.readings[:n-1]}
		j.learn(j.changing, [2]*state{earlier, s}, keepsChanging)
	}
}

// learnLoads compares the loads that share a profile. Where none do, another profile can still vouch for texts, and one of the same size for elements too.
func (j *judge) learnLoads(side Side) {
	loads := slices.DeleteFunc(append([]*replay.Capture{side.Capture}, side.Others...), func(c *replay.Capture) bool { return len(c.Visits()) == 0 })
	firsts, learned := map[string]*replay.Capture{}, false
	compareLoads := func(a, b *replay.Capture, reason string) {
		pairs, _ := pairStates(statesOf(a), statesOf(b))
		for _, pair := range pairs {
			// A state that a step follows was read only once, so the other load is taken at that age too.
			n := min(len(pair[0].readings), len(pair[1].readings))
			if n == 1 {
				pair = [2]*state{{readings: pair[0].readings[:1]}, {readings: pair[1].readings[:1]}}
			}
			j.learn(j.varying, pair, reason)
		}
	}
	for _, load := range loads {
		if first := firsts[load.Manifest.Profile.Name]; first != nil {
			compareLoads(first, load, differsByLoad)
			learned = true
		} else {
			firsts[load.Manifest.Profile.Name] = load
		}
	}
	for _, load := range loads[1:] {
		switch {
		case learned:
		case load.Manifest.Profile.Width == side.Capture.Manifest.Profile.Width:
			compareLoads(side.Capture, load, differsInTwin)
		default:
			compareLoads(side.Capture, load, differsInOther)
		}
	}
}

func (j *judge) learn(places *unsteady.Places, states [2]*state, reason string) {
	v, err := j.comparison.viewer(states)
	if err != nil {
		j.err = err
		return
	}
	diffs := []*explain.Diff{v.wholePage(states[0].last(), states[1].last())}
	if a, b := states[0].scrolled(), states[1].scrolled(); a != nil && b != nil && reason == differsByLoad {
		diffs = append(diffs, v.wholePage(a, b))
	}
	for _, diff := range diffs {
		// A load that shows another page, as a used sign-in link does, says nothing of this one.
		if diff.SharedShare() < 0.5 {
			continue
		}
		for _, s := range diff.Sources {
			if provesChance(s, reason) {
				places.Learn(s, reason)
			}
		}
	}
}

// provesChance is false for what two profiles differ in by design.
func provesChance(s *explain.Source, reason string) bool {
	switch reason {
	case differsInOther:
		return s.Difference == nil && s.Reason == explain.Reworded
	case differsInTwin:
		return s.Difference == nil && (s.Reason == explain.Reworded || s.Reason == explain.Presence || s.Reason == explain.Relocated)
	}
	return true
}
