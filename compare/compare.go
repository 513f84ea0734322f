// Package compare says what changed between two recordings of a page, and which declaration did it.
//
// The same captures give the same changes in the same order, with no browser, network or clock.
package compare

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/explain"
	"github.com/pagereel/pagereel/compare/internal/match"
	"github.com/pagereel/pagereel/compare/internal/unsteady"
	"github.com/pagereel/pagereel/replay"
)

// Side is one version of a page in one profile.
type Side struct {
	Capture *replay.Capture
	// Others are further loads of the same page and version, in any profile. What differs among them is unstable.
	Others []*replay.Capture
}

// Options change what is compared.
type Options struct {
	// Ignore is as in analyze.Config.
	Ignore []string
}

var sideNames = [2]string{"BEFORE", "AFTER"}

// Pages compares two scans of a page, or two walks of an app. The error is for a capture that cannot be read.
func Pages(before, after Side, options Options) (Result, error) {
	if before.Capture == nil || after.Capture == nil {
		return Result{}, errors.New("compare: each side needs a Capture")
	}
	c := &comparison{sides: [2]Side{before, after}, options: options, reported: map[reportKey]bool{}}
	if !c.checkEvidence() {
		return Fold(c.result), nil
	}
	pairs, unpaired := pairStates(statesOf(before.Capture), statesOf(after.Capture))
	for side, states := range unpaired {
		for _, s := range states {
			c.notMeasured(fmt.Sprintf("only %s reached %s", sideNames[side], s.name))
		}
	}
	for _, pair := range pairs {
		if err := c.compareState(pair); err != nil {
			return Result{}, err
		}
	}
	return Fold(c.result), nil
}

// comparison is the work on one page in one profile.
type comparison struct {
	sides   [2]Side
	options Options
	result  Result
	// reported holds the sources of the state at hand, so that its later views add only what is new in them.
	reported map[reportKey]bool
	// varying is what the sides' loads differ in. It is learned on first use.
	varying *unsteady.Places
}

func (c *comparison) gap(reason string) Gap {
	m := c.sides[match.After].Capture.Manifest
	return Gap{m.URL, m.Profile.Name, reason}
}

func (c *comparison) notMeasured(reason string) {
	c.result.NotMeasured = append(c.result.NotMeasured, c.gap(reason))
}

func (c *comparison) incomplete(reason string) {
	c.result.Incomplete = append(c.result.Incomplete, c.gap(reason))
}

// compareState compares a state at rest, then scrolled to its end, and then each element that was hovered or focused in it.
func (c *comparison) compareState(states [2]*state) error {
	clear(c.reported)
	v, err := c.viewer(states)
	if err != nil {
		return err
	}
	name := states[match.After].name
	if v.readers[match.After].IgnoredURL(states[match.After].last().URL) {
		return nil
	}
	judge := c.newJudge(v)
	v.unsteady = judge.reason
	rest := v.wholePage(states[0].last(), states[1].last())
	c.report(rest, name)
	if rest.Unpictured > 0 {
		c.incomplete(fmt.Sprintf("%d picture(s) lie outside the screens that were recorded, so their pixels were not compared; a scan's --screens records more", rest.Unpictured))
	}
	if states[0].clicks() == states[1].clicks() {
		c.compareLater(v, rest, name)
	}
	return cmp.Or(judge.err, v.readers[0].Err(), v.readers[1].Err())
}

func (c *comparison) compareLater(v *viewer, rest *explain.Diff, name string) {
	within := func(what string) string {
		if name == atRest {
			return what
		}
		return name + ", " + what
	}
	// Sticky boxes and layers show what they do only part of the way down.
	sticky := func(it *scene.Item) bool { return it.Sticky }
	if rest.LayersDiffer || slices.ContainsFunc(rest.Scenes[0].Items, sticky) || slices.ContainsFunc(rest.Scenes[1].Items, sticky) {
		earlier, later := v.states[0].screens(), v.states[1].screens()
		for i := range min(len(earlier), len(later)) {
			if earlier[i].Viewport() == later[i].Viewport() && (i == 0 || rest.LayersDiffer) {
				c.report(v.wholePage(earlier[i], later[i]), within("scrolled"))
			}
		}
	}
	if a, b := v.states[0].scrolled(), v.states[1].scrolled(); a != nil && b != nil {
		c.report(v.wholePage(a, b), within("scrolled"))
	}
	for _, reason := range []string{replay.ReasonHover, replay.ReasonFocus} {
		for _, diff := range v.targets(rest, reason) {
			c.report(diff, within(reason))
		}
	}
}
