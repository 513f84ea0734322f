// Package textrawmarkdown finds Markdown that was not rendered.
package textrawmarkdown

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/replay"
)

var hold = analyze.Hold(2000)

// Check reports raw Markdown.
var Check = &analyze.Check{
	Name:    "text-raw-markdown",
	Summary: "Markdown is shown as it is written",
	Doc: "Searches all visible text for `**bold**` and `[text](https://…)`. Severity is medium." + `

Left alone: code, formulas, drawings, editors and form fields. It is opt-in because chat and help pages show Markdown on purpose.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes},
	AbstainsWhen: analyze.Translated,
	Settings:     []analyze.Setting{hold},
	OptIn:        true,
	Run:          run,
}

var patterns = []struct {
	id, hint   string
	expression *regexp.Regexp
}{
	{"bold", "**", regexp.MustCompile(`(?:^|[\s(])\*\*\pL[^*\n]*[\pL\d.:!?]\*\*(?:$|[\s).,:;!?])`)},
	{"link", "](", regexp.MustCompile(`\[[^\]\n]+\]\((?:https?://|/)[^\s)]+\)`)},
}

func run(p *analyze.Pass) {
	scanner := prose.Scanner{Pass: p, Find: find}
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, m := range scanner.Matches(s) {
			faults = append(faults, analyze.Fault{
				Node: m.Element(), Key: m.Pattern, Severity: analyze.Medium,
				Message:    fmt.Sprintf("The text shows the Markdown %q", strings.TrimSpace(m.Found())),
				Measured:   map[string]any{"pattern": m.Pattern, "excerpt": m.Excerpt()},
				Suggestion: analyze.Suggestion{Note: "Render the Markdown, with a sanitiser, or strip it before it is shown."},
			})
		}
		return faults
	})
}

func find(run prose.Run) (matches []prose.Match) {
	for _, pattern := range patterns {
		if !strings.Contains(run.Text, pattern.hint) {
			continue
		}
		if at := pattern.expression.FindStringIndex(run.Text); at != nil {
			matches = append(matches, prose.Match{Pattern: pattern.id, Start: at[0], End: at[1], Run: run})
		}
	}
	return matches
}
