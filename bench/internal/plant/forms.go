// Package plant puts faults into real pages from outside: a proxy in front of
// the site changes its answers and adds a script. The script and the proxy, never
// the checks, confirm that each fault took.
package plant

import (
	"slices"

	"github.com/pagereel/pagereel/internal/extrachecks/expect"
)

// Form is one way to make one kind of fault. The scripts in page/ do the
// in-page half of each, under the same kind and name.
type Form struct {
	Kind, Name string
	// Allow lists other kinds of finding that it may rightly cause.
	Allow []string
	// Policy is a Content-Security-Policy to serve the page with.
	Policy string
	// Click is set when the fault needs a visitor to click its element.
	Click bool
	// From and To are the widths, both included, of a fault that exists only in a band.
	From, To int
}

func formsOf(kind string, names ...string) []Form {
	forms := make([]Form, len(names))
	for i, name := range names {
		forms[i] = Form{Kind: kind, Name: name}
	}
	return forms
}

func allowing(forms []Form, kinds ...string) []Form {
	for i := range forms {
		forms[i].Allow = kinds
	}
	return forms
}

const (
	stylesheetFailed = "stylesheet-failed"
	viewportMissing  = "viewport-meta-missing"
	requestStalled   = "request-stalled"
)

// Scene is a set of kinds that can share a page view without hiding each other.
// They are planted in this order.
type Scene struct {
	Name  string
	Kinds [][]Form
	// Profiles are taken in turn.
	Profiles []string
	// Waits marks a scene whose page views mostly wait, so many can run at once.
	Waits bool
	// Walk marks the scene that the walker, not a scan, must judge.
	Walk bool
}

