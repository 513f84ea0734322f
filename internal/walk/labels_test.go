package walk

import "testing"

func TestALinkThatOnlyWorksItsLabelIsDead(t *testing.T) {
	const label, field = "html/body/label", "html/body/input"
	flip := Change{Path: field, Facet: FacetValue}
	for name, c := range map[string]struct {
		changes []Change
		dead    bool
	}{
		"a checkbox flips":        {[]Change{flip}, true},
		"a hidden checkbox flips": {[]Change{{Path: label, Facet: FacetValue}}, true},
		"a field takes the focus": {[]Change{{Path: field, Facet: FacetFocus}}, true},
		"a tick is drawn":         {[]Change{flip, {Path: label + "/svg", Facet: FacetShown, Traits: []string{TraitGraphic}}}, true},
		"the label is marked":     {[]Change{flip, {Path: label, Facet: FacetAttribute, Name: "class", After: "on"}}, true},
		"the terms open":          {[]Change{flip, {Path: "html/body/div", Facet: FacetShown, After: "Terms"}}, false},
		"the label says more":     {[]Change{flip, {Path: label + "/p", Facet: FacetShown, After: "We count steps"}}, false},
		"the link expands":        {[]Change{flip, {Path: label + "/a", Facet: FacetAttribute, Name: "aria-expanded", Relation: RelationSelf}}, false},
		"other boxes are ticked":  {[]Change{flip, {Path: field + ":2", Facet: FacetValue}}, false},
	} {
		for i := range c.changes {
			c.changes[i].Phase = PhaseWatch
		}
		r := clicked(PageFresh, nil, c.changes)
		r.Controls[0] = Control{Role: "link", Name: "terms", Path: label + "/a", Traits: []string{TraitPlain}, LabelPath: label, LabelField: field}
		got := r.Judge(&r.Steps[2], Hindsight{Tries: []int32{2}})
		if got.Broken() != c.dead || (got.Reason == ReasonOnlyWorkedLabel) != c.dead {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
