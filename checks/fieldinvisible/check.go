// Package fieldinvisible finds empty fields that look like blank space.
package fieldinvisible

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/replay"
)

var (
	ratio     = analyze.Setting{Name: "ratio", Default: 1.04, Unit: ":1", Doc: "An edge or a fill with less contrast does not show."}
	tickRatio = analyze.Setting{Name: "tick-ratio", Default: 1.5, Unit: ":1", Doc: "A tick with less contrast does not show."}
	hold      = analyze.Hold(1000)
)

// Check reports fields with no edge.
var Check = &analyze.Check{
	Name:    "field-invisible",
	Summary: "An empty field has no edge, fill or placeholder",
	Doc: `Reports an enabled, empty text field, or a check box or radio button without its native look, that nothing is drawn on or closely around. The screenshot
must be blank there too. It also reports an unseen square that stands in for a hidden check box or radio button, and a ticked box whose tick cannot be seen. Severity is high.

Left alone: a field in a wrapper or a cell that draws its edge, or with an icon or a label in it; the end of a row of tags; one that has the focus; a transparent one under a stand-in.

Abstains where no screenshot shows the field.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes},
	AbstainsWhen: analyze.Recoloured | analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{ratio, tickRatio, hold},
	Run:          run,
}

func run(p *analyze.Pass) {
	scene.Watch(p, p.Value(hold), func(s *scene.Scene) (faults []analyze.Fault) {
		for _, it := range s.Items {
			m, sought := markOf(s, it)
			if !sought {
				continue
			}
			colours := s.Colours(it, m.area)
			if len(colours) == 0 {
				p.Abstain(it.Node, "not-pictured")
			} else if contrast := colour.Contrast(colours[len(colours)/100], colours[len(colours)-1-len(colours)/100]); contrast < m.leastContrast {
				faults = append(faults, analyze.Fault{
					Node: it.Node, Severity: analyze.High, Basis: "pixels", Threshold: p.Threshold(m.setting), Properties: []string{"border", "border-color", "border-width", "border-style"},
					Message: m.message, Measured: map[string]any{"ratio": contrast}, Suggestion: m.remedy,
				})
			}
		}
		return faults
	})
}

// mark is what the screenshot must show of a field, and what to say if it does not.
type mark struct {
	area          replay.Rect
	setting       analyze.Setting
	leastContrast float64
	message       string
	remedy        analyze.Suggestion
}

func markOf(s *scene.Scene, it *scene.Item) (_ mark, sought bool) {
	const rimPx, insetPx = 3, 2
	switch choice := choiceOf(s, it); {
	case choice != nil && hasOnlyATick(it, choice):
		return mark{scene.Outset(it.Inner(false), -insetPx), tickRatio, s.Value(tickRatio), "The ticked box looks empty", analyze.Suggestion{Note: "Draw the tick in currentcolor."}}, true
	case choice != nil && isEmptyStandIn(s, it, choice):
		return edgeIn(s, it.At), true
	case isEmptyField(s, it) && !isOutlined(s, it) && !followsChips(s, it):
		return edgeIn(s, scene.Outset(it.At, rimPx)), true
	}
	return mark{}, false
}

func edgeIn(s *scene.Scene, area replay.Rect) mark {
	return mark{area, ratio, 2*s.Value(ratio) - 1, "The empty field has no edge, fill or placeholder", analyze.Suggestion{CSS: "border: 1px solid;"}}
}

func isEmptyField(s *scene.Scene, it *scene.Item) bool {
	if (it.Tag != "input" && it.Tag != "textarea") || it.Text != "" || !it.Inked() || it.Unexposed || it.Motion != 0 || it.Shaped {
		return false
	}
	n := it.Node
	isText := slices.Contains([]string{"", "text", "search", "email", "url", "tel", "number", "password"}, n.Attr("type")) && it.At.Width >= 40
	isChoice := (n.Attr("type") == "checkbox" || n.Attr("type") == "radio") && n.Style("appearance") == "none" && !n.Is("checked") && !it.Lifted
	return (isText || isChoice) && min(it.At.Width, it.At.Height) >= 12 && s.Opacity(n) == 1 && n.ID() != s.Snapshot.Focused &&
		!analyze.Disabled(n) && !n.HasAttr("readonly") && n.Attr("tabindex") != "-1"
}

// isOutlined reports whether the field, or something that fits it, draws anything that can be seen.
func isOutlined(s *scene.Scene, field *scene.Item) bool {
	const snugPx = 44
	for it := range s.Touching(field.At) {
		if it.Contains(field) && it.At.Height > field.At.Height+snugPx {
			continue
		}
		for _, ink := range s.OwnInks(it) {
			isFlat := ink.Part <= scene.BorderLeft
			if (isFlat && colour.Contrast(ink.Seen(), it.Backdrop) >= s.Value(ratio)) || (!isFlat && ink.Part != scene.Field && ink.Part < scene.Decoration) {
				return true
			}
		}
	}
	return false
}

// followsChips recognises an editor of tags, whose field is only the room after the last one.
func followsChips(s *scene.Scene, field *scene.Item) bool {
	const gapPx = 16
	before := replay.Rect{X: field.At.X - gapPx, Y: field.At.Y, Width: gapPx, Height: field.At.Height}
	for chip := range s.Touching(before) {
		if !chip.Contains(field) && !chip.IsField() && chip.Tag != "label" && chip.Leaves > 0 && chip.Fill.A > 0 && s.Edges(chip) == len(scene.Sides) {
			return true
		}
	}
	return false
}
