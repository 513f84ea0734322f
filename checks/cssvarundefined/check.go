// Package cssvarundefined finds colours lost to a custom property that nothing defines.
package cssvarundefined

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/colourvars"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/replay"
)

// Check reports undefined custom properties with a visible effect.
var Check = &analyze.Check{
	Name:    "css-var-undefined",
	Summary: "A colour reads a custom property that is defined nowhere, and text suffers",
	Doc: "Reports `color`, `background-color` or `background` that reads `var(--x)` with no fallback, when no rule or style attribute\n" +
		"defines `--x`, no other rule wins, and the element's text is left hard to read. Severity is medium." + `

Left alone: other properties, rules for a state or pseudo-element, rules on ` + "`html` and `body`, Tailwind's `--tw-`" + ` names, and text that
stays readable.

Abstains when a stylesheet could not be read, and where the text's background is unknown.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits, replay.Rules},
	Styles:       []string{"color", "background-color", "background-image"},
	AbstainsWhen: analyze.Recoloured | analyze.StylesBlocked,
	Settings:     []analyze.Setting{colourvars.Ratio, colourvars.Hold},
	Run:          run,
}

func run(p *analyze.Pass) {
	colourvars.Watch(p, func(s *replay.Snapshot) []colourvars.Reference {
		if fetched.UnreadableSheet(p, s) {
			p.Abstain(replay.Node{}, "unreadable-stylesheet")
			return nil
		}
		p.Judged(replay.Node{})
		references := undefined(p.Cascade(s), s)
		for i, ref := range references {
			references[i].Problem = "is defined nowhere"
			references[i].Advice = fmt.Sprintf("Define %[1]s on :root, import the theme that defines it, or write a fallback: var(%[1]s, …).", ref.Name)
		}
		return references
	})
}

func undefined(cascade replay.Cascade, s *replay.Snapshot) (references []colourvars.Reference) {
	for _, match := range cascade.Matches {
		if match.State != "" || !slices.Contains(match.VarValues, "") {
			continue
		}
		for _, ref := range colourvars.References(&cascade.Rules[match.Rule], match.Nodes) {
			if value, recorded := colourvars.ValueOf(match, ref.Name); recorded && value == "" {
				references = append(references, ref)
			}
		}
	}
	var inline []string
	for n := range s.Elements() {
		if style := n.Attr("style"); strings.Contains(style, "--") {
			inline = append(inline, style)
			references = append(references, colourvars.References(analyze.InlineRule(n), []int32{n.ID()})...)
		}
	}
	defined := map[string]bool{}
	return slices.DeleteFunc(references, func(ref colourvars.Reference) bool {
		if _, cached := defined[ref.Name]; !cached {
			tight, spaced := ref.Name+":", ref.Name+" :"
			defined[ref.Name] = slices.ContainsFunc(inline, func(style string) bool { return strings.Contains(style, tight) || strings.Contains(style, spaced) }) ||
				slices.ContainsFunc(cascade.Rules, func(rule replay.Rule) bool {
					return rule.Selector == ref.Name || strings.Contains(rule.Declarations, tight)
				})
		}
		return defined[ref.Name]
	})
}
