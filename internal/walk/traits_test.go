package walk

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/format"
)

func TestAControlsTraitsFollowFromItsMarks(t *testing.T) {
	list := strings.Fields
	const inItem = "html/body/ul/li:2/a"
	for name, c := range map[string]struct {
		control Control
		want    string
	}{
		"no marks":                     {},
		"a hand":                       {Control{Cursor: "pointer"}, TraitPointer},
		"the current page":             {Control{Attributes: list("aria-current=page")}, TraitActive},
		"not the current page":         {Control{Attributes: list("aria-current=false aria-selected=false")}, ""},
		"pressed":                      {Control{Attributes: list("aria-pressed=true")}, TraitActive},
		"a library's state":            {Control{Attributes: list("data-state=on")}, TraitActive},
		"a chosen radio":               {Control{Attributes: list("role=menuitemradio aria-checked=true")}, TraitActive},
		"a ticked box":                 {Control{Attributes: list("role=checkbox aria-checked=true")}, ""},
		"a class":                      {Control{Classes: list("tab tab--Selected")}, TraitActive},
		"a class that only ends alike": {Control{Classes: list("inactive")}, ""},
		"a class that styles a press":  {Control{Classes: list("lib-active"), CommonClasses: list("lib-active")}, ""},
		"two that are on":              {Control{Classes: list("is-active"), CommonClasses: list("is-active")}, TraitActive},
		"in an active list item":       {Control{Path: inItem, ParentClasses: list("active")}, TraitActive},
		"in an active panel":           {Control{Path: "html/body/div/a", ParentClasses: list("active")}, ""},
		"a forbidding cursor":          {Control{Cursor: "not-allowed"}, TraitGreyed},
		"a greying class":              {Control{Classes: list("btn-disabled")}, TraitGreyed},
		"a utility class":              {Control{Classes: list("disabled:opacity-50")}, ""},
		"an attribute":                 {Control{Attributes: list("data-disabled=")}, TraitGreyed},
		"an attribute that is off":     {Control{Attributes: list("data-disabled=false")}, ""},
		"in a greyed wrapper":          {Control{ParentAttributes: list("disabled="), OnlyChild: true}, TraitGreyed},
		"in a greyed group":            {Control{ParentAttributes: list("disabled=")}, ""},
	} {
		var r Recording
		c.control.Cursor = cmp.Or(c.control.Cursor, "auto")
		r.AddView(View{}, []Control{c.control})
		if got := strings.Join(r.Controls[0].Traits, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestATooltipIsKnownByItsRoles(t *testing.T) {
	list := strings.Fields
	for name, c := range map[string]struct {
		change  Change
		tooltip bool
		says    string
	}{
		"within one":            {Change{OuterRoles: list("tooltip main"), After: "Own"}, true, "Own"},
		"drawn by CSS":          {Change{DrawnByCSS: true, After: "Own"}, true, "Own"},
		"a wrapper":             {Change{InnerRoles: list("tooltip")}, true, "Tip"},
		"a panel with one":      {Change{InnerRoles: list("tooltip"), HasText: true, After: "Own"}, false, "Own"},
		"a button with one":     {Change{InnerRoles: list("button tooltip")}, false, ""},
		"within something else": {Change{OuterRoles: list("menu")}, false, ""},
	} {
		c.change.Facet, c.change.TooltipText = FacetShown, "Tip"
		got := clicked(PageFresh, nil, []Change{c.change}).Changes[0]
		if got.Is(TraitTooltip) != c.tooltip || got.After != c.says {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAReadDerivesTraitsAgainWhereTheMarksWereStored(t *testing.T) {
	stale := []string{TraitActive, TraitLandmark}
	r := clicked(PageFresh, nil, nil)
	r.Controls = []Control{{Traits: stale, Cursor: "not-allowed", Declared: None}, {ID: 1, Traits: stale, Declared: None}}
	r.Changes = []Change{{Traits: []string{TraitTooltip}, OuterRoles: []string{"menu"}}, {Traits: []string{TraitTooltip}}}
	dir, writer := filepath.Join(t.TempDir(), "capture"), format.NewWriter(nil)
	r.AddTo(writer)
	format.Add(writer, format.Resources, nil)
	format.Add(writer, format.Events, nil)
	if _, err := writer.Commit(dir, format.Manifest{Kind: format.KindWalk, Walk: []byte("{}")}); err != nil {
		t.Fatal(err)
	}
	reader, err := format.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	if r, err = Read(reader); err != nil {
		t.Fatal(err)
	}
	if got := r.Controls[0].Traits; !slices.Equal(got, []string{TraitLandmark, TraitGreyed}) || r.Changes[0].Is(TraitTooltip) {
		t.Errorf("with marks: %v and %v", got, r.Changes[0].Traits)
	}
	if got := r.Controls[1].Traits; !slices.Equal(got, stale) || !r.Changes[1].Is(TraitTooltip) {
		t.Errorf("without marks: %v and %v", got, r.Changes[1].Traits)
	}
}
