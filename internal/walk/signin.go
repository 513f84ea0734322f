package walk

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/web/address"
	"github.com/pagereel/pagereel/internal/web/signin"
)

// sentAway reports whether the entry page handed its visitor to another site, as single sign-on does.
func (r *Recording) sentAway() bool {
	return siteOf(r.Settings.BaseURL) != siteOf(r.Views[r.Steps[0].After].URL)
}

// siteOf is an address's registrable domain, and "" on this machine.
func siteOf(page string) string {
	u, err := url.Parse(page)
	if err != nil || address.IsLoopback(u.Hostname()) {
		return ""
	}
	domain, _ := publicsuffix.EffectiveTLDPlusOne(u.Hostname())
	return cmp.Or(domain, u.Hostname())
}

func (r *Recording) isSignIn(id int32) bool { return r.signInPage(id).Is() }

// entryPage is the first view, with the address that it answers.
func (r *Recording) entryPage() signin.Page {
	page := r.signInPage(r.Steps[0].After)
	page.Asked = r.Settings.BaseURL
	return page
}

func (r *Recording) signInPage(id int32) signin.Page {
	view := &r.Views[id]
	page := signin.Page{URL: view.URL, Title: view.Title, Headings: view.Headings, Words: len(strings.Fields(view.Text))}
	for _, control := range r.ControlsOf(id) {
		kind := signin.Other
		switch {
		case control.IsText() || control.Type == "password":
			kind = signin.FieldKind(control.Type, control.Hints)
		case control.Role == "button":
			kind = signin.Button
		case control.Role == "link":
			kind = signin.Link
		}
		page.Controls = append(page.Controls, signin.Control{Kind: kind, Name: control.Name, Aside: control.Is(TraitLandmark)})
	}
	return page
}

// askedForSignIn reports whether the walk was pointed at its sign-in page: by
// that page's address, or with no session at a front page or file that is one.
func (r *Recording) askedForSignIn() bool {
	page, withSession := r.entryPage(), r.Settings.StorageState != ""
	isFront := signin.IsFront(page.Asked) && !page.Moved() && Origin(page.URL) == Origin(page.Asked)
	return page.Meant(withSession) || (isFront && !withSession)
}

// signedIn reports whether a declared value took the walk past the entry page's form.
func (r *Recording) signedIn() bool {
	return slices.ContainsFunc(r.Steps, func(step Step) bool {
		return step.Done() && slices.ContainsFunc(step.Fields, func(id int32) bool { return r.Controls[id].Declared != None }) && !r.isSignIn(step.After)
	})
}

// refusedEntry reports whether the server turned down the entry page, or the data of one that has no controls, for want of a sign-in.
func (r *Recording) refusedEntry(load *Step) bool {
	empty := len(r.Views[load.After].Controls) == 0
	return slices.ContainsFunc(r.requestsOf(load), func(request *format.Resource) bool {
		refused := request.Tool == "" && (request.Status == http.StatusUnauthorized || request.Status == http.StatusForbidden)
		isPage, isData := request.Type == "document" && request.TopFrame, request.Type == "fetch" || request.Type == "xhr"
		return refused && (isPage || (isData && empty))
	})
}
