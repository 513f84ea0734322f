package walk

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/web/markup"
)

// The probe records how an element is marked, and this file says what the marks mean. The derived traits are
// stored too, for SQL, and are derived again on every read. A row without the marks keeps the traits that it has.

func (r *Recording) deriveTraits() {
	for i := range r.Controls {
		r.Controls[i].deriveTraits()
	}
	for i := range r.Changes {
		r.Changes[i].deriveTraits()
	}
}

func (c *Control) deriveTraits() {
	if c.Cursor == "" {
		return
	}
	c.Traits = withTrait(c.Traits, TraitGreyed, c.isGreyed())
	c.Traits = withTrait(c.Traits, TraitActive, c.isActive())
	c.Traits = withTrait(c.Traits, TraitPointer, c.Cursor == "pointer")
}

// withTrait returns a copy of some traits, with one of them set or cleared.
func withTrait(traits []string, trait string, holds bool) []string {
	traits = filter(traits, func(other string) bool { return other != trait })
	if holds {
		return append(traits, trait)
	}
	return traits
}

// marks are one element's classes, and its attributes of state as NAME=VALUE.
type marks struct{ classes, attributes []string }

func (c *Control) ownMarks() marks { return marks{c.Classes, c.Attributes} }

func (c *Control) parentMarks() marks { return marks{c.ParentClasses, c.ParentAttributes} }

func (m marks) hasAny(attributes ...string) bool {
	return slices.ContainsFunc(m.attributes, func(attribute string) bool { return slices.Contains(attributes, attribute) })
}

// isOn reports whether an attribute is there, with any value but false.
func (m marks) isOn(name string) bool {
	return slices.ContainsFunc(m.attributes, func(attribute string) bool {
		return strings.HasPrefix(attribute, name+"=") && attribute != name+"=false"
	})
}

var (
	disabledClass = regexp.MustCompile(`(?i)(^|[_-])disabled$`)
	activeClass   = regexp.MustCompile(`(?i)(^|[_-])(active|selected|current|pressed|checked)$`)
	plainClass    = regexp.MustCompile(`(?i)^(is[_-])?[a-z]+$`)
	radioRole     = regexp.MustCompile(`^role=.*radio$`)
)

// isGreyed reports whether a control is marked as disabled in some way that the browser does not enforce.
func (c *Control) isGreyed() bool {
	greyed := func(m marks) bool {
		return slices.ContainsFunc(m.classes, disabledClass.MatchString) || m.isOn("disabled") || m.isOn("data-disabled")
	}
	return c.Cursor == "not-allowed" || greyed(c.ownMarks()) || (c.OnlyChild && greyed(c.parentMarks()))
}

// isActive reports whether a control is marked as the present choice.
func (c *Control) isActive() bool {
	current := func(m marks) bool { return m.isOn("aria-current") || slices.ContainsFunc(m.classes, c.marksChoice) }
	inListItem := lastPosition.ReplaceAllString(path.Base(path.Dir(c.Path)), "") == "li"
	own := c.ownMarks()
	switch {
	case current(own), inListItem && current(c.parentMarks()):
		return true
	case own.hasAny("aria-checked=true") && slices.ContainsFunc(own.attributes, radioRole.MatchString):
		return true
	}
	return own.hasAny("aria-selected=true", "aria-pressed=true", "aria-expanded=true",
		"data-active=true", "data-state=active", "data-state=on", "data-state=checked")
}

// marksChoice tells "active" from a library's class, such as "lib-active", that sits on neighbouring buttons and only styles a press.
func (c *Control) marksChoice(class string) bool {
	stylesPress := slices.Contains(c.CommonClasses, class) && !plainClass.MatchString(class)
	return activeClass.MatchString(class) && !stylesPress
}

func (c *Change) deriveTraits() {
	if len(c.OuterRoles)+len(c.InnerRoles) == 0 && !c.DrawnByCSS {
		return
	}
	inTooltip := slices.Contains(c.OuterRoles, "tooltip")
	// A popper wraps its tooltip in an element of its own.
	wrapsTooltip := slices.Contains(c.InnerRoles, "tooltip") && !c.HasText && !slices.ContainsFunc(c.InnerRoles, markup.Walked.HasRole)
	c.Traits = withTrait(c.Traits, TraitTooltip, inTooltip || wrapsTooltip || c.DrawnByCSS)
	if wrapsTooltip && !inTooltip && c.Facet == FacetShown {
		c.After = c.TooltipText
	}
}
