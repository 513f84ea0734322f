// Package texttemplateleak finds program values and template syntax shown as text.
package texttemplateleak

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/replay"
)

var hold = analyze.Hold(2000)

// Check reports leaked values and templates.
var Check = &analyze.Check{
	Name:    "text-template-leak",
	Summary: "Text such as [object Object], Invalid Date, {{ name }} or $NaN",
	Doc: "Searches all visible text, above and below the fold, for `[object Object]`, `Invalid Date`, unfilled `{{ x }}`, `${x}`,\n" +
		"`{% x %}` and `<%= x %>`, `NaN:NaN`, and `NaN`, `undefined` or `null` beside a currency sign or unit. Severity is high." + `

Left alone: code, formulas, drawings, editors and form fields, and text that is replaced within the hold time.

Abstains on a bare ` + "`undefined`, `null` or `NaN`" + `, which may be meant, and on template syntax when isolation blocked a template library.
It also abstains on syntax that the page may be explaining: its code samples show the same name in that syntax, or that syntax three
times, or the heading or table header above it speaks of variables, placeholders or template syntax.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes},
	AbstainsWhen: analyze.Translated,
	Settings:     []analyze.Setting{hold},
	Run:          run,
}

const (
	formatAdvice   = "Format the value before it is shown, and decide what to show when it is missing."
	templateAdvice = "Make sure that the template engine runs on this route. Hide a template until it is compiled, as with v-cloak or ng-cloak."
	literalAdvice  = "Write the string between backticks, not quotes."
	bareValue      = "bare-value"
)

type pattern struct {
	id string
	// hints are literals, one of which the text must hold for the expression to be tried.
	hints      []string
	expression *regexp.Regexp
	advice     string
}

// isSyntax reports whether the pattern is of a template, and not of a value.
func (known pattern) isSyntax() bool {
	return known.advice == templateAdvice || known.advice == literalAdvice
}

var (
	missing  = []string{"NaN", "undefined", "null"}
	patterns = []pattern{
		{"object-object", []string{"[object "}, regexp.MustCompile(`\[object (?:Object|Promise|HTML\w*Element)\]`), "Show a field of the object, not the object itself."},
		{"invalid-date", []string{"Invalid Date"}, regexp.MustCompile(`Invalid Date`), formatAdvice},
		{"mustache", []string{"{{"}, regexp.MustCompile(`\{\{\s*[\w.$\[\]]+\s*(?:\|\s*\w[^{}]*)?\}\}`), templateAdvice},
		{"template-literal", []string{"${"}, regexp.MustCompile(`\$\{\s*[\w.]+\s*\}`), literalAdvice},
		{"template-tag", []string{"{%", "<%"}, regexp.MustCompile(`\{%-?\s*\w+[^%]*%\}|<%[=-]?\s*[\w.]+\s*%>`), templateAdvice},
		{"currency-nan", missing, regexp.MustCompile(`[$€£¥₹][\s\p{Zs}]?(?:NaN|undefined|null)\b|\b(?:NaN|undefined|null)[\s\p{Zs}]?(?:%|(?:px|USD|EUR|GBP)\b|[€£¥₹](?:$|[^\d]))`), formatAdvice},
		{"time-nan", []string{"NaN"}, regexp.MustCompile(`NaN[:/]NaN`), formatAdvice},
	}
	templateLibrary = regexp.MustCompile(`(?i)vue|angular|handlebars|mustache|alpine|knockout|ember|nunjucks|liquid|\bejs|underscore|lodash|jsrender|polymer`)
)

func run(p *analyze.Pass) {
	libraryBlocked := slices.ContainsFunc(p.Requests(), func(r replay.Resource) bool {
		return r.Type == "script" && r.Tool != "" && templateLibrary.MatchString(r.URL)
	})
	scanner := prose.Scanner{Pass: p, Find: find}
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		matches := scanner.Matches(s)
		counts := prose.Count(matches)
		page := sync.OnceValue(func() *manual { return readManual(s) })
		for _, m := range matches {
			i := slices.IndexFunc(patterns, func(known pattern) bool { return known.id == m.Pattern })
			switch {
			case i < 0:
				p.Abstain(m.Element(), bareValue)
			case libraryBlocked && patterns[i].advice == templateAdvice:
				p.Abstain(m.Element(), fetched.ToolBlocked)
			case patterns[i].isSyntax() && page().explains(m):
				p.Abstain(m.Element(), "documented-syntax")
			default:
				faults = append(faults, analyze.Fault{
					Node: m.Element(), Key: m.Pattern, Severity: analyze.High,
					Message:    fmt.Sprintf("The text shows %q", strings.TrimSpace(m.Found())),
					Measured:   map[string]any{"pattern": m.Pattern, "excerpt": m.Excerpt(), "onPage": counts[m.Pattern]},
					Suggestion: analyze.Suggestion{Note: patterns[i].advice},
				})
			}
		}
		return faults
	})
}

func find(run prose.Run) (matches []prose.Match) {
	if !strings.ContainsAny(run.Text, "[{%N") && !strings.Contains(run.Text, "nu") && !strings.Contains(run.Text, "undef") && !strings.Contains(run.Text, "Inv") {
		return nil
	}
	bare := slices.Contains(missing, strings.TrimSpace(run.Text))
	if bare {
		run.Text = beside(run.Node, -1) + strings.TrimSpace(run.Text) + beside(run.Node, 1)
	}
	for _, known := range patterns {
		if !slices.ContainsFunc(known.hints, func(hint string) bool { return strings.Contains(run.Text, hint) }) {
			continue
		}
		if at := known.expression.FindStringIndex(run.Text); at != nil {
			matches = append(matches, prose.Match{Pattern: known.id, Start: at[0], End: at[1], Run: run})
		}
	}
	if bare && len(matches) == 0 {
		return []prose.Match{{Pattern: bareValue, Run: run}}
	}
	return matches
}

// beside returns the text that is drawn right before or after a text node on
// its line, as a currency sign in an element of its own is.
func beside(text replay.Node, step int) string {
	const maxNodes, maxGapPx = 6, 8
	s, r := text.Snapshot(), text.Rect()
	for i, left := text.Index()+step, maxNodes; i >= 0 && i < s.Len() && left > 0; i, left = i+step, left-1 {
		other := s.At(i)
		if !other.IsText() || strings.TrimSpace(other.Text()) == "" {
			continue
		}
		o := other.Rect()
		inCell := func(n replay.Node) replay.Node { return n.Closest(func(a replay.Node) bool { return a.Tag() == "td" }) }
		if o.Y < r.Bottom() && r.Y < o.Bottom() && max(o.X-r.Right(), r.X-o.Right()) <= maxGapPx && inCell(other) == inCell(text) {
			return other.Text()
		}
		break
	}
	return ""
}
