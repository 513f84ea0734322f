// Package a11ycontrast finds text below the contrast that WCAG asks for.
package a11ycontrast

import (
	"cmp"
	"fmt"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/replay"
)

var (
	ratio      = analyze.Setting{Name: "ratio", Default: 4.5, Unit: ":1", Source: "WCAG 2.2 success criterion 1.4.3", Doc: "The least contrast of ordinary text."}
	largeRatio = analyze.Setting{Name: "large-ratio", Default: 3, Unit: ":1", Source: "WCAG 2.2 success criterion 1.4.3", Doc: "The least contrast of text from 24 px, or bold from 18.66 px."}
	hold       = analyze.Hold(1000)
)

// Check reports low contrast.
var Check = &analyze.Check{
	Name:    "a11y-contrast",
	Summary: "Text below WCAG's AA contrast",
	Doc: `Measures the text that came into view, at rest. There is one finding for each pair of colours. Severity is low.

Left alone: disabled controls, icons, symbols, and outlined, shadowed or transparent text.

Abstains where the background is not one known colour. It is opt-in because such a page is not broken. A clean result is no claim of compliance.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits},
	Styles:       []string{"color", "background-color", "background-image", "font-size", "font-weight"},
	AbstainsWhen: analyze.Recoloured | analyze.StylesBlocked,
	Settings:     []analyze.Setting{ratio, largeRatio, hold},
	OptIn:        true,
	Run:          run,
}

func run(p *analyze.Pass) {
	var faults []analyze.Fault
	palette := colour.Palette{}
	p.Watch(p.Value(hold), func(s *replay.Snapshot) []analyze.Fault {
		texts := prose.InView(p, s, faults)
		faults = nil
		for _, n := range texts {
			text, setting := analyze.OwnText(n), ratio
			if prose.Large(text) {
				setting = largeRatio
			}
			switch c, reason := p.Contrast(n, p.Value(setting)); {
			case reason == "" && c.Ratio >= p.Value(setting):
				p.Judged(n)
			case c.Text.A == 0 || prose.Outlined(text) || prose.Wordless(n) || prose.Exempt(p, n):
			case reason != "" || p.Animating(n):
				p.Abstain(n, cmp.Or(reason, "animating"))
			default:
				faults = append(faults, analyze.Fault{
					Node: n, Key: c.Text.Hex() + c.Background.Hex(), PerPage: true, Severity: analyze.Low, Threshold: p.Threshold(setting), Properties: []string{"color"},
					Message:    fmt.Sprintf("Text is %s on %s, a contrast of %.2f:1", c.Text.Hex(), c.Background.Hex(), c.Ratio),
					Measured:   map[string]any{"ratio": c.Ratio, "foreground": c.Text.Hex(), "background": c.Background.Hex()},
					Suggestion: analyze.Suggestion{CSS: "color: " + palette.Readable(c.Text, c.Background, p.Value(setting)).Hex() + ";"},
				})
			}
		}
		return faults
	})
}
