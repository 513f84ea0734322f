// Package colourvars judges colour declarations that a custom property has made invalid.
package colourvars

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// The settings that Watch reads.
var (
	Ratio = analyze.Setting{Name: "ratio", Default: 3, Unit: ":1", Source: "WCAG 2.2 minimum for large text", Doc: "The affected text must be below this contrast."}
	Hold  = analyze.Hold(1000)
)

// Reference is a colour declaration that reads a custom property with no fallback.
type Reference struct {
	css.Declaration
	Name  string
	Rule  *replay.Rule
	Nodes []int32
	// Problem completes "reads --x, which …", and Advice says what to do.
	Problem, Advice string
}

// References returns those of one rule that applies to the given elements.
func References(rule *replay.Rule, nodes []int32) (references []Reference) {
	if !strings.Contains(rule.Declarations, "var(") || (!strings.Contains(rule.Declarations, "color") && !strings.Contains(rule.Declarations, "background")) {
		return nil
	}
	for _, d := range css.Declarations(rule.Declarations) {
		if d.Property != "color" && d.Property != "background-color" && d.Property != "background" {
			continue
		}
		for _, name := range css.RequiredVars(d.Value) {
			if !strings.HasPrefix(name, "--tw-") {
				references = append(references, Reference{Declaration: d, Name: name, Rule: rule, Nodes: nodes})
			}
		}
	}
	return references
}

// ValueOf returns a custom property's computed value where a rule matched.
func ValueOf(match replay.RuleMatch, name string) (value string, recorded bool) {
	if i := slices.Index(match.VarNames, name); i >= 0 {
		return strings.TrimSpace(match.VarValues[i]), true
	}
	return "", false
}

// Watch reports the elements whose text is hard to read for one of the
// references that faulty returns. It asks again whenever rules were read anew.
func Watch(p *analyze.Pass, faulty func(*replay.Snapshot) []Reference) {
	var references []Reference
	readAt := int32(replay.None)
	p.Watch(p.Value(Hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		if s.RulesFrom != readAt {
			references, readAt = faulty(s), s.RulesFrom
		}
		for _, ref := range references {
			for _, id := range ref.Nodes {
				if n := s.Node(id); n.Tag() != "html" && n.Tag() != "body" && p.Visible(n) && inEffect(p, n, ref.Property) {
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

func judge(p *analyze.Pass, n replay.Node, ref Reference) []analyze.Fault {
	text := firstText(p, n)
	if !text.Exists() || prose.Exempt(p, text) || (ref.Property == "color" && text.Style("color") != n.Style("color")) {
		return nil
	}
	c, reason := p.Contrast(text, p.Value(Ratio))
	if p.Animating(text) {
		reason = "animating"
	}
	if reason != "" {
		p.Abstain(n, reason)
		return nil
	}
	p.Judged(n)
	if c.Ratio >= p.Value(Ratio) || (ref.Property != "color" && n.Contains(c.Layer)) {
		return nil
	}
	return []analyze.Fault{{
		Node: n, Key: ref.Name + " " + ref.Property, Severity: analyze.Medium, Harm: -c.Ratio, Rule: ref.Rule, Threshold: p.Threshold(Ratio),
		Message:    fmt.Sprintf("%s reads %s, which %s, and leaves text at %.2f:1", ref.Property, ref.Name, ref.Problem, c.Ratio),
		Measured:   map[string]any{"variable": ref.Name, "property": ref.Property, "rule": ref.Rule.Selector, "ratio": c.Ratio},
		Suggestion: analyze.Suggestion{Note: ref.Advice},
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
