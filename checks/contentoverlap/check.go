// Package contentoverlap finds text and controls that something else is drawn over or through.
package contentoverlap

import (
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/contentspill"
	"github.com/pagereel/pagereel/checks/controlunreachable"
	"github.com/pagereel/pagereel/checks/dialogcovered"
	"github.com/pagereel/pagereel/checks/internal/faces"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/checks/textwarped"
	"github.com/pagereel/pagereel/replay"
)

var (
	share = analyze.Setting{Name: "share", Default: 0.35, Unit: "of a letter's height", Doc: "So much of at least one letter must be covered or overprinted."}
	hold  = analyze.Hold(1000)
)

// Check reports overlaps that cost the visitor some text.
var Check = &analyze.Check{
	Name:    "content-overlap",
	Summary: "Text lies on other text, or under a box, an icon, a bar or a line, or controls lie on each other",
	Doc: `Judges the letters of all text, and of fields, against what is painted in the same place. The screenshot must agree, where there is one.

- ` + "`text`" + `: two texts are printed on each other, in a chart too.
- ` + "`covered`" + `: an opaque box, picture or highlight hides letters, as does a closed dialog that a style keeps on show; a box hides 30% of a button or a field; or a tooltip hides an entry of an open menu.
- ` + "`icon`" + `: an icon lies in the middle of a text.
- ` + "`line`" + `: another element's border runs through a text.
- ` + "`bar`" + `: a fixed bar hides text that no scrolling brings out.
- ` + "`boxes`" + `: a box has outgrown its place in the flow, and runs into its neighbour.
- ` + "`controls`" + `: a button lies on another, or a floating one covers a button at the end of the page.
- ` + "`picture`" + `: a line runs from the plain page onto a picture, or onto a box of its own colour, and has too little contrast there.
- ` + "`logo`" + `: a link or a button lies in the same place as a logo.

Severity is high for hidden text, and otherwise medium.

Left alone: menus, dialogs and other layers that open; bars that text scrolls under, or that can be dismissed; a page that slides over its pinned hero or footer; stacks of avatars, cards and slides;
captions on pictures; a button in a field or on the corner of another; segments that are pulled together in one row; a text drawn twice for an effect; faint, huge, turned and animated lettering; formulas and editors.

Abstains where a picture or a line may be transparent and no screenshot shows the place, and where the names of icons, whose font isolation blocked, crowd the row.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes},
	AbstainsWhen: analyze.Translated | analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{share, hold},
	YieldsTo:     []*analyze.Check{textwarped.Check, dialogcovered.Check, controlunreachable.Check, contentspill.Check},
	Run:          run,
}

type judge struct {
	*scene.Scene
	share  float64
	faults []analyze.Fault
	// blamed holds the pairs of parts that are reported, since one misplaced box hides many texts.
	blamed map[[2]*scene.Item]bool
}

// spot is the letters of one line, and the part of them that another item shares.
type spot struct {
	text, other     *scene.Item
	letters, shared replay.Rect
}

func run(p *analyze.Pass) {
	scene.Watch(p, p.Value(hold), func(s *scene.Scene) []analyze.Fault {
		j := &judge{Scene: s, share: p.Value(share), blamed: map[[2]*scene.Item]bool{}}
		for _, it := range s.Items {
			switch {
			case it.IsText() && it.Inked() && it.Reads():
				for _, line := range it.Lines {
					j.line(it, it.Letters(line).Intersect(s.OwnInks(it)[0].At))
				}
			case it.IsField() && it.Text != "":
				j.line(it, valueLetters(it))
			case it.Inked():
				j.boxes(it)
			}
			if it.Position == "fixed" && it.Fixed && it.Drawn() {
				j.bar(it)
			}
		}
		// Lost letters say more, so these come second.
		for _, it := range s.Items {
			j.controls(it)
			if it.IsPicture() && intent.IsLogo(it) {
				j.logo(it)
			}
		}
		return j.faults
	})
}

func (j *judge) line(text *scene.Item, letters replay.Rect) {
	if letters.Empty() {
		return
	}
	for other := range j.Touching(letters) {
		if other.Contains(text) || other.Turned || other.Motion&(scene.Moves|scene.Fades) != 0 {
			continue
		}
		at := spot{text, other, letters, letters.Intersect(other.At)}
		if other.Clipper != text.Clipper {
			at.shared = at.shared.Intersect(other.Window()).Intersect(text.Window())
		}
		// Most neighbours are the other runs of the same paragraph.
		if at.shared.Width < text.Size()/3 || (other.Block() == text.Block() && !other.IsPicture() && !isHighlight(other)) || j.blamed[partsOf(text, other)] || !j.readable(text) {
			continue
		}
		if other.IsText() {
			j.overprinted(at)
		} else if !j.covered(at) && !j.underIcon(at) {
			j.struckThrough(at)
			j.onPicture(at)
			j.onBox(at)
		}
	}
}

func (j *judge) readable(text *scene.Item) bool {
	return (text.IsField() && !text.Unexposed && !text.Turned && j.Ink(text, scene.Field) != nil) || intent.MeantToBeRead(j.Scene, text)
}

// partsOf returns the outermost ancestors of two items that do not hold the other.
func partsOf(a, b *scene.Item) (parts [2]*scene.Item) {
	for at := range a.Up(b) {
		parts[0] = at
	}
	for at := range b.Up(a) {
		parts[1] = at
	}
	if parts[0] != nil && parts[1] != nil && parts[0].Index > parts[1].Index {
		parts[0], parts[1] = parts[1], parts[0]
	}
	return parts
}

// report files a fault on the text, with the rule that most likely put one of the two there.
func (j *judge) report(at spot, reason string, severity analyze.Severity, message string) {
	j.blamed[partsOf(at.text, at.other)] = true
	if (reason == "text" && j.FindsAtLikes(textwarped.Check, at.text.Element(), at.other.Element())) || faces.Crowded(j.Scene, at.text, at.shared.Width) {
		return
	}
	isPlaced := func(it *scene.Item) bool { return it.Lifted || it.Nudged }
	culprit, properties := at.other.Closest(at.text, isPlaced), []string{"position", "margin", "margin-top", "margin-left", "margin-bottom", "transform"}
	if culprit == nil {
		culprit = at.text.Closest(at.other, isPlaced)
	}
	if culprit == nil {
		culprit, properties = partsOf(at.text, at.other)[0].Element(), []string{"height", "width", "max-height", "white-space"}
	}
	j.faults = append(j.faults, analyze.Fault{
		Node: at.text.Element().Node, Others: []replay.Node{at.other.Element().Node}, Key: reason, Severity: severity, Harm: at.shared.Area(),
		Message: message, Threshold: j.Threshold(share), Rule: j.LikelyRule(culprit.Node, "", properties...),
		Measured:   map[string]any{"reason": reason, "other": analyze.Label(at.other.Node), "width": at.shared.Width, "height": at.shared.Height},
		Suggestion: analyze.Suggestion{Note: "Give each its own room: look at the size and position of " + analyze.Label(culprit.Node) + "."},
	})
}
