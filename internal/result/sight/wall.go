package sight

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/web/screen"
	"github.com/pagereel/pagereel/internal/web/signin"
	"github.com/pagereel/pagereel/replay"
)

// signInWall is the Miss of a scan whose last visit asks for a sign-in in place of the page that was asked for.
func signInWall(p *analyze.Pass) Miss {
	m, last := p.Capture.Manifest, p.Snapshots[len(p.Snapshots)-1]
	if signin.At(m.URL) || strings.Contains(m.Options.WaitFor, "password") {
		return Miss{}
	}
	wall := func(sign string) Miss {
		miss := Miss{Reason: sign + "; " + advice(m)}
		for _, visit := range p.Capture.Visits() {
			miss.Void = append(miss.Void, visit.ID)
		}
		return miss
	}
	if next := leftFor(p.Capture, p.Visit); signin.At(next) {
		return wall("it went on to the sign-in page " + pathOf(next))
	}
	if refused := screen.Refusals(p); len(refused) > 0 && screen.Untouched(p, refused[0].StartWallMS) {
		if shown := screen.Read(p, last); want(shown, true) != "" || (shown.Thin() && saysRefused(shown)) {
			return wall(fmt.Sprintf("it has no content, since the server answered HTTP %d for %s", refused[0].Status, pathOf(refused[0].URL)))
		}
	}
	if !maySignIn(last) {
		return Miss{}
	}
	page := pageOf(p, last)
	page.Asked = m.URL
	switch {
	case !page.Is() || page.Meant(m.Options.SignedIn) || openedBySteps(p):
		return Miss{}
	case page.Moved():
		return wall("it leads to the sign-in page " + pathOf(last.URL))
	}
	miss := wall("a sign-in form stands in for the page")
	miss.Reason += ". If the form is what you meant to scan, pass --wait-for '[type=password]'"
	if !m.Options.SignedIn && signin.IsFront(m.URL) {
		// The front page may be meant to be this form, so its own faults count.
		miss.Void = nil
	}
	return miss
}

func advice(m format.Manifest) string {
	if m.Options.SignedIn {
		return "the session has expired or lacks access: " + signin.Advice
	}
	return signin.Advice + ", or leave the page out"
}

var refusal = regexp.MustCompile(`(?i)unauthori[sz]ed|forbidden|access denied|not (allowed|authori[sz]ed|authenticated)|permission|expired`)

func saysRefused(shown *screen.Screen) bool {
	return slices.ContainsFunc(shown.Texts, func(t screen.Text) bool { return refusal.MatchString(t.Text) || signin.Says(t.Text) })
}

// maySignIn spares large pages without a password field the cost of a closer look.
func maySignIn(s *replay.Snapshot) bool {
	const fewNodes = 1500
	if s.Len() <= fewNodes || signin.At(s.URL) {
		return true
	}
	for n := range s.Elements() {
		if n.Tag() == "input" && strings.EqualFold(n.Attr("type"), "password") {
			return true
		}
	}
	return false
}

// openedBySteps reports whether the user's own steps led from another screen to the sign-in form.
func openedBySteps(p *analyze.Pass) bool {
	var inputs []replay.Action
	for _, a := range p.Capture.Actions() {
		if a.Origin == format.OriginStep && slices.Contains([]string{"click", "press", "navigate"}, a.Kind) {
			inputs = append(inputs, a)
		}
	}
	if len(inputs) == 0 {
		return false
	}
	for _, a := range inputs {
		if a.Kind == "navigate" && signin.At(a.Value) {
			return true
		}
		// A form's own button is called "Sign in" too, and leads here only when the sign-in failed.
		if before := p.Capture.Snapshot(a.Before); before != nil && a.Kind == "click" {
			control := before.Node(a.Node).Closest(analyze.Interactive)
			if signin.Leads(analyze.Name(control), control.Attr("href")) && !asksForPassword(before) {
				return true
			}
		}
	}
	first := p.Capture.Snapshot(inputs[0].Before)
	return first != nil && !p.Capture.Manifest.Options.SignedIn && !asksForPassword(first) && !signin.At(first.URL) && first.DocumentID == p.Visit.Last().DocumentID
}

