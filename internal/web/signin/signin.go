// Package signin recognises sign-in pages, for the scan and the walk alike.
package signin

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/pagereel/pagereel/internal/web/address"
)

// Advice is the next step for a run that met a sign-in page.
const Advice = "run `pagereel login` and pass --storage-state"

// HandOffAdvice is the next step for a page that leads to another origin, which isolation blocked.
func HandOffAdvice(to string) string {
	if At(to) {
		return "that is a sign-in service, so " + Advice + "; if the app needs it with a session too, " + address.AllowAdvice(to)
	}
	return address.AllowAdvice(to) + ", and if it is there to sign in, " + Advice
}

// Page is what a visitor sees of a page, or of the modal dialog over it.
type Page struct {
	URL, Title string
	// Asked is the address that was asked for, where that is known.
	Asked    string
	Headings []string
	Controls []Control
	// Words counts the visible words.
	Words int
}

// Kind is what a control is for.
type Kind int

// The kinds of control.
const (
	Other Kind = iota
	Link
	Button
	// Field takes text, other than a password or a search.
	Field
	// Identity is a field for a user's name or address.
	Identity
	Password
	NewPassword
)

// Control is a control of a page.
type Control struct {
	Kind Kind
	Name string
	// Aside is true in a header, footer, sidebar or navigation.
	Aside bool
}

// FieldKind tells text fields apart by their type and their name, id, class and autocomplete attributes.
func FieldKind(inputType, hints string) Kind {
	hints = strings.ToLower(hints)
	switch {
	case inputType == "password" && strings.Contains(hints, "new-password"):
		return NewPassword
	case inputType == "password":
		return Password
	case inputType == "search" || strings.Contains(hints, "search"):
		return Other
	case inputType == "email" || identity.MatchString(hints):
		return Identity
	}
	return Field
}

const (
	signInWords = `sign ?(in|on)|log ?(in|on)|signin|authenticate|authentication required|unlock|sso|anmelden|anmeldung|einloggen|connexion|se connecter|` +
		`iniciar sesi[oó]n|iniciar sess[aã]o|acceder|accedi|entrar|inloggen|aanmelden|logga in|logg inn|zaloguj( się)?|logowanie|giriş|войти|вход`
	signOutWords = `(sign|log) ?(out|off)|abmelden|déconnexion|cerrar sesi[oó]n|выйти`
)

