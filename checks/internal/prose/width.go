package prose

import (
	"strings"
	"unicode"
)

// LeastWidth is a low estimate of a line's width, for the text of fields, whose lines are not recorded.
func LeastWidth(text string, fontSize float64) float64 {
	em := 0.0
	for _, r := range text {
		switch {
		case strings.ContainsRune("ijltfrI.,:;'!|/()- ", r):
			em += 0.24
		case unicode.IsUpper(r), r == 'm', r == 'w':
			em += 0.58
		case !unicode.Is(unicode.Mn, r):
			em += 0.47
		}
	}
	return float64(em * fontSize)
}