func asksForPassword(s *replay.Snapshot) bool {
	for n := range s.Elements() {
		if n.Tag() == "input" && strings.EqualFold(n.Attr("type"), "password") && !n.Rect().Empty() && n.Style("visibility") == "visible" {
			return true
		}
	}
	return false
}

// pageOf describes the snapshot, or the modal dialog or layer that covers it.
func pageOf(p *analyze.Pass, s *replay.Snapshot) signin.Page {
	page, scope := signin.Page{URL: s.URL, Title: s.Title}, s.HTML()
	if layer := screen.Layer(p, s); layer.Exists() {
		scope = layer
	}
	for n := range s.Elements() {
		if (n.Is("modal") || n.Attr("aria-modal") == "true") && p.Seen(n) && holdsField(n) {
			scope = n
		}
	}
	if !holdsField(scope) && holdsField(s.HTML()) {
		// It is a notice about cookies, say, over the form.
		scope = s.HTML()
	}
	for n := range scope.Descendants() {
		switch {
		case !p.Seen(n):
		case n.IsText():
			page.Words += len(strings.Fields(n.Text()))
		case screen.IsHeading(n):
			page.Headings = append(page.Headings, analyze.Name(n))
		case analyze.Interactive(n) && n.Tag() != "label":
			page.Controls = append(page.Controls, signin.Control{Kind: kindOf(n), Name: analyze.Name(n), Aside: n.Closest(screen.IsLandmark).Exists()})
		}
	}
	return page
}

func holdsField(scope replay.Node) bool {
	for n := range scope.Descendants() {
		if n.Tag() == "input" && n.Box() != nil && kindOf(n) >= signin.Field {
			return true
		}
	}
	return false
}

func kindOf(n replay.Node) signin.Kind {
	inputType := strings.ToLower(n.Attr("type"))
	switch {
	case n.Tag() == "button", n.Attr("role") == "button", slices.Contains([]string{"submit", "button", "image"}, inputType):
		return signin.Button
	case n.Tag() == "a":
		return signin.Link
	case n.Tag() == "textarea", n.Tag() == "input" && !slices.Contains([]string{"checkbox", "radio", "range", "file", "color", "reset"}, inputType):
		return signin.FieldKind(inputType, strings.Join([]string{n.Attr("name"), n.Attr("id"), n.Attr("autocomplete"), n.Attr("placeholder")}, " "))
	}
	return signin.Other
}

// nextStep adds to the reason of a page that could not be recorded, where its last request shows a way forward.
func nextStep(capture *replay.Capture) string {
	switch r := lastDocument(capture); {
	case r == nil:
		return ""
	case r.Tool == replay.ToolBlocked:
		return "; " + signin.HandOffAdvice(r.URL)
	case r.Status == http.StatusUnauthorized, r.Status == http.StatusForbidden, signin.At(r.URL) && !signin.At(capture.Manifest.URL):
		return "; " + advice(capture.Manifest)
	}
	return ""
}

// SignInLinks returns the addresses of a capture's links that offer to sign in.
func SignInLinks(capture *replay.Capture) (addresses []string) {
	for _, visit := range capture.Visits() {
		base, err := url.Parse(visit.Last().URL)
		if err != nil {
			continue
		}
		for n := range visit.Last().Elements() {
			if n.Tag() != "a" || !n.HasAttr("href") || !signin.Offers(n.TextContent()+" "+n.Attr("aria-label")) {
				continue
			}
			if link, err := base.Parse(n.Attr("href")); err == nil {
				addresses = append(addresses, link.String())
			}
		}
	}
	return addresses
}
