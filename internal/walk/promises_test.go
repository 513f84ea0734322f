package walk

import "testing"

func TestAClickThatFallsShortOfItsPromiseIsDead(t *testing.T) {
	expands := Change{Facet: FacetAttribute, Name: "aria-expanded", After: "true", Relation: RelationSelf}
	shows := Change{Path: "html/body/p", Facet: FacetShown, After: "Tents"}
	for name, c := range map[string]struct {
		unreached, obstacle, fragment string
		ids                           []string
		changes                       []Change
		want                          Reason
	}{
		"a hidden panel":           {unreached: UnreachedPanel, changes: []Change{expands}, want: ReasonPanelStaysHidden},
		"something else opens":     {unreached: UnreachedPanel, changes: []Change{expands, shows}},
		"an older walk":            {changes: []Change{expands}},
		"a namesake is ticked":     {unreached: UnreachedField, changes: []Change{{Facet: FacetValue}}, want: ReasonOtherField},
		"a clear layer":            {obstacle: "#veil", want: ReasonObstructed},
		"a layer that passes on":   {obstacle: "#veil", changes: []Change{shows}},
		"a missing anchor":         {unreached: UnreachedFragment, fragment: "prices", ids: []string{"team"}, want: ReasonNoSuchFragment},
		"fragments for a script":   {unreached: UnreachedFragment, fragment: "prices"},
		"a fragment that is read":  {unreached: UnreachedFragment, fragment: "prices", ids: []string{"team"}, changes: []Change{shows}},
		"the top of the page":      {unreached: UnreachedFragment, fragment: "top", ids: []string{"team"}},
		"a route among the others": {unreached: UnreachedFragment, fragment: "/prices", ids: []string{"team"}},
	} {
		for i := range c.changes {
			c.changes[i].Phase = PhaseWatch
		}
		r := clicked(PageFresh, nil, c.changes)
		step := &r.Steps[2]
		step.Unreached, step.Obstacle = c.unreached, c.obstacle
		if c.fragment != "" {
			links := []Control{{Role: "link", Name: "Prices", Href: site + "#" + c.fragment}, {Role: "link", Name: "Team", Href: site + "#team"}}
			step.Before = r.AddView(View{URL: site, IDs: c.ids}, links)
			step.After, step.Control = r.AddView(View{URL: links[0].Href}, links), r.Views[step.Before].Controls[0]
		}
		if got := r.Classify(step); got.Reason != c.want || got.Broken() != (c.want != NoReason) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
