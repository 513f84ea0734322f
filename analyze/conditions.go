package analyze

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/replay"
)

// Condition is a set of page states in which a measurement would mislead.
// Every check also abstains in print, in a hidden tab that was not borrowed, with no layout, and on Storybook's error screen.
type Condition uint

// The conditions.
const (
	// Recoloured is forced colours, or an extension that rewrites colours.
	Recoloured Condition = 1 << iota
	// Translated is the browser's page translation.
	Translated
	// Zoomed is pinch zoom.
	Zoomed
	// StylesBlocked is a stylesheet, other than a font service's, that the recorder kept from loading.
	StylesBlocked
	// Borrowed is a page that someone else drove, so that the recorder neither saw it load nor gave it input.
	Borrowed
	// Component is a story, which shows one part and no whole page.
	Component
)

// String lists the conditions in words.
func (c Condition) String() string {
	var words []string
	for i, phrase := range []string{"forced or rewritten colours", "page translation", "pinch zoom", "a stylesheet blocked by isolation", "a borrowed page", "a story"} {
		if c&(1<<i) != 0 {
			words = append(words, phrase)
		}
	}
	return strings.Join(words, "; ")
}

// pinchScale leaves room for rounding in visualViewport.scale.
const pinchScale = 1.01

func (p *Pass) conditionReason(s *replay.Snapshot, when Condition) string {
	switch {
	case s.Visibility == "prerender":
		return "prerendering"
	case s.Visibility != "visible" && !p.Capture.Manifest.Options.Borrowed:
		return "hidden-tab"
	case s.MatchesMedia("print"):
		return "print"
	case s.InnerWidth == 0:
		return "no-layout"
	case p.IgnoredURL(s.URL):
		return "ignored-page"
	case p.Capture.Manifest.Options.Story && slices.Contains(p.check.Needs, replay.Nodes) && showsStorybookError(s):
		return "story-failed"
	}
	return p.namedConditionReason(s, when)
}

// namedConditionReason is for the conditions that a check names itself.
func (p *Pass) namedConditionReason(s *replay.Snapshot, when Condition) string {
	switch {
	case when&Borrowed != 0 && p.Capture.Manifest.Options.Borrowed:
		return "borrowed-page"
	case when&Component != 0 && p.Capture.Manifest.Options.Story:
		return "component"
	case when&Zoomed != 0 && s.Scale > pinchScale:
		return "pinch-zoom"
	case when&Recoloured != 0 && s.MatchesMedia("(forced-colors: active)"):
		return "forced-colours"
	case when&Recoloured != 0 && recoloured(s.HTML()):
		return "colour-extension"
	case when&Translated != 0 && translated(s.HTML()):
		return "translated"
	case when&StylesBlocked != 0 && p.network().stylesBlocked:
		return "tool-blocked"
	}
	return ""
}

func showsStorybookError(s *replay.Snapshot) bool {
	return hasClass(s.Body(), "sb-show-errordisplay")
}

func recoloured(html replay.Node) bool {
	return html.HasAttr("data-darkreader-mode") || html.HasAttr("data-darkreader-scheme") || meta(html, "darkreader").Exists()
}

func translated(html replay.Node) bool {
	return slices.ContainsFunc(strings.Fields(html.Attr("class")), func(class string) bool {
		return class == "translated-ltr" || class == "translated-rtl"
	})
}

func meta(html replay.Node, name string) replay.Node {
	for n := range html.Child("head").Children() {
		if n.Tag() == "meta" && strings.EqualFold(n.Attr("name"), name) {
			return n
		}
	}
	return replay.Node{}
}
