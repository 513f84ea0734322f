package css

import (
	"math"
	"strings"
	"testing"
)

func FuzzValues(f *testing.F) {
	for _, seed := range []string{
		"12.5px", "matrix(1, 0, -1e3, +.5, 0%, 4px)", `url("a\"b.png"), URL( c.png ), url(`, `"Fira, Sans", serif`, "color: red !important; --x: {a;b}",
		"var(--a, var(--b)) var(", "NaNpx", "1e999px", `u\72l(a)`, `'`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, number := range append(Numbers(text), Px(text)) {
			if math.IsNaN(number) || math.IsInf(number, 0) {
				t.Fatalf("%q holds the number %v", text, number)
			}
		}
		parts := append(Split(text, ","), RequiredVars(text)...)
		for _, declaration := range Declarations(text) {
			parts = append(parts, declaration.Value)
		}
		for _, part := range parts {
			if !strings.Contains(text, part) {
				t.Fatalf("%q is no part of %q", part, text)
			}
		}
		for _, unquoted := range append(URLs(text), FirstFamily(text)) {
			if len(unquoted) > len(text) {
				t.Fatalf("%q grew to %q", text, unquoted)
			}
		}
	})
}
