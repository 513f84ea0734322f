package comparison

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/result/gate"
)

// pair is one page in one profile, or one walk, on both sides.
type pair struct {
	before, after *result.View
	// findings are those of after that before lacks.
	findings []analyze.Finding
	found    compare.Result
}

// matching says which pages of two sides are the same page.
type matching struct {
	before, after *side
	page          func(string) string
}

func match(before, after *side) matching {
	m := matching{before, after, gate.PageMatcher(slices.Collect(maps.Keys(before.pages)), after.readable())}
	if before.isOnePage() && after.isOnePage() {
		m.page = func(string) string { return "" }
	}
	return m
}

// isOnePage is false for a side of which one page is all that is left.
func (s *side) isOnePage() bool { return len(s.pages) == 1 && s.isWhole() }

// isWhole reports whether the side was recorded to its end, and all of it can be read.
func (s *side) isWhole() bool { return !s.interrupted && len(s.readable()) == len(s.run.Views) }

// readable lists the views whose capture could be opened. The others name no page.
func (s *side) readable() []*result.View {
	return slices.DeleteFunc(slices.Clone(s.run.Views), func(v *result.View) bool { return v.Capture == "" })
}

// pairs returns what can be compared, in AFTER's order, and notes in AFTER's run all that cannot.
func (m matching) pairs() (pairs []*pair) {
	type key struct {
		page, profile string
		walk          bool
	}
	keyOf := func(s *side, v *result.View) key { return key{m.page(v.Page), v.Profile, s.isWalk(v)} }
	free, taken := map[key][]*result.View{}, map[*result.View]bool{}
	for _, view := range m.before.readable() {
		free[keyOf(m.before, view)] = append(free[keyOf(m.before, view)], view)
	}
	// The reasons are given last, since they go where a view says whether it was measured.
	reasons := map[*result.View]string{}
	for _, view := range m.after.run.Views {
		if isIgnored(view) {
			continue
		}
		if k := keyOf(m.after, view); len(free[k]) > 0 && view.Capture != "" {
			earlier := free[k][0]
			free[k], taken[earlier] = free[k][1:], true
			if m.before.shows(earlier) && m.after.shows(view) {
				pairs = append(pairs, &pair{before: earlier, after: view})
			}
			reasons[view] = strings.Join(slices.Concat(m.before.unmeasured(earlier), m.after.unmeasured(view)), "; ")
		} else {
			reasons[view] = m.whyAlone(view, m.after, m.before)
		}
	}
	for _, view := range m.before.run.Views {
		if !taken[view] && !isIgnored(view) {
			m.after.run.Lost = append(m.after.run.Lost, result.Gap{URL: view.URL, Profile: view.Profile, Reason: m.whyAlone(view, m.before, m.after)})
		}
	}
	for view, reason := range reasons {
		view.NotMeasured = reason
	}
	m.after.run.Views = slices.DeleteFunc(m.after.run.Views, isIgnored)
	if len(m.after.run.Views)+len(m.after.run.Lost) == 0 {
		m.after.run.Lost = []result.Gap{{Reason: "--ignore leaves no page to compare"}}
	}
	return pairs
}

// isIgnored reports whether --ignore names the view's page, which may then be on one side only.
func isIgnored(view *result.View) bool {
	return slices.ContainsFunc(view.Statuses, func(s analyze.Status) bool { return s.Reasons["ignored-page"] > 0 })
}

func (s *side) unmeasured(view *result.View) []string {
	if view.NotMeasured == "" {
		return nil
	}
	return []string{s.role + ": " + view.NotMeasured}
}

// whyAlone says why a view of one side has no partner on the other.
func (m matching) whyAlone(view *result.View, own, other *side) string {
	if view.NotMeasured != "" && !own.shows(view) {
		return own.unmeasured(view)[0]
	}
	var same []*result.View
	for _, page := range slices.Sorted(maps.Keys(other.pages)) {
		if m.page(page) == m.page(view.Page) {
			same = append(same, other.pages[page]...)
		}
	}
	inProfile := slices.ContainsFunc(same, func(v *result.View) bool { return v.Profile == view.Profile })
	if !inProfile && !other.isWhole() {
		return other.role + " is incomplete, and what it holds lacks this page view"
	}
	if len(same) == 0 {
		return "only " + own.role + " has this page"
	}
	if own.isWalk(view) != other.isWalk(same[0]) {
		kinds := map[bool]string{true: "walk", false: "scan"}
		return fmt.Sprintf("%s is a %s and %s a %s; record both in the same way", own.role, kinds[own.isWalk(view)], other.role, kinds[!own.isWalk(view)])
	}
	for _, light := range same {
		if isDarkTwin := strings.TrimSuffix(view.Profile, "dark")+"light" == light.Profile; isDarkTwin && light.NotMeasured != "" {
			return other.unmeasured(light)[0]
		} else if isDarkTwin && view.DarkDesign && !light.DarkDesign {
			return fmt.Sprintf("the page %s its dark design, so only %s was recorded in this profile; to see how, give both sides --profile %s",
				map[bool]string{true: "gained", false: "lost"}[own == m.after], own.role, view.Profile)
		}
	}
	if inProfile {
		return fmt.Sprintf("%s has this page more often than %s, the last time as %s", own.role, other.role, cmp.Or(view.Target, view.URL))
	}
	return fmt.Sprintf("only %s has this page in this profile; record both sides with the same --profile", own.role)
}
