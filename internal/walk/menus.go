package walk

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/safety"
)

// onlyClosedMenu reports whether a menu item did nothing but put its menu away, as a click on anything would.
func (r *Recording) onlyClosedMenu(step *Step, control *Control, responses []*Change) bool {
	_, placeholder := splitBareHash(control.Href)
	openers := step.Via[min(len(step.Via), len(r.Steps[step.State].Via)):]
	name := safety.PlainWords(control.Name)
	if len(openers) == 0 || step.NewDocument || control.Role != "menuitem" && !placeholder || dismissal.MatchString(name) || control.Name == "" {
		return false
	}
	opening, buttons := map[string]bool{}, map[string]bool{}
	for _, id := range openers {
		opener := &r.Controls[r.Steps[id].Control]
		// The item may be the present choice, which its menu's button shows.
		if strings.Contains(safety.PlainWords(opener.Name+" "+strings.Join(opener.Names, " ")), name) {
			return false
		}
		buttons[opener.Path] = true
		for _, c := range slices.Concat(r.changesOf(id, PhaseApproach), r.changesOf(id, PhaseWatch)) {
			opening[c.Path] = true
		}
	}
	menus := filter(responses, func(c *Change) bool {
		return c.Facet == FacetHidden && (c.Is(TraitFloating) || c.Is(TraitDialog)) && (c.Relation == RelationAround || opening[c.Path])
	})
	closing := func(c *Change) bool {
		switch {
		case c.Facet == FacetFocus:
			return buttons[c.Path]
		case c.Facet != FacetHidden && c.Facet != FacetAttribute, c.Path == "html", c.Path == "html/body" && c.After != "":
			return false
		case opening[c.Path]:
			return true
		}
		// A menu's frame and backdrop change as it leaves; an item's own state is an effect.
		isFrame := c.Facet == FacetHidden || c.Relation == RelationAround || c.Is(TraitDialog) || buttons[c.Path]
		return isFrame && slices.ContainsFunc(menus, func(menu *Change) bool { return strings.HasPrefix(c.Path+"/", menu.Path+"/") })
	}
	return slices.ContainsFunc(menus, func(menu *Change) bool { return menu.Relation == RelationAround }) &&
		!slices.ContainsFunc(responses, func(c *Change) bool { return !closing(c) })
}
