// Package contentcollapsed finds content that has been left almost no room.
package contentcollapsed

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/imagedistorted"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/checks/pageblank"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	thin    = analyze.Setting{Name: "thin", Default: 12, Unit: "px", Doc: "A container that is narrower or shorter, or is shorter than its letters, has collapsed."}
	perLine = analyze.Setting{Name: "per-line", Default: 3.5, Unit: "characters", Doc: "Text with broken words and no more than this on a line is reported."}
	squeeze = analyze.Setting{Name: "squeeze", Default: 0.75, Unit: "of its width", Doc: "A square that flexbox has shrunk below this is reported."}
	hold    = analyze.Hold(1000)
)

// Check reports collapsed content.
var Check = &analyze.Check{
	Name:    "content-collapsed",
	Summary: "A container has almost no width or height, a text has a letter a line, or an icon is squeezed",
	Doc: "- `container`" + `: a box that hides or scrolls its overflow, an image, a canvas or a frame has next to no width or height, although nothing sets it to none. Severity is high.
- ` + "`letters`" + `: words are broken into lines of a few letters. Severity is high.
- ` + "`words`" + `: a paragraph with no text beside it has room for a word or two a line. Severity is medium.
- ` + "`field`" + `: a text field cannot show the start of its value, or has no width of its own and room for fewer than three letters. Severity is high.
- ` + "`squeezed`" + `: flexbox has shrunk an icon, an avatar or a dot that is declared square, or a round picture has become an oval. Severity is medium.

Left alone: closed accordions and drawers, whose size is set to zero; text for screen readers; vertical writing, and Chinese, Japanese and Korean text.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Rules},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{thin, perLine, squeeze, hold},
	YieldsTo:     []*analyze.Check{pageblank.Check, imagedistorted.Check},
	Run:          run,
}

func run(p *analyze.Pass) {
	scene.Watch(p, p.Value(hold), func(s *scene.Scene) (faults []analyze.Fault) {
		j := judge{s, p.Value(thin), p.Value(perLine), p.Value(squeeze)}
		for i := 1; i < len(s.Items); i++ {
			it := s.Items[i]
			if !it.Boxed || it.Hidden || it.Turned || it.Motion != 0 {
				continue
			}
			for _, test := range [...]func(judge, *scene.Item) *analyze.Fault{judge.letters, judge.words, judge.container, judge.field, judge.squeezed, judge.oval} {
				if fault := test(j, it); fault != nil {
					fault.Node, fault.Measured["reason"] = it.Element().Node, fault.Key
					faults, i = append(faults, *fault), it.End-1
					break
				}
			}
		}
		return faults
	})
}

type judge struct {
	*scene.Scene
	thin, perLine, squeeze float64
}

func (j judge) letters(it *scene.Item) *analyze.Fault {
	const leastLines = 3
	lines := len(it.Lines)
	if lines < leastLines || float64(utf8.RuneCountInString(it.Text)) > j.perLine*float64(lines) || lines < len(strings.Fields(it.Text))+2 {
		return nil
	}
	// A date breaks into three lines at its hyphens.
	if lines == leastLines && strings.ContainsFunc(it.Text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return nil
	}
	upright := func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
	}
	if !it.Inked() || strings.ContainsFunc(it.Text, upright) || strings.Count(it.Node.Text(), "\n") >= lines-1 || !intent.MeantToBeRead(j.Scene, it) {
		return nil
	}
	// A width of about one letter stacks them on purpose.
	if width := intent.Declared(j.Pass, it.Block().Node, "width"); strings.HasSuffix(width, "ch") || strings.HasSuffix(width, "em") && css.Numbers(width)[0] <= 1.5 {
		return nil
	}
	return &analyze.Fault{
		Key: "letters", Severity: analyze.High, Harm: float64(lines), Threshold: j.Threshold(perLine), Properties: []string{"word-break", "overflow-wrap"},
		Message:    fmt.Sprintf("The text is broken into %d lines, in a column %.0f px wide", lines, it.At.Width),
		Measured:   map[string]any{"lines": lines, "width": it.At.Width},
		Suggestion: analyze.Suggestion{Note: "Give it a min-width, or let what stands beside it shrink or wrap."},
	}
}

// words finds prose with a word or two a line, in a column that has the screen's width to itself.
func (j judge) words(it *scene.Item) *analyze.Fault {
	const leastLines, perLine, mostEm = 8, 2.5, 9
	lines := len(it.Lines)
	if lines < leastLines || it.At.Width > mostEm*it.FontSize || it.At.Width > 0.4*float64(j.Snapshot.ClientWidth) || !it.Inked() {
		return nil
	}
	words := len(strings.Fields(it.Text))
	if words < 2*leastLines || float64(words) > perLine*float64(lines) || it.Node.Style("white-space-collapse") != "collapse" || !intent.MeantToBeRead(j.Scene, it) {
		return nil
	}
	if it.Closest(nil, func(at *scene.Item) bool { return at.Display == "table-cell" || at.Lifted }) != nil {
		return nil
	}
	for other := range j.Touching(replay.Rect{Y: it.At.Y, Width: float64(j.Snapshot.ClientWidth), Height: it.At.Height}) {
		if other.IsText() && other.Inked() && !other.Fixed && other.Block() != it.Block() {
			return nil
		}
	}
	return &analyze.Fault{
		Key: "words", Severity: analyze.Medium, Harm: float64(lines), Properties: []string{"width", "padding", "margin"},
		Message:    fmt.Sprintf("%d words take %d lines, in a column %.0f px wide", words, lines, it.At.Width),
		Measured:   map[string]any{"lines": lines, "width": it.At.Width},
		Suggestion: analyze.Suggestion{Note: "Look for a padding, a margin or a neighbour that keeps the width it has on a larger screen."},
	}
}

func (j judge) container(it *scene.Item) *analyze.Fault {
	const leastLength, leastLeaves = 60, 2
	if it.IsText() || (it.At.Width >= j.thin && it.At.Height >= max(j.thin, min(it.FontSize, 2*j.thin))) || it.Unexposed || it.InDrawing || it.Shaped {
		return nil
	}
	across := it.At.Width < it.At.Height
	clipsX, clipsY := j.Clips(it.Node)
	switch length := max(it.At.Width, it.At.Height); {
	case it.Image != nil:
		if it.Image.State != "loaded" || min(it.Image.NaturalWidth, it.Image.NaturalHeight) < 2*float32(j.thin) || min(it.At.Width, it.At.Height) >= 2 || length < j.thin {
			return nil
		}
	case length < leastLength:
		return nil
	case it.Tag == "canvas" || it.Tag == "iframe":
		if min(it.Inner(true).Width, it.Inner(true).Height) >= 2 {
			return nil
		}
	case (across && !clipsX) || (!across && !clipsY) || ((it.Leaves < leastLeaves || !j.holdsText(it)) && !j.holdsPicture(it)):
		return nil
	}
	if !j.Seen(it.Parent.Closest(nil, func(at *scene.Item) bool { return !at.At.Empty() || at.Parent == nil }).Node) || j.isClosed(it, across) {
		return nil
	}
	property := map[bool]string{true: "width", false: "height"}[across]
	return &analyze.Fault{
		Key: "container", Severity: analyze.High, Threshold: j.Threshold(thin), Properties: []string{property, "max-" + property, "flex", "overflow"},
		Message:    fmt.Sprintf("It has content, but is only %.0f by %.0f px", it.At.Width, it.At.Height),
		Measured:   map[string]any{"width": it.At.Width, "height": it.At.Height},
		Suggestion: analyze.Suggestion{Note: "Give it or its parent a " + property + ": a percentage, a flex basis of 0 and positioned children all need one."},
	}
}

func (j judge) holdsText(box *scene.Item) bool {
	return slices.ContainsFunc(j.Items[box.Index:box.End], func(it *scene.Item) bool {
		return it.Reads() && it.Clipper == box && !scene.SameSize(it.At.Intersect(box.At), it.At) && intent.MeantToBeRead(j.Scene, it)
	})
}

func (j judge) holdsPicture(box *scene.Item) bool {
	const leastPx = 100
	return slices.ContainsFunc(j.Items[box.Index:box.End], func(it *scene.Item) bool {
		return it.IsPicture() && it.Clipper == box && !it.Hidden && !it.Unexposed && min(it.At.Width, it.At.Height) >= leastPx && (it.Tag == "canvas" || it.Node.Attr("alt") != "")
	})
}

var (
	none       = regexp.MustCompile(`(?:^|\s)(?:0|[0-3]px|0%|0fr|0r?em)(?:$|\s)`)
	closedName = regexp.MustCompile(`collaps|closed|hidden|accordion|drawer|sr-only|measure`)
)

// isClosed reports whether the page has set the size of a thin box, or of one around it, to none.
func (j judge) isClosed(box *scene.Item, across bool) bool {
	sizes := []string{"height", "max-height", "grid-template-rows", "block-size"}
	if across {
		sizes = []string{"width", "max-width", "grid-template-columns", "inline-size"}
	}
	var around []*scene.Item
	for at := range box.Up(nil) {
		if at.Transformed || intent.Named(at.Node, closedName) || at.Node.Attr(sizes[0]) == "0" || at.Node.Attr(sizes[0]) == "1" {
			return true
		}
		around = append(around, at)
		if size := map[bool]float64{true: at.At.Width, false: at.At.Height}[across]; at.Boxed && size >= j.thin {
			break
		}
	}
	// The rules come last, since reading them is dear.
	return slices.ContainsFunc(around, func(at *scene.Item) bool {
		return at.Node.Style("max-"+sizes[0]) == "0px" || slices.ContainsFunc(sizes, func(size string) bool { return none.MatchString(intent.Declared(j.Pass, at.Node, size)) })
	}) || intent.Expands(j.Scene, box, box)
}

func (j judge) field(it *scene.Item) *analyze.Fault {
	const leastEm, leastLetters = 1.5, 5
	if it.Tag != "input" || it.Inner(true).Width >= leastEm*it.FontSize ||
		it.Node.Style("cursor") != "text" || it.Lifted || it.Unexposed || j.Ink(it, scene.Field) == nil || j.Edges(it) == 0 {
		return nil
	}
	room, letters := max(0, it.Inner(true).Width), utf8.RuneCountInString(it.Text)
	const letterEm, leastPx = 0.45, 4
	hidesValue := it.Node.Value() != "" && room < letterEm*it.FontSize*float64(min(letters, 3)) && it.At.Width >= leastPx && j.Opacity(it.Node) == 1 && !intent.Expands(j.Scene, it, it)
	if !hidesValue && (letters < leastLetters || it.At.Width < j.thin || j.hasOwnWidth(it)) {
		return nil
	}
	return &analyze.Fault{
		Key: "field", Severity: analyze.High, Properties: []string{"min-width", "width", "flex"},
		Message: fmt.Sprintf("The field leaves %.0f px of width for its text", room), Measured: map[string]any{"width": room},
		Suggestion: analyze.Suggestion{Note: "Give it a min-width, or let its row wrap."},
	}
}

// hasOwnWidth recognises a field that opens on focus: it is given its width, or lies in a box that is.
func (j judge) hasOwnWidth(field *scene.Item) bool {
	for at := range field.Up(nil) {
		if at.At.Width > 2*field.At.Width {
			break
		}
		if width := intent.Declared(j.Pass, at.Node, "width", "max-width"); width != "" && width != "auto" && !strings.HasSuffix(width, "%") {
			return true
		}
	}
	return false
}

// oval finds a square picture that is cut to a circle, in a box that is not square.
func (j judge) oval(it *scene.Item) *analyze.Fault {
	const leastPx, mostPx = 16, 160
	r := it.At
	short, long := min(r.Width, r.Height), max(r.Width, r.Height)
	if it.Image == nil || it.Image.State != "loaded" || it.Image.NaturalWidth != it.Image.NaturalHeight || long < leastPx || long > mostPx || short >= j.squeeze*long {
		return nil
	}
	fit := it.Node.Style("object-fit")
	if it.Node.Style("border-top-left-radius") != "50%" || (fit != "fill" && fit != "cover") || !it.Drawn() || it.Transformed || it.Shaped || !scene.SameSize(it.Inner(true), it.Inner(false)) {
		return nil
	}
	return &analyze.Fault{
		Key: "squeezed", Severity: analyze.Medium, Harm: long - short, Threshold: j.Threshold(squeeze), Properties: []string{"max-width", "width", "height"},
		Message:  fmt.Sprintf("The round picture is squeezed to an oval of %.0f by %.0f px", r.Width, r.Height),
		Measured: map[string]any{"width": r.Width, "height": r.Height}, Suggestion: analyze.Suggestion{CSS: "flex-shrink: 0; max-width: none; aspect-ratio: 1;"},
	}
}

func (j judge) squeezed(it *scene.Item) *analyze.Fault {
	const leastPx, mostPx = 8, 96
	r := it.At
	fills := func(own *scene.Item) bool {
		return scene.SameSize(own.At, r) && (own.IsPicture() || j.Edges(own) == len(scene.Sides))
	}
	if it.IsText() || r.Height < leastPx || r.Height > mostPx || r.Width >= j.squeeze*r.Height || it.Lifted || it.Transformed || it.Shaped ||
		!strings.HasSuffix(it.Parent.Display, "flex") || it.Node.Style("flex-shrink") == "0" || !slices.ContainsFunc(j.Items[it.Index:min(it.End, it.Index+2)], fills) {
		return nil
	}
	// A drawing keeps its shape as it shrinks, so it takes more to spoil it.
	if it.Tag == "svg" && r.Width > r.Height/2 && r.Height-r.Width < leastPx {
		return nil
	}
	width, height := intent.Declared(j.Pass, it.Node, "width"), intent.Declared(j.Pass, it.Node, "height")
	if width == "" && height == "" {
		width, height = it.Node.Attr("width"), it.Node.Attr("height")
	}
	if width != height || len(css.Numbers(width)) != 1 || strings.HasSuffix(width, "%") || it.Node.Style("max-width") != "none" && !strings.HasSuffix(it.Node.Style("max-width"), "%") {
		return nil
	}
	return &analyze.Fault{
		Key: "squeezed", Severity: analyze.Medium, Harm: r.Height - r.Width, Threshold: j.Threshold(squeeze), Properties: []string{"width"},
		Message:  fmt.Sprintf("It is declared square, and squeezed to %.0f by %.0f px", r.Width, r.Height),
		Measured: map[string]any{"width": r.Width, "height": r.Height}, Suggestion: analyze.Suggestion{CSS: "flex-shrink: 0;"},
	}
}
