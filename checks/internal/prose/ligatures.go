package prose

import (
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/replay"
)

var (
	ligatureFont = regexp.MustCompile(`(?i)material[- ](?:icons|symbols)`)
	ligatureName = regexp.MustCompile(`^[a-z0-9_]+$`)
)

// InLigatureFont reports whether n's class or font family names an icon font that draws words as pictures.
func InLigatureFont(n replay.Node) bool {
	return namesLigatureFont(n.Attr("class")) || namesLigatureFont(n.Style("font-family"))
}

func namesLigatureFont(text string) bool {
	return strings.Contains(text, "aterial") && ligatureFont.MatchString(text)
}

// IsLigatureName reports whether text is spelt like the name of such a picture.
func IsLigatureName(text string) bool { return ligatureName.MatchString(text) }
