package analyze

import (
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"

	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

func (p *Pass) sourceRule(fault Fault) *SourceRule {
	rule := fault.Rule
	if rule == nil && len(fault.Properties) > 0 {
		rule = p.LikelyRule(fault.Node, fault.State, fault.Properties...)
	}
	if rule == nil {
		return nil
	}
	source := &SourceRule{Selector: rule.Selector, Line: max(0, int(rule.Line))}
	if sheets := p.Cascade(fault.Snapshot).Sheets; rule.Sheet >= 0 && int(rule.Sheet) < len(sheets) {
		source.File = sheets[rule.Sheet].URL
	}
	return source
}

// inherited lists the inherited properties that checks ask about.
var inherited = []string{
	"color", "font", "font-family", "font-size", "line-height", "letter-spacing", "word-spacing", "pointer-events", "white-space", "visibility",
}

// LikelyRule returns the rule that most likely sets one of the properties on n,
// at rest or in the state "hover" or "focus". When the first property is
// inherited, ancestors are tried too. A style attribute that sets one gives its
// InlineRule. It is nil when there is none.
//
// Rules are ranked by importance, specificity and order. Layers are not weighed.
func (p *Pass) LikelyRule(n replay.Node, state string, properties ...string) *replay.Rule {
	for at := range elementOf(n).Lineage() {
		if rule := p.winner(at, state, properties); rule != nil || !slices.Contains(inherited, properties[0]) {
			return rule
		}
	}
	return nil
}

func (p *Pass) winner(n replay.Node, state string, properties []string) (best *replay.Rule) {
	var bestRank []int
	consider := func(rule *replay.Rule, inline int) {
		if !slices.ContainsFunc(properties, func(property string) bool { return strings.Contains(rule.Declarations, property) }) {
			return
		}
		for _, d := range css.Declarations(rule.Declarations) {
			if !slices.Contains(properties, d.Property) || d.Value == "inherit" {
				continue
			}
			weight := specificity(rule.Selector, n)
			rank := []int{0, inline, weight[0], weight[1], weight[2]}
			if d.Important {
				rank[0] = 1
			}
			if slices.Compare(rank, bestRank) >= 0 {
				best, bestRank = rule, rank
			}
		}
	}
	cascade := p.Cascade(n.Snapshot())
	for _, match := range p.matchesOf(n) {
		if match.State == "" || (state != "" && strings.Contains(match.State, ":"+state) && !strings.Contains(match.State, "::")) {
			consider(&cascade.Rules[match.Rule], 0)
		}
	}
	consider(InlineRule(n), 1)
	return best
}

// InlineRule returns n's style attribute as a rule, with the selector "[style]" and no sheet.
func InlineRule(n replay.Node) *replay.Rule {
	return &replay.Rule{ID: replay.None, Sheet: replay.None, Line: replay.None, Selector: "[style]", Declarations: n.Attr("style")}
}

func (p *Pass) matchesOf(n replay.Node) []*replay.RuleMatch {
	s := n.Snapshot()
	byNode, cached := p.rules[s.RulesFrom]
	if !cached {
		byNode = map[int32][]*replay.RuleMatch{}
		matches := p.Cascade(s).Matches
		for i := range matches {
			for _, id := range matches[i].Nodes {
				byNode[id] = append(byNode[id], &matches[i])
			}
		}
		p.rules[s.RulesFrom] = byNode
	}
	return byNode[n.ID()]
}

// specificity is that of the heaviest selector in a list whose last part could
// be n. One that cannot be parsed weighs as much as a class.
func specificity(list string, n replay.Node) (heaviest cascadia.Specificity) {
	for _, text := range css.Split(list, ",") {
		if !couldEndAt(text, n) {
			continue
		}
		weight := cascadia.Specificity{0, 1, 0}
		// cascadia gives :hover no weight, and does not know :focus-visible.
		text = strings.NewReplacer(":hover", ".s", ":focus-visible", ".s", ":focus-within", ".s", ":focus", ".s").Replace(text)
		if selector, err := cascadia.Parse(text); err == nil {
			weight = selector.Specificity()
		}
		if heaviest.Less(weight) {
			heaviest = weight
		}
	}
	return heaviest
}

// couldEndAt compares the tag, id and classes of a selector's last compound with n.
func couldEndAt(selector string, n replay.Node) bool {
	if strings.ContainsAny(selector, `(\[`) {
		return true
	}
	last, _, _ := strings.Cut(selector[strings.LastIndexAny(selector, " >+~")+1:], ":")
	parts := strings.Split(last, ".")
	tag, id, _ := strings.Cut(parts[0], "#")
	return (tag == "" || tag == "*" || tag == n.Tag()) && (id == "" || id == n.Attr("id")) &&
		!slices.ContainsFunc(parts[1:], func(class string) bool { return !strings.Contains(class, "#") && !hasClass(n, class) })
}