var (
	signIn      = regexp.MustCompile(`(^| )(` + signInWords + `)( |$)|ログイン|サインイン|登录|登入|로그인`)
	signOut     = regexp.MustCompile(`^(` + signOutWords + `)$`)
	otherForm   = regexp.MustCompile(`\b(sign ?up|register|create|change|update|reset|save|delete|set|new)\b`)
	signInRoute = regexp.MustCompile(`^((user|admin|wp|account|page|pages|auth) )?(` + signInWords + `|auth|authorize|lock ?screen)$`)
	// asks matches a demand to sign in, and not a title such as "Login history" or "How to sign in".
	asks = regexp.MustCompile(`^((please|bitte|you (must|need to|have to)) )?(` + signInWords + `)($| (to|with|required|using|into|in|bei|mit|à|au|avec|en|con|a)( |$))|` +
		`session (has )?(expired|timed out|ended)|not (signed|logged) in|must be (signed|logged) in|^(ログイン|サインイン|登录|登入|로그인)`)
	accountRoute = regexp.MustCompile(`\b(sign ?up|register|forgot|recover|reset|password|lock ?screen|auth|authentication)\b`)
	identity     = regexp.MustCompile(`e-?mail|user|login|identifier`)
	camelCase    = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

func plain(text string) string {
	text = strings.ToLower(camelCase.ReplaceAllString(text, "$1 $2"))
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
}

// Says reports whether a text speaks of signing in.
func Says(text string) bool { return signIn.MatchString(plain(text)) }

// Offers reports whether a control with this name offers to sign in.
func Offers(name string) bool { return asks.MatchString(plain(name)) }

// Leads reports whether a control with this name and address is meant to end on a sign-in page: it signs in or out.
func Leads(name, href string) bool {
	return Says(name) || signOut.MatchString(plain(name)) || At(href)
}

// At reports whether an address is that of a page for signing in or out.
func At(page string) bool {
	u, err := url.Parse(page)
	if err != nil {
		return false
	}
	query := u.Query()
	if query.Has("SAMLRequest") || (query.Has("client_id") && query.Has("response_type")) {
		return true
	}
	fragment, _, _ := strings.Cut(u.Fragment, "?")
	route := strings.TrimSuffix(u.Path, path.Ext(u.Path))
	route = strings.TrimSuffix(strings.TrimSuffix(route, "/index"), "/")
	for _, name := range []string{route, fragment, query.Get("action"), query.Get("page"), query.Get("route")} {
		last := plain(path.Base(name))
		if signInRoute.MatchString(last) || signOut.MatchString(last) {
			return true
		}
	}
	return strings.HasSuffix(route, "/session/new") || strings.HasSuffix(route, "/sessions/new")
}

// A sign-in page may have a site's header and footer around its form, but no content of its own.
const (
	bareControls, smallControls, largeControls = 6, 12, 60
	smallWords, largeWords                     = 40, 300
)

// Is reports whether the page is there to have its visitor sign in. A page with
// a sign-in box beside its content is not, nor is a form that sets a password.
func (p Page) Is() bool {
	passwords, fields := p.count(Password), p.count(Field)+p.count(Identity)
	signedIn := p.has(func(c Control) bool { return signOut.MatchString(plain(c.Name)) })
	switch {
	case p.Moved() && At(p.URL) && !signedIn:
		return true
	case passwords > 1 || fields > 3 || p.count(NewPassword) > 0 || signedIn:
		return false
	case passwords == 0:
		return p.asksWithoutPassword(fields)
	}
	return p.asksWithPassword(fields)
}

// asksWithPassword is Is for a page with one password field.
func (p Page) asksWithPassword(fields int) bool {
	offered := p.has(func(c Control) bool { return c.Kind == Button && Says(c.Name) })
	fits := len(p.Controls) <= largeControls && p.Words <= largeWords
	switch {
	case p.announcesSignIn() && (offered || !otherForm.MatchString(plain(p.heading()))):
		return fits
	case p.has(func(c Control) bool { return c.Kind == Password && c.Aside }):
		return false
	case p.Moved() && (offered || !p.hasOtherPurpose()):
		return fits
	case p.own() > smallControls || p.Words > smallWords+2*(len(p.Controls)-p.own()):
		return false
	}
	return offered || slices.ContainsFunc(p.Headings, Says) || p.isBareForm(fields)
}

func (p Page) announcesSignIn() bool { return Says(p.heading()) || Says(p.Title) || At(p.URL) }

func (p Page) hasOtherPurpose() bool {
	return otherForm.MatchString(plain(p.heading())) ||
		p.has(func(c Control) bool { return c.Kind == Button && !c.Aside && otherForm.MatchString(plain(c.Name)) })
}

// isBareForm knows a sign-in form by its shape, which has to do in a language that is not known here.
func (p Page) isBareForm(fields int) bool {
	return p.own() <= bareControls && fields == 1 && p.count(Button) <= 2 && !p.hasOtherPurpose()
}

// asksWithoutPassword is Is for a page that asks for the user's name first, or has another site do the asking.
func (p Page) asksWithoutPassword(fields int) bool {
	if p.own() > smallControls || p.Words > 2*smallWords || fields > 1 {
		return false
	}
	offered := p.has(func(c Control) bool { return (c.Kind == Button || c.Kind == Link) && !c.Aside && Says(c.Name) })
	title, _, _ := strings.Cut(strings.NewReplacer(" - ", "|", " – ", "|", " · ", "|").Replace(p.Title), "|")
	switch {
	case p.returns():
		return offered || fields == 1
	case Offers(p.heading()) || Offers(title) || At(p.URL):
		return offered || p.count(Identity) == 1
	}
	return offered && fields == 0 && p.isBareOffer()
}

// isBareOffer reports whether the page holds little but a heading that offers to sign in.
func (p Page) isBareOffer() bool {
	return p.own() <= 2 && p.Words <= smallWords && slices.ContainsFunc(p.Headings, Offers)
}

// Moved reports whether the page is at another place than was asked for.
func (p Page) Moved() bool { return p.Asked != "" && place(p.Asked) != place(p.URL) }

// place is an address's path and its route in the fragment, whatever the host.
func place(page string) string {
	u, err := url.Parse(page)
	if err != nil {
		return page
	}
	route := strings.TrimSuffix(strings.TrimSuffix(u.Path, ".html"), "/index")
	if hash, _, _ := strings.Cut(strings.TrimPrefix(u.Fragment, "!"), "?"); strings.HasPrefix(hash, "/") {
		route = strings.TrimSuffix(route, "/") + hash
	}
	return strings.TrimSuffix(route, "/")
}

// returns reports whether the page was handed the address that was asked for, to go back to it.
func (p Page) returns() bool {
	u, err := url.Parse(p.URL)
	if err != nil || !p.Moved() {
		return false
	}
	for _, values := range u.Query() {
		if strings.Contains(values[0], "/") && place(values[0]) == place(p.Asked) {
			return true
		}
	}
	return false
}

// IsFront reports whether an address is that of a site's front page.
func IsFront(page string) bool { return place(page) == "" }

// Meant reports whether it is this sign-in page that was asked for. Its address
// says so, or is that of a file and there was no session that could have ended.
func (p Page) Meant(withSession bool) bool {
	if At(p.Asked) {
		return true
	}
	u, err := url.Parse(p.Asked)
	if err != nil || p.Moved() || IsFront(p.Asked) {
		return false
	}
	name := plain(path.Base(place(p.Asked)))
	onButton := p.has(func(c Control) bool { return c.Kind == Button && strings.HasPrefix(plain(c.Name), name) })
	return onButton || (!withSession && (Says(name) || accountRoute.MatchString(name) || strings.HasSuffix(u.Path, ".html")))
}

func (p Page) heading() string {
	if len(p.Headings) == 0 {
		return ""
	}
	return p.Headings[0]
}

// own counts the controls outside the header, footer and navigation.
func (p Page) own() (n int) {
	for _, control := range p.Controls {
		if !control.Aside {
			n++
		}
	}
	return n
}

func (p Page) has(match func(Control) bool) bool { return slices.ContainsFunc(p.Controls, match) }

func (p Page) count(kind Kind) (n int) {
	for _, control := range p.Controls {
		if control.Kind == kind {
			n++
		}
	}
	return n
}
