package compare_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze/analyzetest"
	"github.com/pagereel/pagereel/compare"
)

// side opens a recording, and further loads of its version.
func side(t *testing.T, name string, others ...string) compare.Side {
	t.Helper()
	s := compare.Side{Capture: analyzetest.Open(t, name)}
	for _, other := range others {
		s.Others = append(s.Others, analyzetest.Open(t, other))
	}
	return s
}

func pages(t *testing.T, before, after compare.Side, ignore ...string) compare.Result {
	t.Helper()
	result, err := compare.Pages(before, after, compare.Options{Ignore: ignore})
	if err != nil || len(result.NotMeasured) > 0 {
		t.Fatal(err, result.NotMeasured)
	}
	return result
}

// byCase holds the change of each cell of a fixture. A cell has one cause, and so may have only one.
func byCase(t *testing.T, result compare.Result) map[string]compare.Change {
	t.Helper()
	changes := map[string]compare.Change{}
	for _, c := range result.Changes {
		name := strings.TrimPrefix(c.Component, "#")
		if earlier, taken := changes[name]; taken {
			t.Errorf("%s has two changes: %s; %s", name, earlier.Message, c.Message)
		}
		changes[name] = c
	}
	return changes
}

// edits has, for each case of _edits.js, the start of "severity kind: message | cause".
var edits = map[string]string{
	"attribute":        `medium layout: The cell "Bed" is narrower (68 px, from 140) | [colspan]: 2 → 1`,
	"bordered":         `medium style: The border colour of the paragraph "Coupon" was #333333 and is now #ee0000 | border:`,
	"canvas":           `medium picture: The canvas #canvas > canvas shows another picture |`,
	"centred":          `medium layout: The paragraph "Open on Sundays" was centred and is now at the left | margin: 0px auto → 0px`,
	"cleared":          `low layout: The space of #cleared > div is new |`,
	"clearfix":         `low layout: The space of the ::after of #clearfix > div is gone | content: "" → none`,
	"clipped":          `high clipped: The paragraph "Second line" is now cut off by #clipped > div | height: auto → 20px`,
	"collapsed-margin": `medium layout: The paragraph "Pushes its parent" moved 14 px down | margin-top: 0px → 14px`,
	"column-width":     `medium layout: The column #column-width > table > colgroup > col is wider (120 px, from 60) | width: 60px → 120px`,
	"columns":          `medium layout: The 3 cards in div.cards stood side by side and are now stacked | grid-template-columns: 1fr 1fr 1fr → 1fr`,
	"count":            `medium text: The paragraph #count > p read "4 items" and now reads "0 items" |`,
	"cut-shadow":       `medium layout: div "Raised" is taller (70 px, from 30) | height: 30px → 70px`,
	"deep-margin":      `medium layout: article "Two boxes down" around the paragraph #deep-margin > article > div > div > p is taller (42 px, from 22) | margin-bottom: 0px → 20px`,
	"direction":        `low style: span "+44 20 7946 0321" is drawn differently | [dir]: ltr → absent`,
	"ellipsis":         `low style: The paragraph "Notes on MULCHING WITH MANURE" is drawn differently | text-overflow: ellipsis → clip`,
	"numbering":        `medium text: The ::marker of the list item #numbering > ol > li read "4." and now reads "1." | [start]: 4 → 1`,
	"placeholder":      `low style: The field "Your allotment number" is drawn differently inside | color: rgb(119, 119, 119) → rgb(204, 0, 0)`,
	"pushed-rewrite":   `medium layout: The paragraph "Grows" is taller (40 px, from 20) | height: 20px → 40px`,
	"drawing":          `medium picture: The drawing #drawing > svg shows another picture |`,
	"first-margin":     `medium layout: div "A note Water weekly" around the heading #first-margin > div > h4 is shorter (40 px, from 52) | margin:`,
	"frame":            `medium text: The paragraph body > p read "Framed" and now reads "Reframed" |`,
	"generated":        `medium vanished: The ::after of the link "Bulbs" is gone | content: " (new)" → none`,
	"hidden":           `high vanished: The paragraph "Your basket" is no longer shown | display: block → none`,
	"hours":            `medium text: The paragraph #hours > p read "Opens on 3 March at 9:15" and now reads "Opens on 3 March at 10:45" |`,
	"hovered":          `medium style: On hover, the background colour of the button "Reserve" was #99ccff and is now #ff6666 | background:`,
	"image":            `medium picture: The image "Logo" shows another picture | [src]:`,
	"inherited":        `high style: The text colour of #inherited "Deep inside" was #111111 and is now #dddddd; "Deep inside" now has a contrast of 1.4:1 | color:`,
	"inserted":         `medium appeared: The list item "Damsons" has appeared |`,
	"lifted":           `low style: The paragraph "A card" has another shadow | box-shadow:`,
	"lost-class":       `medium layout: span "In stock" is narrower (48 px, from 72) and shorter (16 px, from 24) | padding: 4px 12px → 0px`,
	"pushes":           `medium layout: The paragraph "Top" is taller (40 px, from 20) | padding-bottom: 0px → 20px`,
	"rehashed":         `low style: div "Tools" has lost its rounding | border-radius: 12px → 0px`,
	"reordered":        `medium layout: The list item "Reap" has changed places in #reordered > ul |`,
	"restacked":        `high restacked: div.shade now lies over div "A menu"; it lay under it | z-index: 1 → 3`,
	"shadow":           `medium style: The font style of b "In a shadow root" was normal and is now italic | font-style: normal → italic`,
	"spinning":         `medium layout: #spinning > div moved 60 px right | margin-left: 0px → 60px`,
	"ticked":           `medium vanished: The ::after of the field "Remember" is gone | content: "" → none`,
	"under-bar":        `high layout: The paragraph "The title" now lies under the navigation #under-bar > nav | padding-top: 30px → 0px`,
	"variable":         `medium style: The text colour of the paragraph "One" was #0b5394 and is now #b45f06 (and 1 more) | --brand: #0b5394 → #b45f06`,
	"wrapped":          `medium layout: The paragraph #wrapped > p is narrower (90 px, from 220) and taller (60 px, from 20): "Seeds to borrow this spring" takes 3 lines where it took 1 | width:`,
}

