// Package textwarped finds text that is there to see but cannot be read as text.
package textwarped

import (
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	skew         = analyze.Setting{Name: "skew", Default: 20, Unit: "degrees", Doc: "A greater slant is reported. Designs use 8 to 15."}
	stretch      = analyze.Setting{Name: "stretch", Default: 2, Unit: "times", Doc: "Text stretched this much along one axis is reported."}
	wideSpacing  = analyze.Setting{Name: "wide-spacing", Default: 0.5, Unit: "em", Doc: "From this letter spacing, words no longer stand apart."}
	tightSpacing = analyze.Setting{Name: "tight-spacing", Default: 0.2, Unit: "em", Doc: "Letter or word spacing this far below zero is reported."}
	minSize      = analyze.Setting{Name: "min-size", Default: 8, Unit: "px", Doc: "Text drawn smaller is reported."}
	overlap      = analyze.Setting{Name: "overlap", Default: 0.5, Unit: "of a line's height", Doc: "Lines that overlap this much are reported."}
	cut          = analyze.Setting{Name: "cut", Default: 4, Unit: "px", Doc: "A line that runs this far past the side of its box is reported."}
	cutShare     = analyze.Setting{Name: "cut-share", Default: 0.2, Unit: "of a line's height", Doc: "A line is cut through when at least this much is hidden, and as much is shown."}
	hold         = analyze.Hold(1000)
)

// Check reports unreadable text.
var Check = &analyze.Check{
	Name:    "text-warped",
	Summary: "Text that overlaps, is cut, mirrored, skewed, badly spaced, tiny, or has no glyphs",
	Doc: `Measures each text element that came into view, and reports the first of these reasons that holds. Severity is medium.

- ` + "`tofu`" + `: half of a surrogate pair, or a code point that Unicode has not assigned.
- ` + "`mirrored`, `skewed`" + `: by the transforms of the element and its ancestors together.
- ` + "`spacing`" + `: letters so far apart that words are lost, or letters or words run together.
- ` + "`tiny`" + `: by font size and scale together.
- ` + "`overlap`" + `: lines of one element, or the first lines of two, lie on each other, or the tails of letters run through the next line.
- ` + "`clipped`" + `: a box that hides its overflow cuts the first line.

Left alone: rotation, the back of a flip card, miniature previews, an ellipsis, line clamp or fade, carousels, text that
scrolls, text under a fixed bar or another layer, backdrop lettering, ruby, code, icons, and disabled or loading content.

Abstains while the text is animating.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits},
	Styles:       []string{"font-size", "letter-spacing", "word-spacing", "transform", "text-overflow", "-webkit-line-clamp", "mask-image"},
	AbstainsWhen: analyze.Translated | analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{skew, stretch, wideSpacing, tightSpacing, minSize, overlap, cut, cutShare, hold},
	Run:          run,
}

// minLetters keeps arrows, initials and other signs from counting as text.
const minLetters = 3

// text is one element's own text, as it is drawn.
type text struct {
	element, node replay.Node
	lines         []replay.Rect
	fontSize      float64
	transform     transform
}

func (t *text) hasWords() bool { return prose.Letters(prose.Text(t.element)) >= minLetters }

// level reports whether the line boxes are the text's own, and not the bounds of turned ones.
func (t *text) level() bool {
	return t.transform.upright() && len(t.lines) > 0 && t.node.Style("writing-mode") != "vertical-rl" && t.node.Style("writing-mode") != "vertical-lr"
}

type judge struct {
	*analyze.Pass
	limits     map[string]float64
	transforms *transforms
}

func (j *judge) limit(setting analyze.Setting) float64 { return j.limits[setting.Name] }

func run(p *analyze.Pass) {
	j := &judge{Pass: p, limits: map[string]float64{}, transforms: &transforms{}}
	for _, setting := range []analyze.Setting{skew, stretch, wideSpacing, tightSpacing, minSize, overlap, cut, cutShare} {
		j.limits[setting.Name] = p.Value(setting)
	}
	var faults []analyze.Fault
	p.Watch(p.Value(hold), func(s *replay.Snapshot) []analyze.Fault {
		faults = j.view(prose.InView(p, s, faults))
		return faults
	})
}

func (j *judge) view(elements []replay.Node) (faults []analyze.Fault) {
	sound := make([]text, 0, len(elements))
	for _, n := range elements {
		node := analyze.OwnText(n)
		t := text{n, node, node.Lines(), css.Px(node.Style("font-size")), j.transforms.of(n)}
		if t.transform.facesAway() {
			continue
		}
		switch fault := j.first(&t); {
		case fault == nil:
			j.Judged(n)
			sound = append(sound, t)
		case j.exempt(n):
		case j.Animating(n):
			j.Abstain(n, "animating")
		default:
			faults = append(faults, finish(fault, n))
		}
	}
	return append(faults, j.collisions(sound)...)
}

func (j *judge) first(t *text) *analyze.Fault {
	for _, reason := range [...]func(*judge, *text) *analyze.Fault{(*judge).tofu, (*judge).mirrored, (*judge).skewed, (*judge).spacing, (*judge).tiny, (*judge).selfOverlap, (*judge).clipped} {
		if fault := reason(j, t); fault != nil {
			return fault
		}
	}
	return nil
}

func (j *judge) exempt(n replay.Node) bool {
	return prose.Exempt(j.Pass, n) || prose.Verbatim(n) || n.Closest(func(above replay.Node) bool { return above.Tag() == "rt" || above.Tag() == "rp" }).Exists()
}

func finish(fault *analyze.Fault, n replay.Node) analyze.Fault {
	fault.Node, fault.Severity, fault.Measured["reason"] = n, analyze.Medium, fault.Key
	return *fault
}

// solid reports whether t is drawn at full strength, as text that is meant to be read is.
func (j *judge) solid(t *text) bool {
	fill, _ := j.TextColour(t.node)
	return fill.Opaque() && j.Opacity(t.element) == 1
}
