// Package textencoding finds text that was decoded or escaped wrongly.
package textencoding

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/replay"
)

var hold = analyze.Hold(2000)

// Check reports garbled text.
var Check = &analyze.Check{
	Name:    "text-encoding",
	Summary: "Mojibake, replacement characters, or entities escaped twice",
	Doc: "Searches all visible text for UTF-8 that was read as Windows-1252, for U+FFFD, and for entities such as `&amp;` shown as\n" +
		"they are written. A garbled run counts when it starts with `Ã`, `Â`, `â€` or `ðŸ`, or is two characters long. Severity is medium." + `

Left alone: correct text that happens to decode, such as „Fuß“, « café » or “MAÇÃ”, and code, formulas, drawings, editors and
form fields. Half an emoji is ` + "`text-warped`" + `'s.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes},
	AbstainsWhen: analyze.Translated,
	Settings:     []analyze.Setting{hold},
	Run:          run,
}

const charsetAdvice = `Keep the text in UTF-8 all the way: in the database, in the Content-Type header, and with <meta charset="utf-8"> first in the head.`

var (
	entity   = regexp.MustCompile(`&(?:amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|[mn]dash|hellip|#0?39|#x27|#82\d\d);`)
	messages = map[string]string{
		"mojibake":              "The text shows %q, which is UTF-8 read as Windows-1252",
		"replacement-character": "The text shows %q in place of a character that could not be decoded",
		"double-escape":         "The text shows the entity %q as it is written",
	}
)

func run(p *analyze.Pass) {
	scanner := prose.Scanner{Pass: p, Find: find}
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		matches := scanner.Matches(s)
		counts := prose.Count(matches)
		for _, m := range matches {
			advice := charsetAdvice
			if m.Pattern == "double-escape" {
				advice = "Escape the text once. Most frameworks already escape what they render."
			}
			faults = append(faults, analyze.Fault{
				Node: m.Element(), Key: m.Pattern, Severity: analyze.Medium,
				Message:    fmt.Sprintf(messages[m.Pattern], m.Found()),
				Measured:   map[string]any{"pattern": m.Pattern, "excerpt": m.Excerpt(), "onPage": counts[m.Pattern], "charset": s.Charset},
				Suggestion: analyze.Suggestion{Note: advice},
			})
		}
		return faults
	})
}

func find(run prose.Run) (matches []prose.Match) {
	if start, end := mojibake(run.Text); end > 0 {
		matches = append(matches, prose.Match{Pattern: "mojibake", Start: start, End: end, Run: run})
	}
	if at := strings.Index(run.Text, "\uFFFD"); at >= 0 && holdsReplacement(run.Node.Parent()) {
		matches = append(matches, prose.Match{Pattern: "replacement-character", Start: at, End: at + utf8.RuneLen(utf8.RuneError), Run: run})
	}
	if strings.IndexByte(run.Text, '&') >= 0 {
		if at := entity.FindStringIndex(run.Text); at != nil {
			matches = append(matches, prose.Match{Pattern: "double-escape", Start: at[0], End: at[1], Run: run})
		}
	}
	return matches
}

// holdsReplacement tells a real U+FFFD from one that stands for a lone surrogate in the capture.
func holdsReplacement(parent replay.Node) bool {
	for child := range parent.Children() {
		if child.IsText() && slices.Contains(child.Runes(), utf8.RuneError) {
			return true
		}
	}
	return false
}
