// Package words spells counts and long texts for people.
package words

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
)

// Count writes "1 finding" or "2 findings".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Tally spells out counts as "cause (count)", in order of cause.
func Tally(counts map[string]int) []string {
	texts := []string{}
	for _, cause := range slices.Sorted(maps.Keys(counts)) {
		texts = append(texts, fmt.Sprintf("%s (%d)", cause, counts[cause]))
	}
	return texts
}

// CommonestFirst returns what was counted, in order of count and then of name.
func CommonestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

// Percent rounds down, so that 100% means all.
func Percent(share float64) string { return fmt.Sprintf("%.0f%%", math.Floor(share*100+1e-9)) }

// Clip cuts text to at most n characters and an ellipsis.
func Clip(text string, n int) string {
	if runes := []rune(text); len(runes) > n {
		return string(runes[:n]) + "…"
	}
	return text
}

// Collapse trims a text, and makes one space of each run of white space. Most texts need no copy for that.
func Collapse(text string) string {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "  ") && !strings.ContainsFunc(text, func(c rune) bool { return c != ' ' && unicode.IsSpace(c) }) {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}
