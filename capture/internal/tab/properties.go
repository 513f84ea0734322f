package tab

import (
	"fmt"
	"slices"
	"strings"
)

// Widths, heights and origins are left out: boxes hold them, and they would make every style distinct.
var standardProperties = strings.Fields(`
	display visibility opacity content-visibility position top right bottom left z-index float box-sizing
	overflow-x overflow-y contain isolation will-change clip clip-path mask-image
	transform scale rotate translate backface-visibility zoom filter backdrop-filter mix-blend-mode
	color color-scheme -webkit-text-fill-color -webkit-text-stroke-width text-shadow fill stroke
	background-color background-image background-clip background-size background-repeat box-shadow
	border-top-width border-right-width border-bottom-width border-left-width
	border-top-color border-right-color border-bottom-color border-left-color border-top-left-radius border-image-source
	outline-style outline-width outline-color
	margin-top margin-right margin-bottom margin-left padding-top padding-right padding-bottom padding-left
	min-width max-width min-height max-height aspect-ratio flex-wrap flex-shrink
	font-family font-size font-weight font-style line-height letter-spacing word-spacing
	text-align text-indent text-overflow text-transform text-decoration-line -webkit-line-clamp
	white-space-collapse text-wrap-mode overflow-wrap word-break direction writing-mode content
	object-fit image-rendering appearance cursor pointer-events user-select touch-action
	scroll-margin-top scroll-padding-top scroll-padding-bottom
	transition-property transition-duration transition-delay animation-name
	border-top-style border-right-style border-bottom-style border-left-style
	border-top-right-radius border-bottom-right-radius border-bottom-left-radius outline-offset
	background-position object-position text-decoration-color text-decoration-style list-style-type accent-color stroke-width`)

var mediaQueries = []string{
	"(prefers-color-scheme: dark)", "(forced-colors: active)", "print", "(pointer: coarse)", "(hover: hover)", "(prefers-reduced-motion: reduce)",
}

// chooseProperties settles, once, which computed properties are recorded.
func (t *Tab) chooseProperties() error {
	if t.properties != nil {
		return nil
	}
	extra := t.options.Styles
	var unknown []string
	var err error
	if slices.Contains(extra, "all") {
		extra, err = t.Reel.ListProperties()
	} else if len(extra) > 0 {
		unknown, err = t.Reel.UnknownProperties(extra)
	}
	if err != nil {
		return err
	}
	if len(unknown) > 0 {
		return fmt.Errorf("--styles: the browser has no computed property %q", unknown[0])
	}
	t.properties = slices.Clone(standardProperties)
	for _, name := range extra {
		if !slices.Contains(t.properties, name) {
			t.properties = append(t.properties, name)
		}
	}
	return nil
}