func describe(c compare.Change) string {
	text := fmt.Sprintf("%s %s: %s |", c.Severity, c.Kind, c.Message)
	if c.Cause != nil {
		text += fmt.Sprintf(" %s: %s → %s", c.Cause.Property, c.Cause.Before, c.Cause.After)
	}
	return text
}

func TestEachEditIsOneChangeWithItsCause(t *testing.T) {
	changes := byCase(t, pages(t, side(t, "edits-before"), side(t, "edits-after")))
	for name, want := range edits {
		if got := describe(changes[name]); !strings.HasPrefix(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
	for name, c := range changes {
		if edits[name] == "" {
			t.Errorf("surplus change: %q: `%s`,", name, describe(c))
		}
	}
	if t.Failed() {
		return
	}
	if rule := changes["columns"].Cause.Rule; rule != "edits-after.html:6" {
		t.Errorf("the grid's rule is at %s", rule)
	}
	if c := changes["variable"]; c.Cause.Selector != "html" || len(c.Elements) != 2 {
		t.Errorf("a custom property is on %s, and changed %v", c.Cause.Selector, c.Elements)
	}
	if c := changes["pushes"]; len(c.Elements) != 1 || c.Affected != 3 {
		t.Errorf("one padding changed %v, and affected %d", c.Elements, c.Affected)
	}
	if note := changes["lost-class"].Cause.Note; !strings.HasPrefix(note, `span.tag lost the class "tag"`) {
		t.Errorf("the note of a lost class is %q", note)
	}
}

func TestChangesComeInOneOrderWithTheWorstFirst(t *testing.T) {
	first := pages(t, side(t, "edits-before"), side(t, "edits-after"))
	if !slices.IsSortedFunc(first.Changes, func(a, b compare.Change) int { return b.Severity.Rank() - a.Severity.Rank() }) {
		t.Error("the changes are not in order of severity")
	}
	for range 5 {
		if !reflect.DeepEqual(first, pages(t, side(t, "edits-before"), side(t, "edits-after"))) {
			t.Fatal("the same captures gave another result")
		}
	}
}

func TestUndoingAnEditIsAnotherChangeOfTheSameThing(t *testing.T) {
	done, undone := byCase(t, pages(t, side(t, "edits-before"), side(t, "edits-after"))), byCase(t, pages(t, side(t, "edits-after"), side(t, "edits-before")))
	if a, b := slices.Sorted(maps.Keys(done)), slices.Sorted(maps.Keys(undone)); !slices.Equal(a, b) {
		t.Errorf("one way %v, the other %v", a, b)
	}
	for name, c := range done {
		if c.ID == undone[name].ID {
			t.Errorf("accepting %s would accept its reverse", name)
		}
	}
}

func TestRewritesAndUnstableContentAreNoChange(t *testing.T) {
	before, after := side(t, "rewrites-before", "rewrites-before-again"), side(t, "rewrites-after")
	for _, result := range []compare.Result{pages(t, before, after), pages(t, after, before)} {
		for _, c := range result.Changes {
			t.Errorf("%s: %s", c.Component, describe(c))
		}
		for _, name := range []string{"#spinner", "#counter", "#clock", "#relative", "#readings", "article", "#race", "#chance", "#shuffled"} {
			if !slices.ContainsFunc(result.Unstable, func(u compare.Unstable) bool { return strings.HasPrefix(u.Selector, name) }) {
				t.Errorf("%s is not listed in %v", name, result.Unstable)
			}
		}
	}
}

func TestChanceIsAChangeWithoutEvidence(t *testing.T) {
	changes := byCase(t, pages(t, side(t, "rewrites-before"), side(t, "rewrites-after"), "#shuffled"))
	if got := slices.Sorted(maps.Keys(changes)); !slices.Equal(got, []string{"chance", "race"}) {
		t.Errorf("changes in %v", got)
	}
	for _, c := range pages(t, side(t, "rewrites-before", "rewrites-before-dark"), side(t, "rewrites-after"), "#shuffled").Changes {
		t.Errorf("with a load in the dark profile: %s", describe(c))
	}
}

func TestOneCauseIsOneChangeAcrossPages(t *testing.T) {
	one := pages(t, side(t, "edits-before"), side(t, "edits-after"))
	other := pages(t, side(t, "edits-before"), side(t, "edits-after"))
	for _, c := range other.Changes {
		c.Places[0].URL = "http://localhost/other"
	}
	folded := compare.Fold(one, other, one)
	if c := byCase(t, folded)["pushes"]; len(folded.Changes) != len(one.Changes) || len(c.Places) != 2 || c.Affected != 6 {
		t.Errorf("%d changes from %d; %+v", len(folded.Changes), len(one.Changes), c)
	}
}
