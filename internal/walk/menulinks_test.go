package walk

import "testing"

func TestACancelledLinkThatOnlyClosesItsMenuIsDead(t *testing.T) {
	const button, list = "html/body/div/button", "html/body/div/div"
	for name, c := range map[string]struct {
		alter func(link *Control, click *Step, closing *Change)
		also  Change
		dead  bool
	}{
		"a menu in the flow":       {dead: true},
		"a menu that floats":       {alter: func(_ *Control, _ *Step, c *Change) { c.Traits = []string{TraitFloating, TraitControl} }, dead: true},
		"a hash route":             {alter: func(l *Control, _ *Step, _ *Change) { l.Href = site + "/shop/bikes#/history" }, dead: true},
		"its button's old words":   {also: Change{Path: button, Facet: FacetText, Before: "Less", After: "More"}, dead: true},
		"its button's new words":   {also: Change{Path: button, Facet: FacetText, Before: "Less", After: "History"}},
		"a router that draws":      {also: Change{Path: "html/body/p", Facet: FacetText, After: "1902"}},
		"a change of colours":      {also: Change{Path: "html/body/p", Facet: FacetLook}},
		"a change of stylesheet":   {also: Change{Path: "html", Facet: "sheet"}},
		"no cancelling on record":  {alter: func(_ *Control, s *Step, _ *Change) { s.Cancelled = false }},
		"a router's redirect":      {alter: func(_ *Control, s *Step, _ *Change) { s.WroteHistory = true }},
		"this page":                {alter: func(l *Control, _ *Step, _ *Change) { l.Href = site + "/shop/bikes/?sort=name#top" }},
		"a page above this one":    {alter: func(l *Control, _ *Step, _ *Change) { l.Href = site + "/shop" }},
		"the home page":            {alter: func(l *Control, _ *Step, _ *Change) { l.Href = site + "/" }},
		"a script":                 {alter: func(l *Control, _ *Step, _ *Change) { l.Href = "javascript:void(0)" }},
		"the way out of a prompt":  {alter: func(l *Control, _ *Step, _ *Change) { l.Name = "Not now" }},
		"the way out of a dialog":  {alter: func(l *Control, _ *Step, _ *Change) { l.Dialog = "Leave?" }},
		"the way out of a message": {alter: func(_ *Control, _ *Step, c *Change) { c.Before = "Your changes are kept for a week. History" }},
	} {
		r := clicked(PageFresh, nil, []Change{
			{Phase: PhaseWatch, Path: list, Facet: FacetShown, After: "History"},
			{Phase: PhaseWatch, Path: button, Facet: FacetText, Before: "More", After: "Less"},
		})
		r.Controls[0].Path = button
		link := Control{Role: "link", Tag: "a", Name: "History", Path: list + "/a", Href: site + "/history"}
		closing := Change{Phase: PhaseWatch, Path: list, Facet: FacetHidden, Before: "History", Relation: RelationAround}
		click := r.Steps[2]
		click.Via, click.Cancelled = []int32{2}, true
		if c.alter != nil {
			c.alter(&link, &click, &closing)
		}
		changes := []Change{closing}
		if c.also.Facet != "" {
			c.also.Phase = PhaseWatch
			changes = append(changes, c.also)
		}
		view := r.AddView(View{URL: site + "/shop/bikes"}, []Control{link})
		click.Before, click.After, click.Control = view, view, r.Views[view].Controls[0]
		id := r.AddStep(click, changes...)
		if got := r.Classify(&r.Steps[id]); got.Broken() != c.dead || (got.Reason == ReasonOnlyClosedMenu) != c.dead {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
