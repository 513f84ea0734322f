package result

import "strings"

var reasonSentences = map[string]string{
	"tool-blocked":             "pagereel or the page's driver kept something from loading",
	"blocked-by-recorder":      "pagereel kept something from loading that the page needs",
	"third-party":              "another site's file failed, perhaps only from this machine",
	"covered":                  "something lay over it",
	"not-sampled":              "no hit test fell on it",
	"not-pictured":             "only pixels could confirm it, and no recorded screen shows the place",
	"background-image":         "it lies on a picture or a gradient, and no screenshot settled it",
	"media-layer":              "it lies on a picture, a video or a canvas, and no screenshot settled it",
	"pseudo-element":           "a pseudo-element paints behind it, and no screenshot settled it",
	"unhit-layer":              "a layer that takes no pointer may paint behind it",
	"border":                   "it lies on a border",
	"opacity":                  "it, or what is behind it, is partly transparent",
	"filter":                   "a filter changes its colours",
	"blend-mode":               "a blend mode changes its colours",
	"mixed-background":         "it lies on more than one colour",
	"busy-background":          "the screenshot behind it is mixed",
	"missing-background":       "the screenshot may lack what belongs behind it",
	"moving-background":        "what is behind it moves",
	"canvas-colour":            "the verdict differs between browsers' dark page colours",
	"unparsed-colour":          "its colour could not be read",
	"unknown-icon-colour":      "the icon's colour is not known",
	"dimmed-page":              "a backdrop dims that part of the page",
	"stale-style":              "a hover or focus restyled what is around it, and it was not read again",
	"page-changed":             "the page changed while it was sampled",
	"animating":                "an animation was running on it or on an ancestor",
	"not-observed-long-enough": "it looks wrong, but was not seen for long enough",
	"network-busy":             "it looks wrong, but the page was still waiting for an answer",
	"not-clicked":              "it looks like an invisible layer, but was not clicked",
	"no-scroll-attempt":        "the page looks locked, but the wheel was not tried",
	"end-not-reached":          "the end of the page was not read",
	"no-codec":                 "this browser lacks the codec",
	"unreadable-stylesheet":    "a stylesheet could not be read",
	"borrowed-page":            "the check needs a page that pagereel drove itself",
	"component":                "the check needs a whole page, and this is a story",
	"story-failed":             "the story threw, and Storybook's error screen showed",
	"ignored-page":             "--ignore names the page",
	"hidden-tab":               "the tab was in the background",
	"prerendering":             "the page was being prerendered",
	"print":                    "the page was laid out for print",
	"no-layout":                "the page had no width",
	"pinch-zoom":               "the page was zoomed",
	"forced-colours":           "colours were forced",
	"colour-extension":         "an extension rewrote the colours",
	"translated":               "the browser had translated the page",
}

// ReasonSentence spells out the code of an abstention. One that it does not know, as from a check of the user's, becomes its words.
func ReasonSentence(code string) string {
	if sentence := reasonSentences[code]; sentence != "" {
		return sentence
	}
	if kind, cut := strings.CutSuffix(code, "-truncated"); cut {
		return "the capture holds only part of its " + kind
	}
	return strings.ReplaceAll(code, "-", " ")
}
