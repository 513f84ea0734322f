// Package markup says what counts as a control and as a generated name. The checks
// read its tables here, and the page scripts are handed the same tables.
package markup

import (
	"slices"
	"strconv"
	"strings"
)

// Element is an element of a page.
type Element interface {
	Tag() string
	Attr(name string) string
	HasAttr(name string) bool
}

// Kind is one way in which markup makes an element a control.
type Kind struct {
	// Role is the ARIA role that it gives the element, if it gives one.
	Role string
	// The element has this tag and this attribute, where they are set.
	tag, attribute string
	// The attribute has the value only, and not the value except, where they are set.
	only, except string
}

var (
	editable = Kind{Role: "textbox", attribute: "contenteditable", except: "false"}
	textarea = Kind{Role: "textbox", tag: "textarea"}
	// An input's role depends on its type: see InputRoles.
	input   = Kind{tag: "input"}
	choice  = Kind{Role: "combobox", tag: "select"}
	button  = Kind{Role: "button", tag: "button"}
	summary = Kind{Role: "button", tag: "summary"}
	link    = Kind{Role: "link", tag: "a", attribute: "href"}
	mapArea = Kind{Role: "link", tag: "area", attribute: "href"}
	audio   = Kind{tag: "audio", attribute: "controls"}
	video   = Kind{tag: "video", attribute: "controls"}
	label   = Kind{tag: "label"}
	tabStop = Kind{attribute: "tabindex"}
)

// Set is some kinds of control. The first one that an element is of, and that has a role, gives it its role.
type Set []Kind

var widgets = roles("button", "link", "checkbox", "radio", "switch", "tab", "menuitem", "menuitemcheckbox", "menuitemradio",
	"option", "combobox", "textbox", "searchbox", "slider", "spinbutton", "treeitem")

// Controls is the definition of a control. Every other set is derived from it.
var Controls = slices.Concat(Set{editable, textarea}, widgets, Set{input, choice, button, summary, link, mapArea, audio, video, label, tabStop})

var (
	// Native controls take the focus with no help from the page.
	Native = Controls.without(widgets...).without(label, tabStop)

	// Operated controls are used for themselves, whereas a label stands for its field.
	Operated = Controls.without(label)

	// Captioned controls show a text that names an action or a place.
	Captioned = Set{button, {tag: link.tag}}

	// Sampled is where a scan asks the browser what lies on top. It is part of
	// the sampling plan, so a change to it needs a new version of that plan.
	Sampled = append(Controls.without(mapArea, audio, video, editable).without(roles("searchbox", "spinbutton", "treeitem")...),
		Kind{attribute: editable.attribute}, Kind{attribute: "onclick"})

	// Walked is what a walk tries for its markup alone. Other elements need a listener, and a label stands in only for a hidden field.
	Walked = Controls.without(mapArea, audio, video, label, tabStop).without(roles("searchbox", "spinbutton")...)
)

// InputRoles holds the role of each type of input that is no textbox.
var InputRoles = map[string]string{
	"button": "button", "submit": "button", "reset": "button", "image": "button", "file": "button",
	"checkbox": "checkbox", "radio": "radio", "range": "slider", "color": "slider",
}

func roles(names ...string) (set Set) {
	for _, name := range names {
		set = append(set, Kind{Role: name, attribute: "role", only: name})
	}
	return set
}

func (s Set) without(kinds ...Kind) Set {
	return slices.DeleteFunc(slices.Clone(s), func(k Kind) bool { return slices.Contains(kinds, k) })
}

// HasRole reports whether a role makes an element one of the set.
func (s Set) HasRole(role string) bool {
	return slices.ContainsFunc(s, func(k Kind) bool { return k.attribute == "role" && k.only == role })
}

// Is reports whether an element is one of a set, disabled or not.
func Is[E Element](el E, set Set) bool {
	tag, role := el.Tag(), el.Attr("role")
	for i := range set {
		switch kind := &set[i]; {
		case kind.attribute == "role" && kind.only != role:
		case (kind.tag == "" || kind.tag == tag) && hasAttributeOf(el, kind):
			return true
		}
	}
	return false
}

func hasAttributeOf[E Element](el E, kind *Kind) bool {
	switch {
	case kind.tag == input.tag:
		return !strings.EqualFold(el.Attr("type"), "hidden")
	case kind.attribute == "":
		return true
	case kind.only != "":
		return el.Attr(kind.attribute) == kind.only
	case !el.HasAttr(kind.attribute):
		return false
	case kind.attribute == tabStop.attribute:
		index, err := strconv.Atoi(el.Attr(kind.attribute))
		return err == nil && index >= 0
	}
	return kind.except == "" || !strings.EqualFold(el.Attr(kind.attribute), kind.except)
}

// Selector is the kind in CSS.
func (k Kind) Selector() string {
	switch {
	case k == input:
		return `input:not([type="hidden" i])`
	case k == tabStop:
		return `[tabindex]:not([tabindex^="-"])`
	case k.attribute == "":
		return k.tag
	case k.only != "":
		return k.tag + "[" + k.attribute + `="` + k.only + `"]`
	case k.except != "":
		return k.tag + "[" + k.attribute + "]:not([" + k.attribute + `="` + k.except + `" i])`
	}
	return k.tag + "[" + k.attribute + "]"
}

// Selector is the set in CSS.
func (s Set) Selector() string {
	selectors := make([]string, len(s))
	for i, kind := range s {
		selectors[i] = kind.Selector()
	}
	return strings.Join(selectors, ", ")
}
