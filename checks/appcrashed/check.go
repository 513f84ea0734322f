// Package appcrashed finds pages on which an error, a loader or an empty frame stands in for the app.
package appcrashed

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/screen"
	"github.com/pagereel/pagereel/replay"
)

var (
	hold  = analyze.Hold(4000)
	words = analyze.Setting{Name: "words", Default: 30, Unit: "words", Doc: "The most content that an error screen has. Twice as much is allowed when something is known to have failed."}
)

// Check reports an app that did not start, or that broke.
var Check = &analyze.Check{
	Name:    "app-crashed",
	Summary: "An error screen, an endless loader or an empty frame stands in for the app.",
	Doc: `Reads the main region, or the layer that covers it, without the header, footer and navigation. It reports a build tool's error overlay, a
server's debug page or a bare stack trace, an error boundary's message, a spinner or skeleton that never ends, and an empty root or list after
an exception, a lost script or a failed request. The finding quotes the cause where one was recorded.

Not reported: a page that talks about errors, a "not found" page, an error page or loader demo that was asked for by its address, a widget
that loads beside content, and a page that throws but shows its content. A page that shows nothing at all is ` + "`page-blank`" + `. Undecided: the
recorder blocked, held or broke a request that the page needed, a request is still in flight, or a loader with no known cause was not
watched for long enough in real time.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Resources, replay.Events, replay.Actions},
	AbstainsWhen: analyze.Component,
	Settings:     []analyze.Setting{hold, words},
	Run:          run,
}

// The forms of the fault, which are its keys.
const (
	overlay     = "overlay"
	debugPage   = "debug-page"
	errorScreen = "error-screen"
	loader      = "endless-loader"
	empty       = "empty"
)

// symptom is what stands in for the app.
type symptom struct {
	form string
	node replay.Node
	text string
}

// waits reports whether the page might yet go on by itself.
func (s symptom) waits() bool { return s.form == loader || s.form == empty }

func run(p *analyze.Pass) {
	last, why := p.Snapshots[len(p.Snapshots)-1], causesOf(p)
	found := symptomOf(p, last, why)
	if found.form == "" {
		p.Judged(replay.Node{})
		return
	}
	if reason := doubt(p, found, why); reason != "" {
		p.Abstain(replay.Node{}, reason)
		return
	}
	if !found.waits() {
		p.Report(describe(p, found, why))
		return
	}
	p.Watch(p.Value(hold), func(s *replay.Snapshot) []analyze.Fault {
		if now := symptomOf(p, s, why); now.form == found.form {
			return []analyze.Fault{describe(p, now, why)}
		}
		return nil
	})
}

func symptomOf(p *analyze.Pass, s *replay.Snapshot, why causes) symptom {
	shown := screen.ReadPast(p, s, 2*int(p.Value(words)))
	if text, found := shown.Overlay(); found {
		return symptom{overlay, text.Block, text.Text}
	}
	if text, found := shown.Diagnostic(); found && !askedFor(p, errorAddress) {
		if why.threw != "" {
			return symptom{errorScreen, text.Block, text.Text}
		}
		return symptom{debugPage, text.Block, text.Text}
	}
	if text, leads := shown.Apology(); text.Block.Exists() && replacesApp(p, shown, leads, why) {
		return symptom{errorScreen, text.Block, text.Text}
	}
	if !shown.Drawn && !shown.Layer.Exists() {
		return symptom{}
	}
	if node := shown.Loader(); node.Exists() && awaitsApp(p, shown, why) {
		return symptom{form: loader, node: node}
	}
	if node := unfilled(shown, why); node.Exists() {
		return symptom{form: empty, node: node}
	}
	return symptom{}
}

var (
	errorAddress = regexp.MustCompile(`(?i)error|\b5\d\d\b|oops|maintenance|offline|unavailable`)
	demoName     = regexp.MustCompile(`(?i)spinner|loader|skeleton|progress|placeholder|shimmer|loading[ -](state|indicator|animation)|stor(y|ies)\b|storybook|[?&]id=[\w-]+--`)
)

// askedFor reports whether the page is at an address that names what it shows, and was not sent there by a redirect or a script.
func askedFor(p *analyze.Pass, name *regexp.Regexp) bool {
	shown, err := url.Parse(p.Visit.Last().URL)
	if err != nil || !name.MatchString(shown.RequestURI()+"#"+shown.Fragment) {
		return false
	}
	asked, err := url.Parse(p.Capture.Manifest.URL)
	if err == nil && name.MatchString(asked.RequestURI()+"#"+asked.Fragment) {
		return true
	}
	for n := range p.Visit.Last().Elements() {
		if link, err := shown.Parse(n.Attr("href")); err == nil && n.Tag() == "a" && n.Attr("href") != "" && *link == *shown {
			return true
		}
	}
	// A walk gets to such a page by a link to it.
	requests := p.Requests()
	return p.Capture.Manifest.Kind == "walk" && len(requests) > 0 && requests[0].RedirectedTo == replay.None
}

// replacesApp tells an error screen from a message within a page that still works, and from a text about errors.
func replacesApp(p *analyze.Pass, shown *screen.Screen, leads bool, why causes) bool {
	limit := int(p.Value(words))
	if why.failed() || why.logged != "" {
		limit *= 2
	}
	switch {
	case shown.Words > limit:
		return false
	case why.brokeOnLoad():
		// The app's toolbar may have outlived its content.
		return leads || shown.Offers == 0 || (why.data != "" && shown.Thin())
	case shown.Dialog || shown.Offers > 1:
		return false
	case why.threw != "" || why.logged != "":
		return leads || shown.Offers == 0
	}
	untouched := screen.Untouched(p, shown.Region.Snapshot().WallMS)
	return leads && (untouched || shown.Offers == 0) && !askedFor(p, errorAddress)
}

// awaitsApp tells a loader that stands in for content from one that is on show, or that belongs to a small part of a page that works.
func awaitsApp(p *analyze.Pass, shown *screen.Screen, why causes) bool {
	bare := shown.Words == 0 || shown.Layer.Exists()
	if why.failed() {
		return bare || (shown.Offers == 0 && why.script != "") || (screen.InRoot(shown.Loader()) && shown.Offers == 0)
	}
	named := demoName.MatchString(shown.Region.Snapshot().Title) || askedFor(p, demoName)
	for _, text := range shown.Texts {
		named = named || demoName.MatchString(text.Text)
	}
	isApp := shown.Layer.Exists() || shown.Framed || shown.SaysLoading() || screen.InRoot(shown.Loader()) || len(screen.Needs(p, screen.IsData)) > 0
	return bare && (shown.Offers == 0 || shown.Layer.Exists()) && isApp && !named
}

// unfilled returns the box that the app should have filled.
func unfilled(shown *screen.Screen, why causes) replay.Node {
	bare := shown.Words == 0 && shown.Offers == 0
	switch {
	case !shown.Thin() || shown.Dialog:
	case shown.Root.Exists() && (bare || (why.brokeOnLoad() && shown.Offers == 0)):
		return shown.Root
	case bare && why.brokeOnLoad():
		return cmp.Or(shown.List, shown.Slot)
	case shown.Words == 0 && why.data != "" && why.brokeOnLoad():
		return shown.List
	}
	return replay.Node{}
}

func describe(p *analyze.Pass, found symptom, why causes) analyze.Fault {
	quoted := excerpt(found.text)
	fault := analyze.Fault{
		Node: found.node, Key: found.form, PerPage: true, Severity: analyze.High,
		Measured:   map[string]any{"form": found.form},
		Suggestion: analyze.Suggestion{Note: "Fix the error that the page names."},
	}
	switch found.form {
	case overlay:
		fault.Message = fmt.Sprintf("A build tool's error overlay covers the page: %q.", quoted)
	case debugPage:
		fault.Message = fmt.Sprintf("A raw error stands in for the app: %q.", quoted)
	case errorScreen:
		fault.Message = fmt.Sprintf("An error screen stands in for the app: %q.", quoted)
		fault.Suggestion.Note = "Fix what failed; the browser's console or the server's log has the cause."
	case loader:
		fault.Message, fault.Threshold = "The page never stops loading: it shows a loader and no content.", p.Threshold(hold)
		fault.Suggestion.Note = "Fix what the page is waiting for, and end the loading state on failure too."
	case empty:
		fault.Message, fault.Threshold = fmt.Sprintf("The app did not render: %s stays empty.", p.Selector(found.node)), p.Threshold(hold)
		fault.Suggestion.Note = "Fix the script or request that failed, and render a fallback from an error boundary."
	}
	if cause := why.first(); cause != "" {
		fault.Message, fault.Measured["cause"] = fault.Message+" Likely cause: "+cause+".", cause
	}
	return fault
}

func excerpt(text string) string {
	const longest = 120
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}
