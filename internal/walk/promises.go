package walk

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/safety"
)

// brokenPromise says how a click that did change something still failed to do what its control's markup promises.
func (r *Recording) brokenPromise(step *Step, responses []*Change) Reason {
	control := &r.Controls[step.Control]
	switch {
	case step.NewDocument:
	case r.closedAnother(step, responses):
		return ReasonClosedAnother
	case step.Unreached == UnreachedField:
		return ReasonOtherField
	case step.Unreached == UnreachedFragment && len(responses) == 0 && r.isAnchorLink(control, step.Before):
		return ReasonNoSuchFragment
	case step.Unreached == UnreachedPanel && slices.ContainsFunc(responses, control.saysOpen) && !slices.ContainsFunc(responses, showsSomething):
		return ReasonPanelStaysHidden
	}
	return NoReason
}

// closedAnother reports whether a panel's cross only hid some other panel, which has a cross of its own.
// That one must have another name, since a list of like rows drops its last row whichever is removed.
func (r *Recording) closedAnother(step *Step, responses []*Change) bool {
	cross := &r.Controls[step.Control]
	isOtherPanel := func(c *Change) bool {
		return c.Facet == FacetHidden && c.Relation == "" &&
			slices.ContainsFunc(r.ControlsOf(step.Before), func(other *Control) bool {
				return other.isCross() && other.Kind() != cross.Kind() && isWithin(other.Path, c.Path)
			})
	}
	return cross.isCross() && closingWord.MatchString(safety.PlainWords(cross.about())) && len(responses) > 0 && len(filter(responses, isOtherPanel)) == len(responses)
}

var (
	crossGlyph = regexp.MustCompile(`^[×✕✖xX]$`)
	// A cross that clears a field or removes a filter may well take a panel of results away.
	closingWord = regexp.MustCompile(`\b(close|dismiss)\b`)
)

func (c *Control) isCross() bool {
	return crossGlyph.MatchString(c.Name) || slices.ContainsFunc(c.Names, crossGlyph.MatchString)
}

// MayBreakPromise reports whether it is worth asking the page what a click on something other than a link left unreached.
func (r *Recording) MayBreakPromise(step *Step) bool {
	control := &r.Controls[step.Control]
	isLabel := control.Tag == "input" && strings.HasPrefix(path.Base(control.Path), "label")
	changes := r.changesOf(step.ID, PhaseWatch)
	opened := func(c *Change) bool {
		return c.Facet == FacetShown && c.Is(TraitDirect) && showsSomething(c) && isResponse(c, control)
	}
	return isLabel || (slices.ContainsFunc(changes, control.saysOpen) && !slices.ContainsFunc(changes, opened))
}

// A route, a setting or the top of the page needs no element.
var anchorName, topAnchor = regexp.MustCompile(`^\pL[\pL\d_.:-]*$`), regexp.MustCompile(`(?i)top$|^(home|start)$`)

// isAnchorLink tells a link to a place in its page from one whose fragment a script reads: at least half of the page's fragments name elements.
func (r *Recording) isAnchorLink(link *Control, view int32) bool {
	page, own, _ := strings.Cut(link.Href, "#")
	names := map[string]bool{}
	for _, c := range r.ControlsOf(view) {
		if fragment, here := strings.CutPrefix(c.Href, page+"#"); here && !c.isPlaceholder() {
			names[fragment] = true
		}
	}
	found := filter(r.Views[view].IDs, func(id string) bool { return names[id] })
	return anchorName.MatchString(own) && !topAnchor.MatchString(own) && len(found) > 0 && 2*len(found) >= len(names)
}

var (
	openClass  = regexp.MustCompile(`\b(open|opened|show|shown|expanded|toggled)\b`)
	onClass    = regexp.MustCompile(`\b(active|on|visible)\b`)
	menuButton = regexp.MustCompile(`\b(menu|burger|hamburger|toggler)\b`)
	markName   = regexp.MustCompile(`^(class|tabindex|aria-.*|data-.*)$`)
)

// saysOpen reports whether a change marks what the control opens as open.
func (c *Control) saysOpen(change *Change) bool {
	switch {
	case change.Facet != FacetAttribute || change.Relation == "":
		return false
	case change.Name == "class":
		classes := safety.PlainWords(change.After)
		return openClass.MatchString(classes) || (onClass.MatchString(classes) && menuButton.MatchString(safety.PlainWords(c.about())))
	}
	return change.After == "true" && (change.Name == "aria-expanded" || (change.Name == "aria-selected" && c.Role == "tab"))
}

// showsSomething reports whether a change is more than a mark, or the control's own new icon or words.
func showsSomething(c *Change) bool {
	own := c.Relation == RelationSelf || c.Relation == RelationInside
	if own {
		return c.Facet == FacetShown && (c.Is(TraitControl) || len(safety.Words(c.After)) > 2)
	}
	return c.Facet != FacetAttribute || !markName.MatchString(c.Name)
}
