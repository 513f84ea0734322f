// Package iconnameshown finds ligature names drawn as words although no font failed.
package iconnameshown

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/checks/internal/sift"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	wordWidth = analyze.Setting{Name: "word-width", Default: 1.6, Unit: "em", Doc: "A ligature wider than this is drawn as its name."}
	hold      = analyze.Hold(1000)
)

// Check reports icon names shown as text.
var Check = &analyze.Check{
	Name:    "icon-name-shown",
	Summary: "An icon's name is shown, because its font was never declared or lacks it",
	Doc: "Reports a name such as `shopping_cart` drawn as a word in a Material Icons or Symbols element, when no font is in error, which is\n" +
		"`icon-font-failed`'s case. Severity is medium." + `

Abstains when a stylesheet or font did not arrive.`,
	Needs:    []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Assets, replay.Resources},
	Styles:   []string{"font-family", "font-size"},
	Settings: []analyze.Setting{wordWidth, hold},
	Run:      run,
}

func run(p *analyze.Pass) {
	missing := slices.ContainsFunc(p.Requests(), func(r replay.Resource) bool {
		return (r.Type == "stylesheet" || r.Type == "font") && (r.Tool != "" || r.Status == replay.None)
	})
	icons := sift.Elements(prose.InLigatureFont)
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, n := range icons(s) {
			text, family := analyze.OwnText(n), css.FirstFamily(n.Style("font-family"))
			failed := slices.ContainsFunc(s.Fonts(), func(face replay.Font) bool {
				return strings.EqualFold(face.Family, family) && (face.Status == "error" || face.Status == "loading")
			})
			switch name := prose.Text(n); {
			case failed || !p.Seen(text) || !prose.IsLigatureName(name):
			case text.Rect().Width <= p.Value(wordWidth)*css.Px(text.Style("font-size")):
				p.Judged(n)
			case missing:
				p.Abstain(n, "font-source-missing")
			default:
				faults = append(faults, analyze.Fault{
					Node: n, Severity: analyze.Medium, Threshold: p.Threshold(wordWidth), Message: fmt.Sprintf("The icon is drawn as the word %q", name),
					Measured: map[string]any{"name": name, "family": family}, Properties: []string{"font-family", "font"},
					Suggestion: analyze.Suggestion{Note: "Load the icon font's stylesheet, and look up the name in the font's own list."},
				})
			}
		}
		return faults
	})
}
