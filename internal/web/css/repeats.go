package css

import (
	"regexp"
	"strings"
)

// classOrString matches a class selector, and a quoted string so that the dots inside one are passed over.
var classOrString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\.(?:[\w-]|[^\x00-\x7f]|\\[0-9a-f]+ ?|\\.)+`)

// WithoutRepeats turns div.a.a into div.a. Stored labels and waivers may have either.
func WithoutRepeats(selector string) string {
	var kept strings.Builder
	end, previous := 0, ""
	for _, at := range classOrString.FindAllStringIndex(selector, -1) {
		part := selector[at[0]:at[1]]
		if at[0] != end || part != previous || part[0] != '.' {
			kept.WriteString(selector[end:at[1]])
		}
		end, previous = at[1], part
	}
	return kept.String() + selector[end:]
}
