package answer

import (
	"encoding/json"
	"fmt"

	"github.com/pagereel/pagereel/internal/base/words"
)

// The limits of a text, of a verdict or an error, and of a list.
const (
	MaxTextRunes  = 400
	MaxErrorRunes = 2000
	MaxListBytes  = 40_000
)

// Clip cuts a text to its limit.
func Clip(text string) string { return words.Clip(text, MaxTextRunes) }

// First returns the first n texts, clipped, and then a count of the rest.
func First(n int, texts []string) (kept []string) {
	for _, text := range texts[:min(n, len(texts))] {
		kept = append(kept, Clip(text))
	}
	if len(texts) > n {
		kept = append(kept, fmt.Sprintf("and %d more", len(texts)-n))
	}
	return kept
}

// Fitting returns the first items, as many as an answer has room for.
func Fitting[T any](items []T) []T {
	size := 0
	for i, item := range items {
		text, _ := json.Marshal(item)
		if size += len(text) + len(","); size > MaxListBytes {
			return items[:i]
		}
	}
	return items
}
