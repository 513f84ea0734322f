// Package cssvarundefined finds colours lost to a custom property that nothing defines.
package cssvarundefined

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/internal/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	ratio = analyze.Setting{Name: "ratio", Default: 3, Unit: ":1", Source: "WCAG 2.2 minimum for large text", Doc: "The affected text must be below this contrast."}
	hold  = analyze.Hold(1000)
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
	Settings:     []analyze.Setting{ratio, hold},
	Run:          run,
}

func run(p *analyze.Pass) {
	var references []reference
	readAt := int32(replay.None)
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		if s.RulesFrom != readAt {
			references, readAt = undefinedReferences(p, s), s.RulesFrom
		}
		for _, ref := range references {
			for _, id := range ref.nodes {
				if n := s.Node(id); n.Tag() != "html" && n.Tag() != "body" && p.Visible(n) && inEffect(p, n, ref.property) {
					faults = append(faults, judge(p, n, ref)...)
				}
			}
		}
		return faults
	})
}

// inEffect reports whether the property has the value that an invalid declaration leaves it with.
func inEffect(p *analyze.Pass, n replay.Node, property string) bool {
	if property == "color" {
		return n.Style("color") == n.Parent().Closest(prose.HasBox).Style("color")
	}
	return !p.Paints(n)
}

func judge(p *analyze.Pass, n replay.Node, ref reference) []analyze.Fault {
	text := firstText(p, n)
	if !text.Exists() || prose.Exempt(p, text) || ref.property == "color" && text.Style("color") != n.Style("color") {
		return nil
	}
	c, reason := p.Contrast(text, p.Value(ratio))
	if p.Animating(text) {
		reason = "animating"
	}
	if reason != "" {
		p.Abstain(n, reason)
		return nil
	}
	p.Judged(n)
	if c.Ratio >= p.Value(ratio) || ref.property != "color" && n.Contains(c.Layer) {
		return nil
	}
	return []analyze.Fault{{
		Node: n, Key: ref.name + " " + ref.property, Severity: analyze.Medium, Rule: ref.rule, Threshold: p.Threshold(ratio),
		Message:    fmt.Sprintf("%s reads %s, which is defined nowhere, and leaves text at %.2f:1", ref.property, ref.name, c.Ratio),
		Measured:   map[string]any{"variable": ref.name, "property": ref.property, "rule": ref.rule.Selector, "ratio": c.Ratio},
		Suggestion: analyze.Suggestion{Note: fmt.Sprintf("Define %[1]s on :root, import the theme that defines it, or write a fallback: var(%[1]s, …).", ref.name)},
	}}
}

func firstText(p *analyze.Pass, n replay.Node) replay.Node {
	for i := n.Index(); i < n.End(); i++ {
		if d := n.Snapshot().At(i); d.IsElement() && d.Box() != nil && p.Visible(analyze.OwnText(d)) {
			return d
		}
	}
	return replay.Node{}
}

// reference is a colour declaration that reads an undefined custom property.
type reference struct {
	name, property string
	rule           *replay.Rule
	nodes          []int32
}

func undefinedReferences(p *analyze.Pass, s *replay.Snapshot) (references []reference) {
	cascade := p.Cascade(s)
	if slices.ContainsFunc(cascade.Uses, func(use replay.SheetUse) bool {
		sheet := cascade.Sheets[use.Sheet]
		request := p.Response(sheet.URL)
		return use.Active && !sheet.Readable && request != nil && request.Status == 200
	}) {
		p.Abstain(replay.Node{}, "unreadable-stylesheet")
		return nil
	}
	p.Judged(replay.Node{})
	for _, match := range cascade.Matches {
		if match.State != "" || !slices.Contains(match.VarValues, "") {
			continue
		}
		rule := &cascade.Rules[match.Rule]
		references = append(references, colourReferences(rule, match.Nodes, func(name string) bool {
			i := slices.Index(match.VarNames, name)
			return i >= 0 && match.VarValues[i] == ""
		})...)
	}
	var inline []string
	for n := range s.Elements() {
		if style := n.Attr("style"); strings.Contains(style, "--") {
			inline = append(inline, style)
			rule := &replay.Rule{ID: replay.None, Sheet: replay.None, Line: replay.None, Selector: "[style]", Declarations: style}
			references = append(references, colourReferences(rule, []int32{n.ID()}, func(string) bool { return true })...)
		}
	}
	defined := map[string]bool{}
	return slices.DeleteFunc(references, func(ref reference) bool {
		if _, cached := defined[ref.name]; !cached {
			defined[ref.name] = slices.ContainsFunc(inline, func(style string) bool { return defines(style, ref.name) }) ||
				slices.ContainsFunc(cascade.Rules, func(rule replay.Rule) bool { return rule.Selector == ref.name || defines(rule.Declarations, ref.name) })
		}
		return defined[ref.name]
	})
}

func colourReferences(rule *replay.Rule, nodes []int32, isEmpty func(name string) bool) (references []reference) {
	if !strings.Contains(rule.Declarations, "var(") || !strings.Contains(rule.Declarations, "color") && !strings.Contains(rule.Declarations, "background") {
		return nil
	}
	for _, d := range css.Declarations(rule.Declarations) {
		if d.Property != "color" && d.Property != "background-color" && d.Property != "background" {
			continue
		}
		for _, name := range css.RequiredVars(d.Value) {
			if !strings.HasPrefix(name, "--tw-") && isEmpty(name) {
				references = append(references, reference{name, d.Property, rule, nodes})
			}
		}
	}
	return references
}

func defines(declarations, name string) bool {
	return strings.Contains(declarations, name+":") || strings.Contains(declarations, name+" :")
}
