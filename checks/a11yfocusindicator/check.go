// Package a11yfocusindicator finds controls that look the same with and without keyboard focus.
package a11yfocusindicator

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// Check reports a missing focus indicator.
var Check = &analyze.Check{
	Name:    "a11y-focus-indicator",
	Summary: "A control shows nothing when it has keyboard focus",
	Doc: `Compares each control that Tab reached with itself at rest, and reports it when it has no outline and nothing changed in how it,
its content, its siblings or its nearest ancestors are drawn. Severity is low.

Left alone: text fields, which show a caret.

Abstains when the control was never read at rest. It is opt-in because a scan reaches only the first few controls. A clean result is no
claim of compliance.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Rules},
	Styles:       []string{"outline-style", "outline-width", "outline-color"},
	AbstainsWhen: analyze.Recoloured | analyze.StylesBlocked,
	OptIn:        true,
	Run:          run,
}

var (
	signals = strings.Fields(`color background-color background-image box-shadow text-shadow text-decoration-line font-weight opacity visibility
		transform scale filter fill stroke border-top-color border-bottom-color border-left-color border-top-width border-bottom-width border-left-width`)
	pressed = []string{"button", "submit", "reset", "checkbox", "radio", "range", "file", "color", "image"}
)

func run(p *analyze.Pass) {
	for _, s := range p.Snapshots {
		n := s.Node(s.Focused)
		hasCaret := n.Tag() == "textarea" || n.HasAttr("contenteditable") || (n.Tag() == "input" && !slices.Contains(pressed, n.Attr("type")))
		if s.Reason != replay.ReasonFocus || !n.Is("focus-visible") || !p.Visible(n) || hasCaret || n.Tag() == "iframe" {
			continue
		}
		rest := slices.IndexFunc(p.Snapshots, func(other *replay.Snapshot) bool {
			twin := other.Node(n.ID())
			return twin.Box() != nil && other.Focused != n.ID() && !twin.Is("hover")
		})
		switch {
		case outlined(n):
			p.Judged(n)
		case rest < 0:
			p.Abstain(n, "not-read-at-rest")
		case changed(p, n, p.Snapshots[rest]):
			p.Judged(n)
		default:
			p.Report(analyze.Fault{
				Node: n, State: "focus", Severity: analyze.Low, Message: "The control looks the same with keyboard focus as without",
				Measured:   map[string]any{"outline": n.Style("outline-style")},
				Suggestion: analyze.Suggestion{CSS: "outline: 2px solid; outline-offset: 2px;"}, Properties: []string{"outline", "outline-style", "outline-width"},
			})
		}
	}
}

func outlined(n replay.Node) bool {
	tint, known := colour.Parse(n.Style("outline-color"))
	return css.IsSet(n.Style("outline-style")) && css.Px(n.Style("outline-width")) > 0 && (!known || tint.A > 0)
}

// changed also trusts a focus rule on a relative, whose style a partial read may not have refreshed.
func changed(p *analyze.Pass, n replay.Node, rest *replay.Snapshot) bool {
	relatives := slices.Concat([]replay.Node{n.Parent(), n.Parent().Parent()}, slices.Collect(n.Parent().Children()), slices.Collect(n.Descendants()))
	return slices.ContainsFunc(relatives, func(now replay.Node) bool {
		was := rest.Node(now.ID())
		if now != n && now.IsElement() && !analyze.Focusable(now) {
			if rule := p.LikelyRule(now, "focus", "outline", "box-shadow", "border-color", "background-color"); rule != nil && strings.Contains(rule.Selector, ":focus") {
				return true
			}
		}
		return !now.IsText() && (outlined(now) != outlined(was) || (now == n && p.Seen(now) != p.Seen(was)) ||
			slices.ContainsFunc(signals, func(property string) bool { return now.Style(property) != was.Style(property) }))
	})
}
