// Package utilityclassmissing finds utility classes that the build left out of the stylesheet.
package utilityclassmissing

import (
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/replay"
)

var minKnown = analyze.Setting{Name: "min-known", Default: 5, Unit: "classes", Doc: "How many utility classes must have rules for the page to count as built with them."}

// Check reports utility classes with no rule.
var Check = &analyze.Check{
	Name:    "utility-class-missing",
	Summary: "A Tailwind colour or layout class is in the markup, but in no stylesheet",
	Doc: "On a page built with Tailwind, reports classes such as `bg-red-500` or `grid-cols-3`" + ` on visible elements that no rule names, as
happens to a class name put together at run time. There is one finding for each class. Severity is low.

Abstains when a stylesheet could not be read. It is opt-in because a leftover class often does no harm.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Rules},
	AbstainsWhen: analyze.StylesBlocked,
	Settings:     []analyze.Setting{minKnown},
	OptIn:        true,
	Run:          run,
}

var (
	utility   = regexp.MustCompile(`^(?:(?:bg|text|border)-[a-z]+-(?:50|[1-9]00|950)|(?:grid-cols|col-span|gap|[whpm]|[pm][xytrbl])-\d+)$`)
	className = regexp.MustCompile(`\.([\w-]+)`)
)

func run(p *analyze.Pass) {
	// The last reading has every stylesheet that the page loaded late.
	s := p.Snapshots[len(p.Snapshots)-1]
	cascade := p.Cascade(s)
	if s.RulesFrom == replay.None || fetched.UnreadableSheet(p, s) {
		p.Abstain(replay.Node{}, "unreadable-stylesheet")
		return
	}
	p.Judged(replay.Node{})
	known, tailwind := map[string]bool{}, false
	for _, rule := range cascade.Rules {
		tailwind = tailwind || strings.Contains(rule.Declarations, "--tw-") || strings.HasPrefix(rule.Selector, "--tw-")
		for _, found := range className.FindAllStringSubmatch(rule.Selector, -1) {
			if utility.MatchString(found[1]) {
				known[found[1]] = true
			}
		}
	}
	if !tailwind || float64(len(known)) < p.Value(minKnown) {
		return
	}
	for n := range p.Capture.Snapshot(s.RulesFrom).Elements() {
		for class := range strings.FieldsSeq(n.Attr("class")) {
			if !known[class] && utility.MatchString(class) && p.Visible(n) {
				p.Report(analyze.Fault{
					Node: n, Key: class, PerPage: true, Severity: analyze.Low, Message: "No rule defines the class " + class, Measured: map[string]any{"class": class},
					Suggestion: analyze.Suggestion{Note: "Write the whole class name in the source, and make sure that the build scans that file."},
				})
			}
		}
	}
}
