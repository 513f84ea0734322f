// Package suggest finds the name that a user most likely meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/xrash/smetrics"
)

// Closest returns the known name nearest to a mistyped one, or "" if none is near.
func Closest(name string, known []string) string {
	const nearEnough = 0.8
	best, bestScore := "", nearEnough
	for _, candidate := range slices.Sorted(slices.Values(known)) {
		if score := smetrics.JaroWinkler(strings.ToLower(name), strings.ToLower(candidate), 0.7, 4); score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}

// Slip returns the known name that an unknown one is a slip of the keys from, or "". It is
// stricter than Closest, for where an unknown name need not be a mistake.
func Slip(name string, known []string) string {
	if slices.Contains(known, name) {
		return ""
	}
	sorted := func(s string) []rune { return slices.Sorted(slices.Values([]rune(s))) }
	// Names that differ only in their numbers are of different things.
	plain := func(s string) string { return strings.Join(strings.FieldsFunc(s, unicode.IsDigit), "") }
	for _, candidate := range slices.Sorted(slices.Values(known)) {
		a, b := strings.ToLower(name), strings.ToLower(candidate)
		edits := smetrics.WagnerFischer(a, b, 1, 1, 1)
		if swapped := edits == 2 && slices.Equal(sorted(a), sorted(b)); (edits <= 1 || swapped) && plain(name) != plain(candidate) {
			return candidate
		}
	}
	return ""
}

// Hint ends an error message about an unknown name: it offers the closest known
// name, or lists them all.
func Hint(name string, known []string) string {
	if closest := Closest(name, known); closest != "" {
		return fmt.Sprintf("did you mean %q?", closest)
	}
	return "expected one of: " + strings.Join(slices.Sorted(slices.Values(known)), ", ")
}
