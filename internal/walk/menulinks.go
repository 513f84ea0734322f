package walk

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/safety"
)

// declining matches the links of a prompt, whose address is only for browsers without scripts.
var declining = regexp.MustCompile(`^(ok|okay|done|dismiss|got it|no|not now|never|skip|later|maybe|stay|keep|continue|go back|return|i|x)\b`)

// linkOnlyClosedMenu reports whether a link to another page had its click cancelled, and did nothing but put its menu away.
// The link's address is its promise, so the menu needs no role and need not float.
func (r *Recording) linkOnlyClosedMenu(step *Step, responses []*Change) bool {
	link, openers := &r.Controls[step.Control], r.Openers(step)
	if !step.Cancelled || step.WroteHistory || step.NewDocument || link.Tag != "a" || link.Dialog != "" {
		return false
	}
	if !link.leadsAwayFrom(r.Views[step.Before].URL) || !r.namesAction(link, openers) || declining.MatchString(safety.PlainWords(link.Name)) {
		return false
	}
	m := r.menuOf(openers, responses)
	m.closed = append(m.closed, filter(responses, func(c *Change) bool { return c.Facet == FacetHidden && m.opened[c.Path] })...)
	heldLink := slices.ContainsFunc(m.closed, func(layer *Change) bool {
		return layer.Relation == RelationAround && m.opened[layer.Path] && r.listsControls(step, layer)
	})
	didMore := func(c *Change) bool { return !m.isClosing(c) && !r.restoresButton(c, openers) }
	recoloured := func(c *Change) bool { return c.Facet == FacetLook && isResidue(c) }
	return heldLink && !slices.ContainsFunc(responses, didMore) && !slices.ContainsFunc(r.changesOf(step.ID, PhaseWatch), recoloured)
}

// leadsAwayFrom reports whether a link names a page other than this one and those above it, which a router may redirect here.
func (c *Control) leadsAwayFrom(address string) bool {
	folder := func(address string) string {
		return strings.TrimSuffix(strings.ReplaceAll(Page(Route(address)), "#", "/#"), "/") + "/"
	}
	return Origin(c.Href) == Origin(address) && !c.isPlaceholder() && !strings.HasPrefix(folder(address), folder(c.Href))
}

// listsControls tells a menu from a notice: at least half of its text is the names of its controls.
func (r *Recording) listsControls(step *Step, layer *Change) bool {
	var names strings.Builder
	for _, c := range r.ControlsOf(step.Before) {
		if isWithin(c.Path, layer.Path) {
			names.WriteString(c.Name)
		}
	}
	return 2*names.Len() >= len(strings.ReplaceAll(layer.Before, " ", ""))
}

// restoresButton reports whether a change gives a menu's button the words or the icon that it had before it was used.
func (r *Recording) restoresButton(c *Change, openers []int32) bool {
	return slices.ContainsFunc(openers, func(id int32) bool {
		return isWithin(c.Path, r.Controls[r.Steps[id].Control].Path) && slices.ContainsFunc(r.changesOf(id, PhaseWatch), func(opening *Change) bool {
			reverses := (c.Facet == FacetText && opening.Facet == FacetText) || (c.Facet == FacetShown && opening.Facet == FacetHidden)
			return reverses && opening.Path == c.Path && opening.Before == c.After
		})
	})
}

// isWithin reports whether a path is that of an element or of something inside it.
func isWithin(path, outer string) bool { return strings.HasPrefix(path+"/", outer+"/") }
