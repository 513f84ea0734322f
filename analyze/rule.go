package analyze

import (
	"math"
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
	return p.SourceOf(fault.Snapshot, rule)
}

// SourceOf says where one of a snapshot's rules is written.
func (p *Pass) SourceOf(s *replay.Snapshot, rule *replay.Rule) *SourceRule {
	source := &SourceRule{Selector: rule.Selector, Line: max(0, int(rule.Line))}
	if sheets := p.Cascade(s).Sheets; rule.Sheet >= 0 && int(rule.Sheet) < len(sheets) {
		source.File = sheets[rule.Sheet].URL
	}
	return source
}

// LikelyRule returns the rule that most likely sets one of the properties on n,
// at rest or in the state "hover" or "focus". When the first property is
// inherited, ancestors are tried too. A style attribute that sets one gives its
// InlineRule. It is nil when there is none.
//
// Rules are ranked by importance, layer, specificity and order.
func (p *Pass) LikelyRule(n replay.Node, state string, properties ...string) *replay.Rule {
	for at := range elementOf(n).Lineage() {
		if rule := p.winner(at, state, properties); rule != nil || !css.IsInherited(properties[0]) {
			return rule
		}
	}
	return nil
}

func (p *Pass) winner(n replay.Node, state string, properties []string) *replay.Rule {
	mentions := func(rule *replay.Rule) bool {
		return slices.ContainsFunc(properties, func(property string) bool { return strings.Contains(rule.Declarations, property) })
	}
	for _, d := range slices.Backward(p.ranked(n, slices.DeleteFunc(p.RulesOf(n, state), func(rule *replay.Rule) bool { return !mentions(rule) }))) {
		if slices.Contains(properties, d.Property) && d.Value != "inherit" {
			return d.Rule
		}
	}
	return nil
}

// Declaration is one property of a rule, as the CSSOM writes it.
type Declaration struct {
	Property, Value string
	Rule            *replay.Rule
}

// Declarations returns all that the page's own CSS declares for an element or
// a pseudo-element, the weakest first. state is as for LikelyRule.
func (p *Pass) Declarations(n replay.Node, state string) []Declaration {
	return p.ranked(n, p.RulesOf(n, state))
}

func (p *Pass) ranked(n replay.Node, rules []*replay.Rule) []Declaration {
	type entry struct {
		Declaration
		// rank is importance, the style attribute, the layer, and specificity.
		rank [6]int
	}
	var entries []entry
	for _, rule := range rules {
		rank := [6]int{1: 1}
		if rule.ID != replay.None {
			weight := p.specificityOf(rule, elementOf(n))
			rank = [6]int{0, 0, p.layerOf(rule), weight[0], weight[1], weight[2]}
		}
		for _, d := range p.parsed(rule) {
			e := entry{Declaration{d.Property, d.Value, rule}, rank}
			if d.Important {
				e.rank[0], e.rank[2] = 1, -e.rank[2]
			}
			entries = append(entries, e)
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return slices.Compare(a.rank[:], b.rank[:]) })
	declarations := make([]Declaration, len(entries))
	for i, e := range entries {
		declarations[i] = e.Declaration
	}
	return declarations
}

// RulesOf returns the rules that match an element or a pseudo-element, in source
// order, and last its InlineRule if it has a style attribute. state is as for LikelyRule.
func (p *Pass) RulesOf(n replay.Node, state string) (rules []*replay.Rule) {
	cascade := p.Cascade(n.Snapshot())
	for _, match := range p.matchesOf(elementOf(n)) {
		rule := &cascade.Rules[match.Rule]
		if applies(match.State, n, state) && (len(rules) == 0 || rules[len(rules)-1] != rule) {
			rules = append(rules, rule)
		}
	}
	if n.Attr("style") != "" {
		rules = append(rules, InlineRule(n))
	}
	return rules
}

// applies reports whether a rule that was matched without some pseudo-classes and pseudo-elements styles n.
func applies(dropped string, n replay.Node, state string) bool {
	inState := state != "" && strings.Contains(dropped, ":"+state)
	if n.IsPseudo() {
		atRest := !strings.Contains(dropped, ":hover") && !strings.Contains(dropped, ":focus") && !strings.Contains(dropped, ":active")
		return strings.Contains(dropped, n.Tag()[1:]) && (atRest || inState)
	}
	return dropped == "" || (inState && !strings.Contains(dropped, "::"))
}

func (f *facts) parsed(rule *replay.Rule) []css.Declaration {
	declarations, cached := f.declarations[rule.Declarations]
	if !cached {
		declarations = css.Declarations(rule.Declarations)
		f.declarations[rule.Declarations] = declarations
	}
	return declarations
}

// layerOf ranks a rule's cascade layer by where that layer's first rule stands. Rules outside all layers rank highest.
func (p *Pass) layerOf(rule *replay.Rule) int {
	layer := func(r *replay.Rule) string {
		_, rest, _ := strings.Cut(r.Conditions, "@layer")
		name, _, _ := strings.Cut(rest, "@")
		return strings.TrimSpace(name)
	}
	if !strings.Contains(rule.Conditions, "@layer") {
		return math.MaxInt32
	}
	if p.layers == nil {
		p.layers = map[string]int{}
		rules := p.Cascade(p.Visit.Last()).Rules
		for i := range slices.Backward(rules) {
			if strings.Contains(rules[i].Conditions, "@layer") {
				p.layers[layer(&rules[i])] = i
			}
		}
	}
	return p.layers[layer(rule)]
}

func (f *facts) specificityOf(rule *replay.Rule, n replay.Node) cascadia.Specificity {
	key := [4]string{rule.Selector}
	if strings.Contains(rule.Selector, ",") {
		key = [4]string{rule.Selector, n.Tag(), n.Attr("id"), n.Attr("class")}
	}
	weight, cached := f.specificities[key]
	if !cached {
		weight = specificity(rule.Selector, n)
		f.specificities[key] = weight
	}
	return weight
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
