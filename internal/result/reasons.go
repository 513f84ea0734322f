package result

import (
	"cmp"
	"strings"

	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/recording/targets"
)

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
	"read-too-late":            "the page was read too long after the click",
	"font-source-missing":      "a stylesheet or a font was blocked or never answered, and may hold its icon",
	"local-font":               "its font comes from the visitor's machine",
	"still-loading":            "its font was still loading",
	"status-unknown":           "the server's answer for its picture is not known",
	"bare-value":               "it shows a word such as null by itself, which may be meant",
	"documented-syntax":        "the page seems to explain this template syntax",
	"may-scroll-clear":         "scrolling may move it clear of the layer over it",
	"cover-unknown":            "a frame lay over it, whose content is not known",
	"only-shapes":              "the page shows only a shape, such as a spinner",
	"no-element-to-name":       "the layout shifted, but no element moved far enough to blame",
	"too-many-overlaps":        "too many texts overlap for all to be compared",
	"not-read-at-rest":         "it was never read without the focus",
	"nothing-learned":          "the expectations hold nothing for this page and profile",
	"not-measured":             "what is expected of it could not be measured",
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

var leftOutSentences = map[string]string{
	targets.ActingLink:  "its link deletes, signs out or acts in another way",
	targets.Forbidden:   "robots.txt forbids it",
	targets.NotAPage:    "it answered with something other than a page",
	targets.OtherOrigin: "it redirects to another origin",
	targets.SecretLink:  "its link holds a secret, which is not stored",
	targets.Filtered:    "--include or --exclude leaves it out",
	targets.RouteFull:   "its route has as many pages as --per-route allows",
	targets.TooMany:     "the run has as many pages as --max-pages allows",
	targets.TooDeep:     "it is more links away than --crawl-depth allows",
}

// LeftOutNotices says, a line for each reason, how many pages a crawl found and did not record.
func (r *Run) LeftOutNotices() (lines []string) {
	for _, code := range words.CommonestFirst(r.LeftOut) {
		lines = append(lines, words.Count(r.LeftOut[code], "page")+" found and not recorded: "+cmp.Or(leftOutSentences[code], code))
	}
	return lines
}
