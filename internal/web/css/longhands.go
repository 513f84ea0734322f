package css

import (
	"slices"
	"strings"
)

var sides = []string{"top", "right", "bottom", "left"}

func around(pattern string) (names []string) {
	for _, side := range sides {
		names = append(names, strings.ReplaceAll(pattern, "*", side))
	}
	return names
}

// boxShorthands give their values to their longhands in order, repeating as a margin does.
var boxShorthands = map[string][]string{
	"margin": around("margin-*"), "padding": around("padding-*"), "inset": sides,
	"border-width": around("border-*-width"), "border-style": around("border-*-style"), "border-color": around("border-*-color"),
	"border-radius": {"border-top-left-radius", "border-top-right-radius", "border-bottom-right-radius", "border-bottom-left-radius"},
	"margin-inline": {"margin-left", "margin-right"}, "margin-block": {"margin-top", "margin-bottom"},
	"padding-inline": {"padding-left", "padding-right"}, "padding-block": {"padding-top", "padding-bottom"},
	"inset-inline": {"left", "right"}, "inset-block": {"top", "bottom"},
	"gap": {"row-gap", "column-gap"}, "overflow": {"overflow-x", "overflow-y"},
	"place-items": {"align-items", "justify-items"}, "place-content": {"align-content", "justify-content"}, "place-self": {"align-self", "justify-self"},
}

// otherShorthands give their whole value to each longhand.
var otherShorthands = map[string][]string{
	"border":          slices.Concat(around("border-*-width"), around("border-*-style"), around("border-*-color")),
	"background":      {"background-color", "background-image", "background-size", "background-position", "background-repeat", "background-clip"},
	"font":            {"font-size", "font-family", "font-weight", "font-style", "line-height"},
	"flex":            {"flex-grow", "flex-shrink", "flex-basis"},
	"flex-flow":       {"flex-direction", "flex-wrap"},
	"grid":            {"grid-template-columns", "grid-template-rows", "grid-template-areas", "grid-auto-flow"},
	"grid-template":   {"grid-template-columns", "grid-template-rows", "grid-template-areas"},
	"grid-area":       {"grid-column-start", "grid-column-end", "grid-row-start", "grid-row-end"},
	"grid-column":     {"grid-column-start", "grid-column-end"},
	"grid-row":        {"grid-row-start", "grid-row-end"},
	"columns":         {"column-count", "column-width"},
	"list-style":      {"list-style-type", "list-style-position", "list-style-image"},
	"outline":         {"outline-style", "outline-width", "outline-color"},
	"text-decoration": {"text-decoration-line", "text-decoration-style", "text-decoration-color"},
	"white-space":     {"white-space-collapse", "text-wrap-mode"},
	"text-wrap":       {"text-wrap-mode", "text-wrap-style"},
	"mask":            {"mask-image"},
	"animation":       {"animation-name"},
	"border-image":    {"border-image-source"},

	"background-position-x": {"background-position"}, "background-position-y": {"background-position"},
}

// physical takes the page to be written from left to right.
var physical = strings.NewReplacer(
	"inset-inline-start", "left", "inset-inline-end", "right", "inset-block-start", "top", "inset-block-end", "bottom",
	"inline-start", "left", "inline-end", "right", "block-start", "top", "block-end", "bottom", "inline-size", "width", "block-size", "height",
)

// PhysicalSide writes a keyword for the start or the end of a line as left or right. Other values stay.
func PhysicalSide(keyword, direction string) string {
	side := strings.TrimPrefix(keyword, "inline-")
	switch {
	case side != "start" && side != "end":
		return keyword
	case (side == "start") == (direction == "rtl"):
		return "right"
	}
	return "left"
}

// Longhands returns the physical longhands that a declaration sets. A value that
// only the browser can take apart, such as a font's, is given whole to each.
func Longhands(property, value string) (longhands []Declaration) {
	if !strings.HasPrefix(property, "--") {
		property = physical.Replace(property)
	}
	if names, known := boxShorthands[property]; known {
		parts := Split(value, " ")
		if len(parts) == 0 || len(parts) > len(names) {
			parts = []string{value}
		}
		for i, name := range names {
			for i >= len(parts) {
				i = max(0, i-2)
			}
			longhands = append(longhands, Declaration{Property: name, Value: parts[i]})
		}
		return longhands
	}
	names := otherShorthands[property]
	if side, isBorder := strings.CutPrefix(property, "border-"); isBorder && slices.Contains(sides, side) {
		names = []string{property + "-width", property + "-style", property + "-color"}
	}
	if names == nil {
		names = []string{property}
	}
	for _, name := range names {
		longhands = append(longhands, Declaration{Property: name, Value: value})
	}
	return longhands
}

// IsInherited reports whether an element takes a longhand's value from its parent unless it has its own.
func IsInherited(property string) bool {
	switch property {
	case "color", "color-scheme", "accent-color", "fill", "stroke", "stroke-width", "visibility", "pointer-events", "direction", "writing-mode",
		"line-height", "letter-spacing", "word-spacing", "word-break", "overflow-wrap", "hyphens", "tab-size", "border-collapse", "border-spacing",
		"text-align", "text-indent", "text-transform", "text-shadow", "-webkit-text-fill-color", "-webkit-text-stroke-width":
		return true
	}
	return slices.ContainsFunc([]string{"--", "font", "white-space", "text-wrap", "list-style"}, func(family string) bool { return strings.HasPrefix(property, family) })
}
