// Package fieldvalueleak finds program values in form fields.
package fieldvalueleak

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/sift"
	"github.com/pagereel/pagereel/replay"
)

var hold = analyze.Hold(2000)

// Check reports leaked field values.
var Check = &analyze.Check{
	Name:    "field-value-leak",
	Summary: "A form field holds NaN, undefined or [object Object]",
	Doc: "Reports a visible text field whose whole value is `NaN`, `undefined`, `[object Object]` or `Invalid Date`, with at most a currency sign\n" +
		`or a percent sign. Severity is high.

Left alone: a value that the recorder typed, and "null", which is often meant.`,
	Needs:    []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Actions},
	Settings: []analyze.Setting{hold},
	Run:      run,
}

var leak = regexp.MustCompile(`^\s*[$€£¥]?\s?(?:NaN|undefined(?: undefined)?|\[object Object\]|Invalid Date)\s?[%€]?\s*$`)

func run(p *analyze.Pass) {
	typed := func(value string) bool {
		return slices.ContainsFunc(p.Capture.Actions(), func(a replay.Action) bool { return a.Kind == "type" && a.Value == value })
	}
	fields := sift.Elements(func(n replay.Node) bool { return n.Tag() == "input" || n.Tag() == "textarea" })
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, n := range fields(s) {
			if kind := n.Attr("type"); kind == "checkbox" || kind == "radio" || kind == "password" || !p.Visible(n) {
				continue
			}
			if p.Judged(n); leak.MatchString(n.Value()) && !typed(n.Value()) {
				faults = append(faults, analyze.Fault{
					Node: n, Severity: analyze.High, Message: fmt.Sprintf("The field holds %q", n.Value()), Measured: map[string]any{"value": n.Value()},
					Suggestion: analyze.Suggestion{Note: `Fall back to an empty string when the value is missing: value ?? "".`},
				})
			}
		}
		return faults
	})
}
