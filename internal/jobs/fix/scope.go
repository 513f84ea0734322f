package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/replay"
)

// scope is a media query. Its zero value holds everywhere.
type scope struct {
	scheme             string
	minWidth, maxWidth int
}

func schemeOf(profile replay.Profile) string {
	if profile.Dark {
		return "dark"
	}
	return "light"
}

func (s scope) holds(profile replay.Profile) bool {
	return (s.scheme == "" || s.scheme == schemeOf(profile)) && profile.Width >= s.minWidth && (s.maxWidth == 0 || profile.Width <= s.maxWidth)
}

func (s scope) query() string {
	var parts []string
	if s.scheme != "" {
		parts = append(parts, "(prefers-color-scheme: "+s.scheme+")")
	}
	if s.minWidth > 0 {
		parts = append(parts, fmt.Sprintf("(min-width: %dpx)", s.minWidth))
	}
	if s.maxWidth > 0 {
		parts = append(parts, fmt.Sprintf("(max-width: %dpx)", s.maxWidth))
	}
	return strings.Join(parts, " and ")
}

// schemeScope confines a colour to the scheme that it was computed for, even
// when the other scheme was not recorded.
func schemeScope(faults []fault) scope {
	first := schemeOf(faults[0].view.profile)
	if faults[0].Kind != textInvisible || slices.ContainsFunc(faults, func(f fault) bool { return schemeOf(f.view.profile) != first }) ||
		first == "light" && !slices.ContainsFunc(faults, func(f fault) bool { return f.view.darkDesign }) {
		return scope{}
	}
	return scope{scheme: first}
}

// narrowed confines a scope to the widths at which the faults were seen,
// stretched to the page's nearest breakpoints.
func (s scope) narrowed(faults []fault, views []*view) scope {
	var seen, breakpoints []int
	for _, f := range faults {
		seen, breakpoints = append(seen, f.view.profile.Width), append(breakpoints, f.view.breakpoints...)
	}
	slices.Sort(breakpoints)
	low, high := slices.Min(seen), slices.Max(seen)
	if slices.ContainsFunc(views, func(v *view) bool { return v.profile.Width < low }) {
		s.minWidth = low
		if i, _ := slices.BinarySearch(breakpoints, low+1); i > 0 {
			s.minWidth = breakpoints[i-1]
		}
	}
	if slices.ContainsFunc(views, func(v *view) bool { return v.profile.Width > high }) {
		s.maxWidth = high
		if i, _ := slices.BinarySearch(breakpoints, high+1); i < len(breakpoints) {
			s.maxWidth = breakpoints[i] - 1
		}
	}
	return s
}
