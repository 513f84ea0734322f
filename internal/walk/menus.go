package walk

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/safety"
)

// onlyClosedMenu reports whether a menu item did nothing but put its menu away, as a click on anything would.
func (r *Recording) onlyClosedMenu(step *Step, responses []*Change) bool {
	openers := r.Openers(step)
	if len(openers) == 0 || step.NewDocument || !r.promisesAction(&r.Controls[step.Control], openers) {
		return false
	}
	m := r.menuOf(openers, responses)
	heldItem := slices.ContainsFunc(m.closed, func(layer *Change) bool { return layer.Relation == RelationAround })
	return heldItem && !slices.ContainsFunc(responses, func(c *Change) bool { return !m.isClosing(c) })
}

// Openers returns the steps within a step's state that bring its control into view.
func (r *Recording) Openers(step *Step) []int32 {
	return step.Via[min(len(step.Via), len(r.Steps[step.State].Via)):]
}

// promisesAction reports whether a control is a menu item that ought to do more than close its menu.
func (r *Recording) promisesAction(item *Control, openers []int32) bool {
	return (item.Role == "menuitem" || item.isPlaceholder()) && r.namesAction(item, openers)
}

// namesAction reports whether an item's name asks for more than the closing of its menu.
func (r *Recording) namesAction(item *Control, openers []int32) bool {
	name := safety.PlainWords(item.Name)
	// The item may be the present choice, which its menu's button shows.
	showsChoice := func(id int32) bool {
		button := &r.Controls[r.Steps[id].Control]
		return strings.Contains(safety.PlainWords(button.Name+" "+strings.Join(button.Names, " ")), name)
	}
	return item.Name != "" && !item.dismisses() && !slices.ContainsFunc(openers, showsChoice)
}

// menu is what some steps opened, and a later one may have closed.
type menu struct {
	// buttons holds the paths of the controls that opened it, and opened those of what they changed.
	buttons, opened map[string]bool
	// closed lists the layers of it that went.
	closed []*Change
}

func (r *Recording) menuOf(openers []int32, responses []*Change) menu {
	m := menu{buttons: map[string]bool{}, opened: map[string]bool{}}
	for _, id := range openers {
		m.buttons[r.Controls[r.Steps[id].Control].Path] = true
		for _, c := range slices.Concat(r.changesOf(id, PhaseApproach), r.changesOf(id, PhaseWatch)) {
			m.opened[c.Path] = true
		}
	}
	m.closed = filter(responses, func(c *Change) bool {
		return c.Facet == FacetHidden && (c.Is(TraitFloating) || c.Is(TraitDialog)) && (c.Relation == RelationAround || m.opened[c.Path])
	})
	return m
}

// isClosing reports whether a change is part of the menu's leaving.
func (m *menu) isClosing(c *Change) bool {
	switch {
	case c.Facet == FacetFocus:
		return m.buttons[c.Path]
	case c.Facet != FacetHidden && c.Facet != FacetAttribute, c.Path == "html", c.Path == "html/body" && c.After != "":
		return false
	case m.opened[c.Path]:
		return true
	}
	// A menu's frame and backdrop change as it leaves; an item's own state is an effect.
	isFrame := c.Facet == FacetHidden || c.Relation == RelationAround || c.Is(TraitDialog) || m.buttons[c.Path]
	return isFrame && slices.ContainsFunc(m.closed, func(layer *Change) bool { return strings.HasPrefix(c.Path+"/", layer.Path+"/") })
}