// Scenes returns every scene. Each kind of finding is in exactly one.
func Scenes() []Scene {
	both := []string{"desktop-light", "phone-light"}
	return []Scene{
		{Name: "text", Profiles: []string{"desktop-light", "phone-light", "desktop-dark"}, Kinds: [][]Form{
			formsOf("text-invisible", "same-colour", "ratio-1.3", "on-hover", "background-matches", "on-focus"),
			allowing(formsOf("css-var-undefined", "color", "background"), "text-invisible"),
			formsOf("text-warped", "mirrored", "skewed", "letter-spacing", "tiny", "overlapping-lines", "clipped", "lone-surrogate"),
			formsOf("text-template-leak", "object", "currency-nan", "mustache", "invalid-date"),
			formsOf("text-placeholder", "lorem-ipsum", "dolor-sit-amet"),
			formsOf("text-encoding", "mojibake", "replacement-character", "escaped-twice"),
			formsOf("font-failed", "not-found", "corrupt"),
			formsOf("icon-font-failed", "ligature", "private-use"),
		}},
		{Name: "assets", Profiles: both, Kinds: [][]Form{
			formsOf("image-broken", "not-found", "corrupt", "html-answer"),
			formsOf("image-distorted", "stretched", "squashed", "slightly"),
			formsOf("image-css-broken", "rule-not-found", "inline-server-error"),
			formsOf("media-failed", "video-not-found", "audio-corrupt", "every-source"),
			allowing(formsOf("focus-obscured", "anchor", "focus"), "control-unreachable"),
			allowing(formsOf("control-unreachable", "bar", "bubble"), "focus-obscured"),
		}},
		{Name: "locks", Profiles: both, Kinds: [][]Form{
			formsOf("scroll-lock-stuck", "inline", "class", "fixed-body", "changing-page"),
			formsOf("pointer-events-leak", "inline-body", "inline-html", "class"),
		}},
		{Name: "layer", Profiles: both, Kinds: [][]Form{
			allowing(formsOf("click-blocked", "faded-backdrop", "transparent-layer", "changing-page"), "control-unreachable"),
		}},
		{Name: "blank", Profiles: []string{"phone-light"}, Kinds: [][]Form{
			allowing(formsOf(stylesheetFailed, "not-found", "html-answer", "server-error"), "page-overflow-x", "text-invisible", "image-distorted"),
			formsOf(viewportMissing, "removed", "fixed-width"),
			formsOf("page-blank", "emptied", "transparent", "hidden"),
		}},
		{Name: "crash", Profiles: both, Kinds: [][]Form{
			allowing(formsOf("app-crashed", "boundary", "loader", "overlay"), "layout-shift", "click-blocked", "control-unreachable", "focus-obscured"),
		}},
		{Name: "intrusions", Profiles: both, Kinds: [][]Form{
			formsOf("layout-shift", "late-banner", "unsized-image", "late-padding"),
			formsOf("ad-heavy", "density", "sticky", "first-screen"),
			{
				{Kind: "csp-blocked", Name: "img-src", Policy: "img-src 'self'", Allow: []string{"image-broken", "image-css-broken"}},
				{Kind: "csp-blocked", Name: "font-src", Policy: "font-src 'none'", Allow: []string{"font-failed", "icon-font-failed"}},
				{Kind: "csp-blocked", Name: "style-src-attr", Policy: "style-src-attr 'none'", Allow: []string{"text-invisible"}},
				{Kind: "csp-blocked", Name: "media-src", Policy: "media-src 'none'", Allow: []string{"media-failed"}},
			},
			allowing(formsOf("dialog-covered", "under-header", "under-backdrop", "too-tall"), "control-unreachable", "focus-obscured"),
		}},
		{Name: "stall", Profiles: both, Waits: true, Kinds: [][]Form{
			formsOf("page-overflow-x", "wide-block", "unbroken-word", "off-canvas-panel"),
			{{Kind: requestStalled, Name: "fetch", Click: true}, {Kind: requestStalled, Name: "xhr", Click: true}},
		}},
		{Name: "content", Profiles: both, Kinds: [][]Form{
			formsOf("field-value-leak", "nan", "undefined", "object"),
			formsOf("icon-invisible", "fill", "stroke"),
			formsOf("icon-name-shown", "by-class", "by-family"),
			formsOf("image-lazy-stuck", "no-source", "stand-in"),
			{{Kind: "tap-target-swapped", Name: "replaced", Click: true}, {Kind: "tap-target-swapped", Name: "overlaid", Click: true}},
			formsOf("text-raw-markdown", "bold", "link"),
			formsOf("utility-class-missing", "colour", "layout"),
			allowing(formsOf("css-var-invalid", "wrapped-twice", "bare-channels"), "text-invisible"),
			formsOf("content-hidden", "reveal-class", "inline"),
			allowing(formsOf("control-covered", "clear-box", "faded-toast"), "control-unreachable", "focus-obscured"),
		}},
		{Name: "controls", Profiles: both, Kinds: [][]Form{
			allowing(formsOf("popover-clipped", "menu-below", "tooltip-beside"), "text-warped"),
			formsOf("a11y-target-size", "icon-row", "link-stack"),
			formsOf("a11y-contrast", "ratio-2.5", "ratio-4"),
			formsOf("a11y-focus-indicator", "outline-none", "outline-clear"),
			allowing(formsOf("panel-too-tall", "grows", "clips"), "control-unreachable", "focus-obscured"),
			allowing(formsOf("bar-hides-control", "tab-bar", "promotion"), "control-unreachable", "focus-obscured"),
		}},
		{Name: "boxes", Profiles: both, Kinds: [][]Form{
			formsOf("content-spill", "fixed-height", "long-word"),
			formsOf("content-clipped", "fixed-height", "second-line"),
			formsOf("content-unreachable", "centred-scroller", "fixed-toast"),
			formsOf("field-invisible", "no-border", "clear-border"),
			// The others move the page's text, so what is laid over it comes last.
			formsOf("content-overlap", "under-a-box", "under-a-button"),
		}},
		{Name: "looks", Profiles: both, Kinds: [][]Form{
			formsOf("content-collapsed", "letter-a-line", "squeezed-avatar"),
			formsOf("icon-oversized", "no-size", "full-width"),
			formsOf("odd-one-out", "in-a-row", "in-a-stack"),
			formsOf("styles-lost", "rehashed-card", "renamed-button"),
			formsOf("theme-mismatch", "dark-text", "field-text"),
		}},
		{Name: "walk", Profiles: []string{"desktop-light"}, Walk: true, Kinds: [][]Form{
			formsOf("no-effect", "unwired"),
			formsOf("error", "throws"),
			formsOf("error", "request-fails"),
		}},
	}
}

// Regressions returns the changes to a page's own controls that only its earlier views can show to be faults.
func Regressions() []Form { return formsOf(expect.Kind, "covered", "hidden", "deaf", "faded") }

// Bands returns faults that exist only at some widths. Each lies between two of the four edges, which must ascend.
func Bands(edges [4]int) []Form {
	return []Form{
		{Kind: "page-overflow-x", Name: "in-band", From: edges[0], To: edges[1] - 1},
		{Kind: "text-warped", Name: "in-band", From: edges[1], To: edges[2] - 1},
		{Kind: "content-cut-off", Name: "in-band", From: edges[2], To: edges[3] - 1},
	}
}

// Has reports whether the scene plants a kind.
func (s Scene) Has(kind string) bool {
	return slices.ContainsFunc(s.Kinds, func(forms []Form) bool { return forms[0].Kind == kind })
}

// Suits reports whether every fault of the scene can be made in a page with this markup.
func (s Scene) Suits(markup []byte) bool {
	return !s.Has(viewportMissing) || len(survey(markup).viewports) > 0
}

// Take returns the profile and the forms of the scene's nth page view. The forms
// move on by one more after each round of profiles, so each meets every profile.
func (s Scene) Take(n int) (profile string, forms []Form) {
	for _, choices := range s.Kinds {
		turn := n
		if len(choices)%len(s.Profiles) == 0 {
			turn += n / len(choices)
		}
		forms = append(forms, choices[turn%len(choices)])
	}
	return s.Profiles[n%len(s.Profiles)], forms
}
