// Package styleslost finds markup that its stylesheets no longer reach.
package styleslost

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/cspblocked"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/checks/stylesheetfailed"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	styled = analyze.Setting{Name: "styled", Default: 0.2, Unit: "of the classes", Doc: "A part of the page has lost its styles if rules reach no more of its classes."}
	hold   = analyze.Hold(1000)
)

// Check reports lost styles.
var Check = &analyze.Check{
	Name:    "styles-lost",
	Summary: "A page or a component has the browser's default look, although its stylesheets loaded",
	Doc: `Starts from what is drawn as the browser draws it with no CSS: a grey button, a list of blue links with bullets, or a whole page in the default
font. It reports the largest part around that whose markup has several classes that no rule reaches, or a lone button whose class is that of a button.
With no such classes, it reports tabs, a menu bar, a pager, a breadcrumb or a styled header's navigation with bullets, and a grey button whose class is "undefined" or that stands right beside a styled one.
Severity is high for a whole page, and otherwise medium.

Left alone: plain markup without classes, and a page that has hardly any CSS. Abstains when a stylesheet could not be read.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Rules, replay.Resources},
	AbstainsWhen: analyze.Recoloured | analyze.StylesBlocked | analyze.Component,
	Settings:     []analyze.Setting{styled, hold},
	Run:          run,
}

const leastClasses, leastRules = 3, 5

func run(p *analyze.Pass) {
	// A sheet that never arrived has checks of its own.
	if p.Finds(stylesheetfailed.Check) || p.Finds(cspblocked.Check) {
		return
	}
	scene.Watch(p, p.Value(hold), func(s *scene.Scene) (faults []analyze.Fault) {
		var j *judge
		for i := 0; i < len(s.Items); i++ {
			it := s.Items[i]
			if !looksDefault(s, it) && !isBulletedWidget(it) {
				continue
			}
			if j == nil {
				if j = newJudge(s); j == nil {
					return nil
				}
			}
			if part, lost := j.lostPart(it); part != nil {
				faults, i = append(faults, faultOf(s, part, lost)), part.End-1
			} else if sign := j.signOfLoss(it); sign != "" {
				faults, i = append(faults, signFault(it, sign)), it.End-1
			}
		}
		return faults
	})
}

func looksDefault(s *scene.Scene, it *scene.Item) bool {
	n := it.Node
	switch it.Tag {
	case "button", "input":
		return it.Drawn() && n.Style("border-top-width") == "2px" && n.Style("background-color") == "rgb(239, 239, 239)" && n.Style("font-size") == "13.3333px"
	case "a":
		inMenu := it.Parent.Tag == "li" && it.Parent.Children[0].Tag == "::marker" && it.Parent.Leaves <= 2 && it.Closest(nil, isNavigation) != nil
		return it.Drawn() && inMenu && n.Style("color") == "rgb(0, 0, 238)"
	case "body":
		return n.Style("margin-left") == "8px" && !slices.ContainsFunc(s.Items[it.Index:it.End], func(text *scene.Item) bool {
			return text.IsText() && text.Inked() && !slices.Contains([]string{`"Times New Roman"`, "Arial", "monospace"}, text.Node.Style("font-family"))
		})
	}
	return false
}

func isNavigation(it *scene.Item) bool { return it.Tag == "nav" || it.Tag == "header" }

type judge struct {
	*scene.Scene
	// reached holds the classes that are named by a rule which matches something.
	reached map[string]bool
	parts   map[*scene.Item][2][]string
}

var className = regexp.MustCompile(`\.((?:\\.|[\w-])+)`)

// newJudge returns nil for a page whose rules say nothing of its classes.
func newJudge(s *scene.Scene) *judge {
	if s.Snapshot.RulesFrom == replay.None || fetched.UnreadableSheet(s.Pass, s.Snapshot) {
		s.Abstain(replay.Node{}, "unreadable-stylesheet")
		return nil
	}
	j, cascade := &judge{s, map[string]bool{}, map[*scene.Item][2][]string{}}, s.Cascade(s.Snapshot)
	for _, match := range cascade.Matches {
		for _, found := range className.FindAllStringSubmatch(cascade.Rules[match.Rule].Selector, -1) {
			j.reached[strings.ReplaceAll(found[1], `\`, "")] = true
		}
	}
	if len(cascade.Rules) < leastRules {
		return nil
	}
	return j
}

// classesIn returns the classes of what is drawn in an item: all, and those that no rule reaches.
func (j *judge) classesIn(part *scene.Item) (all, lost []string) {
	if _, known := j.parts[part]; !known {
		classes := map[string]bool{}
		for _, it := range j.Items[part.Index:part.End] {
			for class := range css.Classes(it.Node.Attr("class")) {
				classes[class] = classes[class] || it.Drawn()
			}
		}
		maps.DeleteFunc(classes, func(_ string, drawn bool) bool { return !drawn })
		all = slices.Sorted(maps.Keys(classes))
		j.parts[part] = [2][]string{all, slices.DeleteFunc(slices.Clone(all), func(class string) bool { return j.reached[class] })}
	}
	return j.parts[part][0], j.parts[part][1]
}

var buttonName = regexp.MustCompile(`(?i)btn|button`)

func (j *judge) lostPart(seed *scene.Item) (part *scene.Item, classes []string) {
	for at := range seed.Up(nil) {
		all, lost := j.classesIn(at)
		if float64(len(all)-len(lost)) > j.Value(styled)*float64(len(all)) || at.Parent == nil {
			break
		}
		if len(lost) > len(classes) && (len(lost) >= leastClasses || (at == seed && buttonName.MatchString(at.Node.Attr("class")))) {
			part, classes = at, lost
		}
	}
	// A document in the default font has lost nothing if its sheets have no rule to spare.
	if seed.Tag == "body" && !j.hasIdleLook() {
		return nil, nil
	}
	return part, classes
}

// hasIdleLook reports whether most of the rules that give colours and fonts match nothing.
func (j *judge) hasIdleLook() bool {
	cascade, matched := j.Cascade(j.Snapshot), map[int32]bool{}
	for _, match := range cascade.Matches {
		matched[match.Rule] = true
	}
	idle, used := 0, 0
	for _, rule := range cascade.Rules {
		switch paints := strings.Contains(rule.Declarations, "color") || strings.Contains(rule.Declarations, "background") || strings.Contains(rule.Declarations, "font"); {
		case paints && matched[rule.ID]:
			used++
		case paints && !strings.Contains(rule.Conditions, "print"):
			idle++
		}
	}
	return idle >= max(leastClasses, 4*used)
}

func faultOf(s *scene.Scene, part *scene.Item, lost []string) analyze.Fault {
	const listed = 3
	fault := analyze.Fault{
		Node: part.Node, Severity: analyze.Medium, Harm: float64(len(lost)), Threshold: s.Threshold(styled), Measured: map[string]any{"classes": len(lost)},
		Message:    "It has the browser's default look, and no rule reaches ." + strings.Join(lost[:min(listed, len(lost))], ", ."),
		Suggestion: analyze.Suggestion{Note: "Check that the markup and the stylesheets come from one build, and that no syntax error or scope cuts the rules off."},
	}
	if part.Leaves == s.Items[0].Leaves {
		fault.Severity = analyze.High
	}
	return fault
}
